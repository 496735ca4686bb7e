/* Fails each allocation of every export in turn, Rust's own included. Each call must then report
 * it or give the right answer, and leak nothing. This program's malloc stands in for the C library's. */
#define _GNU_SOURCE
#include "check.h"
#include <dlfcn.h>
#include <errno.h>

/* A sanitizer calls these before it is ready to check them. */
#define UNCHECKED __attribute__((no_sanitize("address")))
#define NEXT(name) static __typeof__(name) *next; if (!next) *(void **)&next = dlsym(RTLD_NEXT, #name)

static _Atomic long live, requests;
static long fail_at = -1;
static int keep_failing;

static size_t largest_block = SIZE_MAX;
static int has_refused_a_large_block;

UNCHECKED static int refuse(size_t size) {
    const long request = ++requests;
    if (size > largest_block) return has_refused_a_large_block = 1;
    return fail_at >= 0 && (keep_failing ? request > fail_at : request == fail_at + 1);
}

UNCHECKED void *malloc(size_t size) {
    NEXT(malloc);
    void *block = refuse(size) ? NULL : next(size);
    live += block != NULL;
    return block;
}

UNCHECKED void *calloc(size_t count, size_t size) {
    NEXT(calloc);
    void *block = refuse(count * size) ? NULL : next(count, size);
    live += block != NULL;
    return block;
}

UNCHECKED void *realloc(void *old, size_t size) {
    NEXT(realloc);
    void *block = refuse(size) ? NULL : next(old, size);
    live += block && !old;
    return block;
}

UNCHECKED int posix_memalign(void **block, size_t alignment, size_t size) {
    NEXT(posix_memalign);
    int error = refuse(size) ? ENOMEM : next(block, alignment, size);
    live += !error;
    return error;
}

UNCHECKED void free(void *block) {
    /* dlsym itself may free, so it must not be asked twice at once. */
    static _Thread_local int asking;
    if (!block || asking) return;
    asking = 1;
    NEXT(free);
    asking = 0;
    live--;
    next(block);
}

/* Whether the call worked; the only other outcome allowed is a reported lack of memory. */
static int worked(nqueens_status status) {
    CHECK(status == NQUEENS_OK || (status == NQUEENS_OUT_OF_MEMORY && strstr(nqueens_last_error(), "memory")));
    return status == NQUEENS_OK;
}

static int legacy(int n) {
    int size = -1;
    char ***boards = solveNQueens(n, &size);
    CHECK(boards ? size == published(n) : errno == ENOMEM && size == 0);
    freeNQueens(boards);
    return boards != NULL;
}

static int compact(int n) {
    int size = -1;
    const char *const *const *boards = solveNQueensCompact(n, &size);
    CHECK(boards ? size == published(n) : errno == ENOMEM && size == 0);
    freeNQueensCompact(boards);
    return boards != NULL;
}

static int leetcode(int n) {
    int size = -1, *sizes = &size;
    char ***boards = solveNQueensLeetCode(n, &size, &sizes);
    CHECK(boards ? size == published(n) && sizes : errno == ENOMEM && size == 0 && !sizes);
    free(sizes);
    freeNQueens(boards);
    return boards != NULL;
}

/* What a scenario makes. `run` frees these after it. */
static nqueens_solver *solver, *original;
static nqueens_iter *iter;

static int count(int variant) {
    uint64_t first = 0, second = 0;
    if (!worked(nqueens_solver_new(12, &solver))) return 0;
    OK(nqueens_set_threads(solver, 1));
    OK(variant ? nqueens_set_shard(solver, 0, 2) : nqueens_set_unique(solver, 1));
    OK(nqueens_set_split(solver, variant == 2 ? "colour-1" : "ring-1"));
    OK(nqueens_set_memory(solver, 8 << 20));
    OK(nqueens_set_timeout(solver, 3600));
    int done = worked(nqueens_count(solver, &first));
    if (done && variant) {
        OK(nqueens_set_shard(solver, 1, 2));
        done = worked(nqueens_count(solver, &second));
    }
    CHECK(!done || first + second == (variant ? 14200 : 1787));
    return done;
}

