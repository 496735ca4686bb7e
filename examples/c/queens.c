/* cc queens.c $(pkg-config --cflags --libs nqueens) */
#include <inttypes.h>
#include <nqueens.h>
#include <stdio.h>

enum { N = 12 };

static int print_boards(int n) {
    int size;
    char ***boards = solveNQueens(n, &size);
    if (!boards) {
        perror("solveNQueens");
        return 1;
    }
    for (int i = 0; i < size; i++)
        for (int row = 0; row < n; row++) printf("%s%c", boards[i][row], row + 1 < n ? ' ' : '\n');
    freeNQueens(boards);
    return 0;
}

static int count_and_stream(void) {
    nqueens_solver *solver = NULL;
    nqueens_iter *iter = NULL;
    uint64_t count = 0, streamed = 0, in_corner = 0;
    uint8_t batch[1024][N];
    size_t solutions = 1;

    nqueens_status status = nqueens_solver_new(N, &solver);
    if (status == NQUEENS_OK) status = nqueens_count(solver, &count);
    if (status == NQUEENS_OK) status = nqueens_iter_new(solver, &iter);
    while (status == NQUEENS_OK && solutions > 0) {
        status = nqueens_iter_next(iter, (uint8_t *)batch, sizeof batch, &solutions);
        for (size_t i = 0; i < solutions; i++) in_corner += batch[i][0] == 0;
        streamed += solutions;
    }
    if (status == NQUEENS_OK)
        printf("counted %" PRIu64 "\nstreamed %" PRIu64 ", %" PRIu64 " from the corner\n", count, streamed, in_corner);
    else
        fprintf(stderr, "%s\n", nqueens_last_error());
    nqueens_iter_free(iter);
    nqueens_solver_free(solver);
    return status != NQUEENS_OK;
}

int main(void) { return print_boards(4) || count_and_stream(); }
