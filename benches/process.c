/* A program that only calls solveNQueens; or with TIMER, one that times such programs as whole processes, in turns. */
#define _POSIX_C_SOURCE 200809L
#ifdef TIMER
#include "clock.h"
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

int main(int count, char **programs) {
    for (int round = 0; round < 2000; round++)
        for (int i = 1; i < count; i++) {
            const double start = now();
            pid_t child;
            int status;
            if (posix_spawn(&child, programs[i], 0, 0, (char *[]){programs[i], 0}, (char *[]){0})) return 1;
            if (waitpid(child, &status, 0) < 0 || status) return 1;
            printf("%.9f%c", now() - start, i + 1 < count ? ' ' : '\n');
        }
}
#else
char ***solveNQueens(int n, int *size);

int main(void) {
    int size;
    return !solveNQueens(4, &size) || size != 2;
}
#endif
