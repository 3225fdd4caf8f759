/* Linked into a C or C++ game: skips its pauses, seeds its chance and reads keys as Windows does.
 * Each function is weak, so a game's own function of that name is used instead. */
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <time.h>

#define WEAK __attribute__((weak))

WEAK unsigned sleep(unsigned seconds) { return 0; }
WEAK int usleep(unsigned microseconds) { return 0; }
WEAK int nanosleep(const struct timespec *wanted, struct timespec *left) { return 0; }

/* A program that is already built gets the pauses alone. */
#ifndef PAUSES_ONLY

/* Each look at a clock moves it on, so a loop that waits for it ends at once. */
WEAK time_t time(time_t *kept) {
    static time_t looks;
    time_t now = 1000000000 + atol(getenv("TREBLES_SEED")) % 100000 * 7919 + looks++;
    if (kept) *kept = now;
    return now;
}

WEAK clock_t clock(void) {
    static clock_t looks;
    return looks++ * (CLOCKS_PER_SEC / 100);
}

/* The commands that a game runs only clear the screen, colour it or wait. */
WEAK int system(const char *command) { return 0; }

/* Each key is typed with Enter after it, and none that was typed earlier is still wanted. */
WEAK int getch(void) {
    char line[256];
    fflush(stdout);
    __fpurge(stdin);
    if (!fgets(line, sizeof line, stdin)) exit(0);
    return line[0] == '\n' ? '\r' : line[0];
}

WEAK int getche(void) { return getch(); }
WEAK int _getch(void) { return getch(); }
WEAK int _getche(void) { return getch(); }

/* On Windows, flushing the input throws away the rest of the line. */
int __real_fflush(FILE *stream);
int __wrap_fflush(FILE *stream) {
    if (stream == stdin) __fpurge(stdin);
    return stream == stdin ? 0 : __real_fflush(stream);
}

#endif
