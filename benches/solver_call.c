/* Times calls of the solver on one thread, without process start-up, and prints seconds and a result a line.
 *
 *   backtrack N    a plain bitmask backtracker, the yardstick for listing
 *   list N ORDER [MIB]  every solution       first N ORDER  the first batch
 *   count N        a second count */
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
static double start;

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

static void report(void) {
    printf("%.9f %" PRIu64 "\n", now() - start, found);
    start = now();
}

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    const char *mode = argv[1];
    const int option = argc > 3 ? atoi(argv[3]) : 0;
    nqueens_solver *solver;
    check(nqueens_solver_new(n = atoi(argv[2]), &solver));
    check(nqueens_set_threads(solver, 1));
    start = now();
    if (!strcmp(mode, "backtrack")) {
        backtrack(0, 0, 0, 0);
        if (memchr(batch, 255, sizeof batch)) return 1; /* Keeps the copies from being optimised away. */
    } else if (!strcmp(mode, "count")) {
        check(nqueens_count(solver, &found));
        start = now();
        check(nqueens_count(solver, &found));
    } else {
        nqueens_iter *iter;
        size_t solutions;
        check(nqueens_set_order(solver, option));
        check(nqueens_iter_new(solver, &iter));
        do {
            check(nqueens_iter_next(iter, batch, 4096 * n, &solutions));
            found += solutions;
        } while (solutions > 0 && !strcmp(mode, "list"));
        nqueens_iter_free(iter);
    }
    report();
    nqueens_solver_free(solver);
    return 0;
}
