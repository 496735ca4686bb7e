/* Shared by the C tests. A passing test prints nothing, which shows that the library does not either. */
#ifndef CHECK_H
#define CHECK_H

#include <nqueens.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(claim)                                                                                  \
    do {                                                                                              \
        if (!(claim)) {                                                                               \
            fprintf(stderr, "%s:%d: %s (last error: %s)\n", __FILE__, __LINE__, #claim, LAST_ERROR);  \
            exit(1);                                                                                  \
        }                                                                                             \
    } while (0)
#ifndef LAST_ERROR
#define LAST_ERROR nqueens_last_error()
#endif

#define OK(call) CHECK((call) == NQUEENS_OK)
#define FAILS(call, status, cause) CHECK((call) == (status) && strstr(nqueens_last_error(), cause))
#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* OEIS A000170. */
static inline int published(int n) {
    static const int counts[] = {0, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596};
    return counts[n];
}

static inline nqueens_solver *board(int n, int threads) {
    nqueens_solver *solver;
    OK(nqueens_solver_new(n, &solver));
    OK(nqueens_set_threads(solver, threads));
    return solver;
}

/* With seven free squares in a row it has no solution, and the proof is long enough to be split among threads. */
enum { SPARSE_N = 56 };
static inline nqueens_status sparse_board(int free_in_row, nqueens_solver **solver) {
    static char text[SPARSE_N * (SPARSE_N + 1)];
    uint32_t random = 5;
    for (size_t at = 0; at < sizeof text; at++) {
        random = random * 1664525 + 1013904223;
        text[at] = at % (SPARSE_N + 1) == SPARSE_N ? '\n' : (int)(random >> 16) % SPARSE_N < free_in_row ? '.' : 'x';
    }
    return nqueens_solver_parse(text, sizeof text, solver);
}

static inline uint64_t counted(const nqueens_solver *solver) {
    uint64_t count;
    OK(nqueens_count(solver, &count));
    return count;
}

static inline uint64_t streamed(const nqueens_solver *solver) {
    uint8_t columns[1000];
    uint64_t total = 0;
    size_t solutions;
    nqueens_iter *iter;
    OK(nqueens_iter_new(solver, &iter));
    do {
        OK(nqueens_iter_next(iter, columns, sizeof columns, &solutions));
        total += solutions;
    } while (solutions > 0);
    nqueens_iter_free(iter);
    return total;
}

static inline void legacy_call_works(int n) {
    int size;
    char ***boards = solveNQueens(n, &size);
    CHECK(boards && size == published(n));
    freeNQueens(boards);
}

#endif