/* The C library keeps some blocks with the stack of a thread that has ended, so a first call makes those. */
static int count_on_threads(int threads) {
    uint64_t total = 0;
    if (!worked(nqueens_solver_new(12, &solver))) return 0;
    OK(nqueens_set_threads(solver, threads));
    const int done = worked(nqueens_count(solver, &total));
    CHECK(!done || total == 14200);
    return done;
}

/* A failed batch is asked for again, and the stream must be whole and in order all the same. */
static int stream(int n) {
    uint8_t last[16] = {0}, next[16] = {0};
    size_t got = 1, total = 0;
    if (!worked(nqueens_solver_new(n, &solver))) return 0;
    OK(nqueens_set_threads(solver, 1));
    /* A plain n = 12 is kept and sorted; a board with a blocked corner is streamed. */
    int done = (n == 12 || worked(nqueens_block(solver, 0, 0))) && worked(nqueens_iter_new(solver, &iter));
    while (done && got) {
        done = worked(nqueens_iter_next(iter, next, (size_t)n, &got)) || worked(nqueens_iter_next(iter, next, (size_t)n, &got));
        CHECK(done || keep_failing);
        CHECK(!got || memcmp(last, next, sizeof next) < 0);
        memcpy(last, next, sizeof next);
        total += got;
    }
    CHECK(!done || total == (n == 12 ? 14200 : n == 10 ? 724 - 64 : 92 - 4));
    return done;
}

static int find_and_check(int n) {
    int columns[200];
    if (!worked(nqueens_solver_new(n, &solver))) return 0;
    return (n == 200 || (worked(nqueens_place(solver, 1, 1)) && worked(nqueens_block(solver, 0, 3)))) &&
           worked(nqueens_find(solver, columns, (size_t)n)) && worked(nqueens_check(solver, columns, (size_t)n));
}

static int split_search(int free_in_row) {
    uint64_t count = 1;
    int done = worked(sparse_board(free_in_row, &solver)) && worked(nqueens_set_threads(solver, 1)) && worked(nqueens_count_up_to(solver, 1, &count));
    CHECK(!done || count == 0);
    return done;
}

/* Every question, on a copy. n = 10 takes the quick search, and n = 66, with most queens placed, the exact one
 * and the kernel for wide boards. */
static int questions(int n) {
    static uint8_t possible[66 * 66];
    static uint64_t counts[66 * 66];
    uint64_t number = 0;
    int columns[66], squares[132];
    size_t queens;
    if (!worked(nqueens_solver_new(n, &original))) return 0;
    OK(nqueens_set_threads(original, 1));
    int done = worked(nqueens_find(original, columns, (size_t)n));
    for (int row = 10; done && row < n; row++) done = worked(nqueens_place(original, row, columns[row]));
    done = done && worked(nqueens_block(original, 0, (columns[0] + 1) % n)) && worked(nqueens_solver_clone(original, &solver)) &&
           worked(nqueens_hints(solver, possible, (size_t)(n * n))) && worked(nqueens_count_up_to(solver, 5000, &number));
    CHECK(!done || (possible[columns[0]] && number > 0));
    if (done) {
        done = worked(nqueens_count_by_square(solver, counts, (size_t)(n * n))) && worked(nqueens_rank(solver, columns, (size_t)n, &number)) &&
               worked(nqueens_iter_new(solver, &iter)) && worked(nqueens_iter_skip(iter, number)) &&
               worked(nqueens_iter_next(iter, possible, (size_t)n, &queens));
        for (int row = 0; done && row < n; row++) CHECK(possible[row] == columns[row] && counts[row * n + columns[row]]);
    }
    done = done && worked(nqueens_generate(solver)) && worked(nqueens_count_up_to(solver, 2, &number));
    CHECK(!done || number == 1);
    done = done && worked(nqueens_place(solver, 0, (columns[0] + 1) % n)) && worked(nqueens_blame(solver, squares, 132, &queens));
    CHECK(!done || queens == 1);
    done = done && worked(nqueens_clear(solver, 0, (columns[0] + 1) % n)) && worked(nqueens_squares(solver, NQUEENS_QUEEN, squares, 132, &queens)) &&
           worked(nqueens_write(solver, NULL, 0, "svg", NULL, 0, &queens)) && worked(nqueens_write(solver, NULL, 0, "board", NULL, 0, &queens));
    CHECK(!done || queens == (size_t)(n * (n + 1)));
    return done;
}

