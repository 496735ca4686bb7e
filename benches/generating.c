/* Times nqueens_generate on medium puzzles of size N, for the seeds from 0 to LAST. Usage: generating N LAST */
#define _POSIX_C_SOURCE 200809L
#include "clock.h"
#include <nqueens.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const uint64_t last = strtoull(argv[2], NULL, 10);
    const double start = now();
    for (uint64_t seed = 0; seed <= last; seed++) {
        nqueens_solver *solver;
        if (nqueens_solver_new(atoi(argv[1]), &solver) || nqueens_set_seed(solver, seed) || nqueens_set_level(solver, NQUEENS_MEDIUM) ||
            nqueens_generate(solver))
            return 1;
        nqueens_solver_free(solver);
    }
    return printf("%f\n", now() - start) < 0;
}
