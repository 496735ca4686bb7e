/* Times one cold call of solveNQueens, and prints seconds, boards and peak KiB.
 * Built with -DFLOOR, it brings its own: a loop that only allocates and fills a result of the same shape. */
#define _POSIX_C_SOURCE 200809L
#include "clock.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char ***solveNQueens(int n, int *returnSize);

#ifdef FLOOR
/* The caller passes the number of boards in. */
char ***solveNQueens(int n, int *returnSize) {
    char ***boards = malloc((*returnSize + 1) * sizeof *boards);
    for (int i = 0; i < *returnSize; i++) {
        boards[i] = malloc((n + 1) * sizeof **boards);
        for (int row = 0; row < n; row++) {
            char *text = boards[i][row] = malloc(n + 1);
            memset(text, '.', n);
            text[row] = 'Q', text[n] = 0;
        }
        boards[i][n] = NULL;
    }
    boards[*returnSize] = NULL;
    return boards;
}
#endif

/* Not getrusage, whose peak includes that of the process that started this one. */
static long peak_kib(void) {
    char line[256];
    long peak = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status)) sscanf(line, "VmHWM: %ld", &peak);
    return peak;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int n = atoi(argv[1]), size = atoi(argv[2]);
    now(); /* The clock's own first use is slow. */
    const double start = now();
    char ***volatile boards = solveNQueens(n, &size);
    const double seconds = now() - start;
    printf("%.9f %d %ld\n", seconds, size, peak_kib());
    return !boards;
}