/* The steps of a plain n = 6 end with a search, which finds several solutions. */
static int steps(int wanted) {
    nqueens_step step;
    size_t length;
    int level = 0;
    if (!worked(nqueens_solver_new(6, &solver))) return 0;
    OK(nqueens_set_level(solver, wanted));
    nqueens_status status;
    while ((status = nqueens_next_step(solver, &step)) == NQUEENS_OK && (status = nqueens_block(solver, step.row, step.column)) == NQUEENS_OK)
        OK(nqueens_step_text(&step, NULL, 0, &length));
    int done = (status == NQUEENS_SEVERAL_SOLUTIONS || worked(status)) && worked(nqueens_generate(solver)) && worked(nqueens_level(solver, &level));
    CHECK(!done || level == wanted);
    return done;
}

/* Ten open rows: a small board is counted and listed, one of 40 is drawn by rank, and a plain one of 16 is sampled. */
static int estimates(int n) {
    int columns[2 * 40];
    double ln = -1, error;
    if (!worked(nqueens_solver_new(n, &solver))) return 0;
    OK(nqueens_set_threads(solver, 1));
    int done = worked(nqueens_find(solver, columns, (size_t)n));
    for (int row = 10; done && n != 16 && row < n; row++) done = worked(nqueens_place(solver, row, columns[row]));
    done = done && (n == 16 || worked(nqueens_estimate(solver, 0.5, &ln, &error))) && worked(nqueens_sample(solver, columns, 2 * (size_t)n)) &&
           worked(nqueens_check(solver, columns + n, (size_t)n));
    CHECK(!done || n == 16 || ln >= 0);
    return done;
}

/* With its corner blocked the prices refute this board, and with its centre blocked it is shuffled. */
static int shaped(int start) {
    static char text[48 * 49];
    uint64_t count;
    const int side = start ? 19 : 23;
    for (int row = 0; row < 48; row++)
        for (int column = 0; column <= 48; column++)
            text[row * 49 + column] = column == 48 ? '\n' : row >= start && column >= start && row < start + side && column < start + side ? 'x' : '.';
    int done = worked(nqueens_solver_parse(text, sizeof text, &solver)) && worked(nqueens_count_up_to(solver, 1, &count));
    CHECK(!done || count == (start != 0));
    return done;
}

static int parse(int variant) {
    static const char *const texts[] = {
        ".Q..\n..x.\n....\n....", "caf\xe9\n,Q,,\n,,x,\n,,,\n,,,", "[\".Q..\", \"..x.\", \"....\", \"....\"]",
        "For n = 4\nq = [1, 3,\n0, 2]", "b4 d3 a2 c1", "1Q2/4/4/4", "1 |*...|\n2 |....|\n3 |....|\n4 |....|",
        "letting n = 4 letting init = [[0,1]] letting blocks = [[1,1]]",
        "{\"id\":\"\\u00e9\",\"n\":4,\"queens\":[[0,1],[1,3],[2,0],[3,2]],\"blocked\":[{\"row\":0,\"col\":0}]}"};
    int done = worked(nqueens_solver_parse(texts[variant], strlen(texts[variant]), &solver));
    CHECK(done ? nqueens_size(solver) == 4 : !solver);
    return done;
}

