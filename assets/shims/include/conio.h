/* What console games use of conio.h. The functions that read keys are in shim.c. */
#pragma once
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
int getch(void);
int getche(void);
int _getch(void);
int _getche(void);
#ifdef __cplusplus
}
#endif

#define kbhit() 1
#define _kbhit() 1

/* Only Turbo C has these. Elsewhere a game defines its own, so they come with a second try. */
#ifdef TREBLES_LENIENT
#define clrscr() ((void)0)
#define delay(time) ((void)0)
#define textcolor(colour) ((void)0)
#define textbackground(colour) ((void)0)
#define gotoxy(column, row) printf("\033[%d;%dH", (row), (column))
#define cprintf printf
#endif
