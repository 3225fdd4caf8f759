/* Put before a source that did not build: what other compilers declare without being asked. */
#pragma once
#define TREBLES_LENIENT
#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define scanf_s scanf
#define printf_s printf
#define gets_s(text, size) (scanf(" %[^\n]", text), text)
#define gets(text) gets_s(text, 0)
#define strcpy_s(to, ...) strcpy(to, TREBLES_LAST(__VA_ARGS__, __VA_ARGS__, 0))
#define TREBLES_LAST(first, second, ...) second

#ifdef __cplusplus
#include <algorithm>
#include <limits>
#include <string>
#endif