/* The puzzle's queen is turned to (0, 1), and each reply but the last solves that puzzle. The first two name a marker. */
static int grade(int variant) {
    static const char *const replies[] = {
        "So: 1, 3, 0, and 2", "So:\nn = 4\n.Q..\n...Q\nQ...\n..Q.", "<think>No.</think>$\\boxed{\\text{2413}}$",
        "{\"answer\": \"(0,1) (1,3) (2,0) (3,2)\"}", "Hm.\n\nb4 d3 a2 c1", "There is no solution."};
    size_t length;
    int verdict = -1;
    if (!worked(nqueens_solver_new(4, &solver))) return 0;
    int done = worked(nqueens_place(solver, 2, 3)) && worked(nqueens_block(solver, 0, 0)) && worked(nqueens_canonical(solver)) &&
               worked(nqueens_write(solver, NULL, 0, "jsonl", NULL, 0, &length)) &&
               worked(nqueens_grade(solver, replies[variant], strlen(replies[variant]), variant < 2 ? "So:" : NULL, &verdict));
    CHECK(verdict == (!done ? -1 : variant < 5 ? NQUEENS_SOLUTION : NQUEENS_WRONG));
    return done;
}

static int run(int (*scenario)(int), int argument) {
    const int done = scenario(argument);
    nqueens_iter_free(iter), nqueens_solver_free(solver), nqueens_solver_free(original);
    iter = NULL, solver = original = NULL;
    return done;
}

static void fail_each_allocation(int (*scenario)(int), int argument) {
    for (keep_failing = 0; keep_failing <= 1; keep_failing++) {
        const long before = live;
        for (fail_at = 0;; fail_at++) {
            requests = 0;
            int done = run(scenario, argument);
            CHECK(live == before);
            if (requests <= fail_at) {
                CHECK(done && fail_at > 0);
                break;
            }
        }
    }
    fail_at = -1;
}

static void a_count_whose_blocks_are_refused_goes_on_in_smaller_parts(void) {
    solver = board(23, 1);
    OK(nqueens_set_split(solver, "colour-1") || nqueens_set_shard(solver, 299000, 300000));
    const uint64_t expected = counted(solver);
    largest_block = 3 << 19;
    CHECK(expected > 0 && counted(solver) == expected && has_refused_a_large_block);
    largest_block = SIZE_MAX;
    nqueens_solver_free(solver), solver = NULL;
}

/* With an argument it leaves out the longest scenarios. With "unsafe" it keeps those in which unsafe code frees what it
 * has made, and the readers. Valgrind takes minutes over the rest. */
int main(int argc, char **argv) {
    /* The library must not read this with anything that allocates. */
    setenv("NQUEENS_BACKEND", "avx512", 0);
    /* Asking how much memory is available takes none. */
    keep_failing = 1, fail_at = 0;
    CHECK(!legacy(18) && !compact(18));
    fail_at = -1;
    for (int n = 0; n <= 7; n++) fail_each_allocation(legacy, n), fail_each_allocation(leetcode, n);
    for (int n = 0; n <= (argc > 1 ? 11 : 12); n++) fail_each_allocation(compact, n);
    for (int variant = 0; variant < 3; variant++) fail_each_allocation(count, variant);
#ifndef __SANITIZE_ADDRESS__ /* The sanitizer itself allocates when a thread starts, and aborts if that fails. */
    for (int threads = 0; threads <= 2; threads += 2) run(count_on_threads, threads), fail_each_allocation(count_on_threads, threads);
#endif
    for (int n = 8; n <= 12; n += 2) fail_each_allocation(stream, n);
    for (int variant = 0; variant < 9; variant++) fail_each_allocation(parse, variant);
    for (int variant = 0; variant < 6; variant++) fail_each_allocation(grade, variant);
    if (argc > 1 && !strcmp(argv[1], "unsafe")) return 0;
    /* The quick search, the search with a trail, and repair with constraints and without. */
    fail_each_allocation(find_and_check, 12), fail_each_allocation(find_and_check, 70), fail_each_allocation(find_and_check, 150), fail_each_allocation(find_and_check, 200);
    fail_each_allocation(estimates, 12), fail_each_allocation(estimates, 40);
    if (argc == 1) fail_each_allocation(estimates, 16), a_count_whose_blocks_are_refused_goes_on_in_smaller_parts();
    fail_each_allocation(questions, 10), fail_each_allocation(questions, 66);
    if (argc == 1) fail_each_allocation(split_search, 7);
    fail_each_allocation(steps, NQUEENS_EASY);
    fail_each_allocation(shaped, 0), fail_each_allocation(shaped, 15);
    return 0;
}
