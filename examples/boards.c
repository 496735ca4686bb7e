/* Prints every board, as a caller of the legacy solveNQueens would. `make run N=6` runs it. */
#include <limits.h>
#include <nqueens.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    char *end = "";
    const long n = argc > 1 ? strtol(argv[1], &end, 10) : 8;
    if (*end || n < INT_MIN || n > INT_MAX) {
        fprintf(stderr, "usage: %s N, where N is a whole number such as 8\n", argv[0]);
        return 2;
    }
    int size;
    char ***boards = solveNQueens((int)n, &size);
    if (!boards) {
        perror("solveNQueens");
        return 1;
    }
    for (int i = 0; i < size; i++) {
        for (int row = 0; row < n; row++) puts(boards[i][row]);
        puts("");
    }
    printf("%d solution%s for n = %ld\n", size, size == 1 ? "" : "s", n);
    freeNQueens(boards);
    return 0;
}
