/* Lists every solution on one thread, and prints the seconds and the number of solutions.
 *
 *   listing N ORDER    with nqueens_iter_next
 *   listing N          with a plain bitmask backtracker, the yardstick */
#define _POSIX_C_SOURCE 200809L
#include "clock.h"
#include <inttypes.h>
#include <nqueens.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int n;
static uint64_t found;
static uint8_t columns[32], batch[4096 * 32];

static void backtrack(int row, uint32_t used, uint32_t left, uint32_t right) {
    if (row == n) {
        memcpy(batch + found++ % 4096 * 32, columns, 32);
        return;
    }
    for (uint32_t free = ~(used | left | right) & ((1u << n) - 1); free; free &= free - 1) {
        const uint32_t queen = free & -free;
        columns[row] = (uint8_t)__builtin_ctz(queen);
        backtrack(row + 1, used | queen, (left | queen) << 1, (right | queen) >> 1);
    }
}

static void check(nqueens_status status) {
    if (status != NQUEENS_OK) fprintf(stderr, "%s\n", nqueens_last_error()), exit(1);
}

static void iterate(int order) {
    nqueens_solver *solver;
    nqueens_iter *iter;
    size_t solutions;
    check(nqueens_solver_new(n, &solver));
    check(nqueens_set_threads(solver, 1));
    check(nqueens_set_order(solver, order));
    check(nqueens_iter_new(solver, &iter));
    do {
        check(nqueens_iter_next(iter, batch, 4096 * n, &solutions));
        found += solutions;
    } while (solutions > 0);
    nqueens_iter_free(iter);
    nqueens_solver_free(solver);
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    n = atoi(argv[1]);
    const double start = now();
    if (argc > 2) iterate(atoi(argv[2]));
    else backtrack(0, 0, 0, 0);
    printf("%.9f %" PRIu64 "\n", now() - start, found);
    /* Reading the batch keeps the backtracker's copies from being optimised away. */
    return memchr(batch, 255, sizeof batch) != NULL;
}
