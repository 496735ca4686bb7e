/* Times calls of the library as its users make them, and prints a name and a figure a line.
 *
 *   gaps    for each long call, the longest silence between reports, and the time from a cancel to the return
 *   small   the seconds that a call takes on a small or nearly full board */
#define _POSIX_C_SOURCE 200809L
#include "clock.h"
#include <nqueens.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double last, longest, stop_at;
static int *columns;

static int report(double done, void *data) {
    (void)done, (void)data;
    if (now() - last > longest) longest = now() - last;
    last = now();
    return last > stop_at;
}

static nqueens_solver *board(int n) {
    nqueens_solver *solver;
    if (nqueens_solver_new(n, &solver)) exit(1);
    return solver;
}

static nqueens_status count(nqueens_solver *solver) {
    uint64_t total;
    return nqueens_count(solver, &total);
}

static nqueens_status find(nqueens_solver *solver) { return nqueens_find(solver, columns, nqueens_size(solver)); }

static nqueens_status list(nqueens_solver *solver) {
    nqueens_iter *iter;
    size_t solutions = 1;
    nqueens_status status = nqueens_iter_new(solver, &iter);
    while (!status && solutions) status = nqueens_iter_next(iter, (uint8_t *)columns, 1 << 16, &solutions);
    nqueens_iter_free(iter);
    return status;
}

static nqueens_status by_square(nqueens_solver *solver) {
    return nqueens_count_by_square(solver, (uint64_t *)columns, nqueens_size(solver) * nqueens_size(solver));
}

static nqueens_status hints(nqueens_solver *solver) {
    return nqueens_hints(solver, (uint8_t *)columns, nqueens_size(solver) * nqueens_size(solver));
}

static nqueens_status generate(nqueens_solver *solver) { return nqueens_generate(solver); }

static nqueens_status up_to(nqueens_solver *solver) { return nqueens_count_up_to(solver, 1ull << 60, (uint64_t *)columns); }

static nqueens_status rank(nqueens_solver *solver) {
    uint64_t index;
    return find(solver) ? NQUEENS_INTERNAL_ERROR : nqueens_rank(solver, columns, nqueens_size(solver), &index);
}

static nqueens_status skip(nqueens_solver *solver) {
    nqueens_iter *iter;
    nqueens_status status = nqueens_iter_new(solver, &iter);
    if (!status) status = nqueens_iter_skip(iter, 1ull << 50);
    nqueens_iter_free(iter);
    return status;
}

static void gaps(const char *name, nqueens_status (*call)(nqueens_solver *), nqueens_solver *solver, double seconds) {
    columns = malloc(400000000);
    nqueens_set_progress(solver, report, NULL);
    longest = 0, last = now(), stop_at = last + seconds;
    const nqueens_status status = call(solver);
    if (status != NQUEENS_OK && status != NQUEENS_CANCELLED && status != NQUEENS_NO_SOLUTION) fprintf(stderr, "%s: %s\n", name, nqueens_last_error()), exit(1);
    printf("%s, n = %d\t%.6f\t%.6f\n", name, nqueens_size(solver), longest, now() - last);
    nqueens_solver_free(solver);
    free(columns);
}

static nqueens_solver *with_queen(int n) {
    nqueens_solver *solver = board(n);
    nqueens_place(solver, 1, 1);
    return solver;
}

enum { HUGE = 10000000 };

static nqueens_solver *narrow_row(void) {
    nqueens_solver *solver = board(HUGE);
    for (int column = 1; column < HUGE; column++) nqueens_block(solver, 5, (int)(column * 7777777LL % HUGE));
    return solver;
}

/* With `is_spoilt`, an open row has no free square left. */
static nqueens_solver *nearly_full(int open, int is_spoilt) {
    nqueens_solver *solver = board(HUGE);
    columns = malloc(sizeof(int) * HUGE);
    if (find(solver)) exit(1);
    for (long long i = open; i < HUGE; i++) nqueens_place(solver, (int)(i * 7777777 % HUGE), columns[i * 7777777 % HUGE]);
    if (is_spoilt) nqueens_block(solver, 0, columns[0]);
    free(columns);
    return solver;
}

static nqueens_status blame(nqueens_solver *solver) {
    size_t queens;
    const nqueens_status status = nqueens_blame(solver, columns, 2 * (size_t)nqueens_size(solver), &queens);
    return status == NQUEENS_INVALID_ARGUMENT ? NQUEENS_OK : status;
}

static void all_gaps(void) {
    nqueens_solver *roomy = board(27);
    nqueens_set_memory(roomy, 1 << 30), nqueens_set_threads(roomy, 1), nqueens_set_split(roomy, "colour-1");
    nqueens_set_shard(roomy, 50000, 100000);
    gaps("count with 1 GiB", count, roomy, 15);
    gaps("find with a narrow row", find, narrow_row(), 6);
    gaps("blame with a narrow row", blame, narrow_row(), 6);
    gaps("find on a full board", find, nearly_full(0, 0), 99);
    gaps("find with ten open rows", find, nearly_full(10, 0), 99);
    gaps("blame with one open row", blame, nearly_full(1, 1), 12);
    gaps("generate", generate, board(HUGE), 6);
    nqueens_solver *shard = board(24), *unique = board(19);
    nqueens_set_shard(shard, 7, 200000), nqueens_set_unique(unique, 1);
    gaps("count, to the end", count, board(18), 99);
    gaps("count a shard, to the end", count, shard, 99);
    gaps("count unique, to the end", count, unique, 99);
    gaps("count", count, board(24), 2);
    gaps("count", count, board(32), 2);
    gaps("list, to the end", list, board(15), 99);
    gaps("list", list, board(32), 2);
    gaps("find, to the end", find, board(100000000), 99);
    gaps("find", find, board(100000000), 2);
    gaps("find with a queen, to the end", find, with_queen(1000000), 99);
    gaps("count by square", by_square, board(24), 1);
    gaps("count up to", up_to, board(60), 1);
    gaps("hints", hints, with_queen(3000), 1);
    gaps("generate", generate, board(500), 1);
    gaps("rank", rank, board(24), 1);
    gaps("skip", skip, board(24), 1);
}

/* Each call gets another puzzle, as in a game, so that the CPU cannot learn the search by heart. */
static void small(int n, int open) {
    enum { PUZZLES = 200 };
    nqueens_solver *solvers[PUZZLES];
    columns = malloc(1 << 16);
    for (int i = 0; i < PUZZLES; i++) {
        nqueens_set_seed(solvers[i] = board(n), i), nqueens_set_threads(solvers[i], 1);
        if (find(solvers[i])) exit(1);
        for (int row = open; row < n; row++) nqueens_place(solvers[i], row * 7 % n, columns[row * 7 % n]);
    }
    nqueens_status (*calls[])(nqueens_solver *) = {count, list, find};
    for (int call = 0; call < 3; call++) {
        double best = 1e9;
        for (int round = 0; round < 20; round++) {
            const double start = now();
            for (int i = 0; i < PUZZLES; i++)
                if (calls[call](solvers[i])) exit(1);
            if (now() - start < best) best = now() - start;
        }
        printf("%s, n = %d with %d open rows\t%.9f\n", (const char *[]){"count", "list", "find"}[call], n, open, best / PUZZLES);
    }
    for (int i = 0; i < PUZZLES; i++) nqueens_solver_free(solvers[i]);
    free(columns);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    if (!strcmp(argv[1], "gaps")) all_gaps();
    if (!strcmp(argv[1], "small")) small(6, 6), small(8, 8), small(8, 5), small(12, 9), small(30, 8);
    return 0;
}
