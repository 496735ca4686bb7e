/* Times one cold call of solveNQueens, and prints the seconds and the number of boards.
 * With a second argument it times warm calls instead, and gives the best; freeing is not timed.
 * With -DCOMPACT it calls solveNQueensCompact. */
#define _POSIX_C_SOURCE 200809L
#include "clock.h"
#include <stdio.h>
#include <stdlib.h>

#ifdef COMPACT
#define solveNQueens solveNQueensCompact
#endif
char ***solveNQueens(int n, int *returnSize);

static void release(char ***boards, int size, int n) {
#ifdef COMPACT
    size = 0;
#endif
    for (int i = 0; i < size; i++) {
        for (int row = 0; row < n; row++) free(boards[i][row]);
        free(boards[i]);
    }
    free(boards);
}

/* The shortest calls are timed in groups, since the clock takes as long as one of them. */
static double warm(int n, int *size) {
    const int group = n <= 4 ? 16 : 1;
    double best = 1e9;
    char ***results[16];
    for (double end = now() + 0.03, rounds = 0; rounds < 2 || now() < end; rounds++) {
        const double start = now();
        for (int call = 0; call < group; call++) results[call] = solveNQueens(n, size);
        const double seconds = (now() - start) / group;
        if (seconds < best) best = seconds;
        for (int call = 0; call < group; call++) release(results[call], *size, n);
    }
    return best;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int n = atoi(argv[1]), size;
    if (argc > 2) {
        const double seconds = warm(n, &size);
        return printf("%.12f %d\n", seconds, size) < 0;
    }
    now(); /* The clock's own first use is slow. */
    const double start = now();
    char ***volatile boards = solveNQueens(n, &size);
    const double seconds = now() - start;
    printf("%.9f %d\n", seconds, size);
    return !boards;
}
