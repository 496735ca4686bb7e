/* Every export of the solver, given NULLs, extreme integers and settings that do not go together. */
#include "check.h"
#include <limits.h>
#include <math.h>

#define INVALID(call, cause) FAILS(call, NQUEENS_INVALID_ARGUMENT, cause)

static uint64_t count;
static nqueens_iter *iter;
static int columns[8] = {0, 4, 7, 5, 2, 6, 1, 3};
static uint8_t bytes[8];
static size_t solutions;
static nqueens_step step;

static void a_null_solver_is_named(void) {
    const char *cause = "solver is NULL";
    INVALID(nqueens_solver_new(8, NULL), cause);
    INVALID(nqueens_solver_parse("0", 1, NULL), cause);
    INVALID(nqueens_place(NULL, 0, 0), cause);
    INVALID(nqueens_block(NULL, 0, 0), cause);
    INVALID(nqueens_set_threads(NULL, 0), cause);
    INVALID(nqueens_set_order(NULL, 0), cause);
    INVALID(nqueens_set_unique(NULL, 0), cause);
    INVALID(nqueens_set_seed(NULL, 0), cause);
    INVALID(nqueens_set_shard(NULL, 0, 1), cause);
    INVALID(nqueens_set_split(NULL, "ring-1"), cause);
    INVALID(nqueens_set_memory(NULL, 0), cause);
    INVALID(nqueens_set_timeout(NULL, 1), cause);
    INVALID(nqueens_set_progress(NULL, NULL, NULL), cause);
    INVALID(nqueens_count(NULL, &count), cause);
    INVALID(nqueens_find(NULL, columns, 8), cause);
    INVALID(nqueens_check(NULL, columns, 8), cause);
    INVALID(nqueens_iter_new(NULL, &iter), cause);
    nqueens_solver *copy = (nqueens_solver *)bytes;
    INVALID(nqueens_solver_clone(NULL, &copy), cause);
    CHECK(!copy);
    INVALID(nqueens_clear(NULL, 0, 0), cause);
    INVALID(nqueens_square(NULL, 0, 0, columns), cause);
    INVALID(nqueens_count_up_to(NULL, 1, &count), cause);
    INVALID(nqueens_hints(NULL, bytes, 8), cause);
    INVALID(nqueens_blame(NULL, columns, 8, &solutions), cause);
    INVALID(nqueens_generate(NULL), cause);
    INVALID(nqueens_canonical(NULL), cause);
    INVALID(nqueens_grade(NULL, "", 0, NULL, columns), cause);
    INVALID(nqueens_next_step(NULL, &step), cause);
    INVALID(nqueens_level(NULL, columns), cause);
    INVALID(nqueens_set_level(NULL, 0), cause);
    INVALID(nqueens_estimate(NULL, 0.1, &(double){0}, &(double){0}), cause);
    INVALID(nqueens_sample(NULL, columns, 8), cause);
    INVALID(nqueens_squares(NULL, NQUEENS_QUEEN, columns, 8, &solutions), cause);
    INVALID(nqueens_write(NULL, NULL, 0, "board", NULL, 0, &solutions), cause);
    INVALID(nqueens_count_by_square(NULL, &count, 1), cause);
    INVALID(nqueens_rank(NULL, columns, 8, &count), cause);
    INVALID(nqueens_iter_skip(NULL, 1), "iter is NULL");
    CHECK(strstr(nqueens_status_text(-1), "unknown") && strstr(nqueens_status_text(INT_MAX), "unknown"));
    CHECK(nqueens_size(NULL) == 0);
    nqueens_solver_free(NULL);
    nqueens_iter_free(NULL);
}

static void bad_buffers_are_named(nqueens_solver *solver) {
    INVALID(nqueens_count(solver, NULL), "count is NULL");
    INVALID(nqueens_find(solver, NULL, 8), "columns is NULL");
    INVALID(nqueens_check(solver, NULL, 8), "columns is NULL");
    INVALID(nqueens_iter_new(solver, NULL), "iter is NULL");
    INVALID(nqueens_solver_clone(solver, NULL), "copy is NULL");
    INVALID(nqueens_square(solver, 0, 0, NULL), "marks is NULL");
    INVALID(nqueens_count_up_to(solver, 1, NULL), "count is NULL");
    INVALID(nqueens_hints(solver, NULL, 64), "possible is NULL");
    INVALID(nqueens_blame(solver, NULL, 16, &solutions), "squares is NULL");
    INVALID(nqueens_blame(solver, columns, 8, &solutions), "has a solution");
    INVALID(nqueens_count_by_square(solver, NULL, 64), "counts is NULL");
    INVALID(nqueens_rank(solver, NULL, 8, &count), "columns is NULL");
    INVALID(nqueens_rank(solver, columns, 8, NULL), "index is NULL");
    int verdict = 7;
    INVALID(nqueens_grade(solver, NULL, 0, NULL, &verdict), "text is NULL");
    INVALID(nqueens_grade(solver, "", 0, NULL, NULL), "verdict is NULL");
    INVALID(nqueens_grade(solver, "", 0, "", &verdict), "is empty");
    INVALID(nqueens_grade(solver, "", 0, "\xff", &verdict), "UTF-8");
    FAILS(nqueens_grade(solver, "", SIZE_MAX, NULL, &verdict), NQUEENS_TOO_LARGE, "1 GiB");
    CHECK(verdict == 7);
    double ln = 7, error = 7;
    INVALID(nqueens_estimate(solver, 0.1, NULL, &error), "ln_count is NULL");
    INVALID(nqueens_estimate(solver, 0.1, &ln, NULL), "error is NULL");
    for (int i = 0; i < 4; i++) INVALID(nqueens_estimate(solver, ((double[]){0, 1, -1, NAN})[i], &ln, &error), "between 0 and 1");
    INVALID(nqueens_estimate(solver, 1e308, &ln, &error), "1e308, but must be between 0 and 1");
    INVALID(nqueens_sample(solver, NULL, 8), "columns is NULL");
    INVALID(nqueens_sample(solver, columns, 7), "has 8 columns");
    FAILS(nqueens_sample(solver, columns, SIZE_MAX / 8 * 8), NQUEENS_OUT_OF_MEMORY, "memory");
    CHECK(ln == 7 && error == 7);
    char text[] = "kept";
    solutions = 77;
    INVALID(nqueens_squares(solver, NQUEENS_QUEEN, NULL, 8, &solutions), "squares is NULL");
    INVALID(nqueens_squares(solver, 3, columns, 8, &solutions), "the mark is 3");
    INVALID(nqueens_write(solver, NULL, 0, NULL, text, sizeof text, &solutions), "format is NULL");
    INVALID(nqueens_write(solver, NULL, 0, "png", text, sizeof text, &solutions), "\"png\", but must be board");
    INVALID(nqueens_write(solver, NULL, 0, "board", NULL, 5, &solutions), "text is NULL");
    INVALID(nqueens_write(solver, columns, SIZE_MAX, "board", text, sizeof text, &solutions), "has 8 columns");
    FAILS(nqueens_write(solver, (int[8]){-1}, 8, "svg", text, sizeof text, &solutions), NQUEENS_NO_SOLUTION, "off the board");
    INVALID(nqueens_next_step(solver, NULL), "step is NULL");
    INVALID(nqueens_level(solver, NULL), "level is NULL");
    INVALID(nqueens_step_text(NULL, text, sizeof text, &solutions), "step is NULL");
    INVALID(nqueens_step_text(&step, NULL, 5, &solutions), "text is NULL");
    INVALID(nqueens_step_text(&step, text, sizeof text, &solutions), "the rule is 0");
    INVALID(nqueens_step_text(&(nqueens_step){1, -1, 0, 0, 0}, text, sizeof text, &solutions), "the row is -1");
    INVALID(nqueens_step_text(&(nqueens_step){3, 0, 0, -1, 0}, text, sizeof text, &solutions), "the line is -1");
    CHECK(solutions == 77 && !strcmp(text, "kept"));
    OK(nqueens_step_text(&(nqueens_step){NQUEENS_TRIAL, INT_MAX, INT_MAX, INT_MAX, 1}, NULL, 0, &solutions));
    CHECK(solutions + 1 == NQUEENS_STEP_TEXT_SIZE);
    const size_t lengths[] = {0, 7, 9, SIZE_MAX};
    for (size_t i = 0; i < LENGTH(lengths); i++) {
        INVALID(nqueens_find(solver, columns, lengths[i]), "has 8 columns");
        INVALID(nqueens_rank(solver, columns, lengths[i], &count), "has 8 columns");
        INVALID(nqueens_hints(solver, bytes, lengths[i]), "has 64 squares");
        INVALID(nqueens_count_by_square(solver, &count, lengths[i]), "has 64 squares");
        INVALID(nqueens_check(solver, columns, lengths[i]), "has 8 columns");
    }
    OK(nqueens_iter_new(solver, &iter));
    INVALID(nqueens_iter_next(NULL, bytes, 8, &solutions), "iter is NULL");
    INVALID(nqueens_iter_next(iter, NULL, 8, &solutions), "columns is NULL");
    INVALID(nqueens_iter_next(iter, bytes, 8, NULL), "solutions is NULL");
    INVALID(nqueens_iter_next(iter, bytes, 0, &solutions), "8 bytes");
    INVALID(nqueens_iter_next(iter, bytes, 7, &solutions), "8 bytes");
    uint8_t all[92 * 8];
    OK(nqueens_iter_next(iter, all, SIZE_MAX, &solutions));
    CHECK(solutions > 0 && all[1] == 4);
    nqueens_iter_free(iter);
}

static void numbers_out_of_range_are_named(nqueens_solver *solver) {
    const int outside[] = {INT_MIN, -1, 8, INT_MAX};
    for (size_t i = 0; i < LENGTH(outside); i++) {
        INVALID(nqueens_place(solver, outside[i], 0), "row");
        INVALID(nqueens_place(solver, 0, outside[i]), "column");
        INVALID(nqueens_block(solver, outside[i], 0), "row");
        INVALID(nqueens_block(solver, 0, outside[i]), "column");
        INVALID(nqueens_clear(solver, outside[i], 0), "row");
        INVALID(nqueens_square(solver, 0, outside[i], columns), "column");
        FAILS(nqueens_rank(solver, ((int[8]){outside[i]}), 8, &count), NQUEENS_NO_SOLUTION, "off the board");
        INVALID(nqueens_set_order(solver, outside[i]), "order is");
        INVALID(nqueens_set_level(solver, outside[i]), "the level is");
        FAILS(nqueens_check(solver, ((int[8]){outside[i]}), 8), NQUEENS_NO_SOLUTION, "off the board");
    }
    INVALID(nqueens_set_threads(solver, -1), "threads is -1");
    INVALID(nqueens_set_threads(solver, INT_MIN), "negative");
    INVALID(nqueens_set_shard(solver, 0, 0), "no shard 0 of 0");
    INVALID(nqueens_set_shard(solver, UINT32_MAX, UINT32_MAX), "no shard");
    INVALID(nqueens_set_split(solver, NULL), "name is NULL");
    INVALID(nqueens_set_split(solver, "color-1"), "colour-1");
    INVALID(nqueens_set_split(solver, "\xff"), "no split");
    char long_name[400] = "";
    INVALID(nqueens_set_split(solver, memset(long_name, 'a', sizeof long_name - 1)), "aaa...");
    INVALID(nqueens_set_memory(solver, 1), "4 MiB");
    OK(nqueens_set_memory(solver, SIZE_MAX));
    OK(nqueens_set_progress(solver, NULL, NULL));
    INVALID(nqueens_set_timeout(solver, -1), "the timeout is -1");
    INVALID(nqueens_set_timeout(solver, NAN), "the timeout is NaN");
    OK(nqueens_set_timeout(solver, INFINITY) || nqueens_set_timeout(solver, 1e19));
    CHECK(counted(solver) == 92);
}

static void the_running_call_refuses_combinations(nqueens_solver *solver) {
    OK(nqueens_set_shard(solver, UINT32_MAX - 1, UINT32_MAX));
    CHECK(counted(solver) <= 1);
    INVALID(nqueens_find(solver, columns, 8), "shards");
    INVALID(nqueens_next_step(solver, &step), "shards");
    INVALID(nqueens_iter_new(solver, &iter), "shards");
    CHECK(!iter);
    OK(nqueens_set_unique(solver, INT_MIN));
    INVALID(nqueens_count(solver, &count), "shards");
    OK(nqueens_check(solver, columns, 8));
    OK(nqueens_set_shard(solver, 0, 1));
    INVALID(nqueens_rank(solver, columns, 8, &count), "unique");
    OK(nqueens_iter_new(solver, &iter));
    INVALID(nqueens_iter_skip(iter, 0), "unique");
    nqueens_iter_free(iter);
    OK(nqueens_place(solver, 0, 0));
    INVALID(nqueens_count(solver, &count), "plain board");
    INVALID(nqueens_iter_new(solver, &iter), "plain board");
    OK(nqueens_find(solver, columns, 8));
}

static void sizes_past_the_limits_are_named(void) {
    nqueens_solver *solver = (nqueens_solver *)bytes;
    INVALID(nqueens_solver_new(0, &solver), "n is 0");
    CHECK(!solver);
    INVALID(nqueens_solver_new(INT_MIN, &solver), "negative");
    FAILS(nqueens_solver_new(NQUEENS_MAX_N + 1, &solver), NQUEENS_TOO_LARGE, "100000000");
    FAILS(nqueens_solver_new(INT_MAX, &solver), NQUEENS_TOO_LARGE, "100000000");
    INVALID(nqueens_solver_parse(NULL, 0, &solver), "text is NULL");
    INVALID(nqueens_solver_parse("", 0, &solver), "empty");
    INVALID(nqueens_solver_parse("..\n.", 4, &solver), "line 2");
    FAILS(nqueens_solver_parse("", SIZE_MAX, &solver), NQUEENS_TOO_LARGE, "1 GiB");
    const int sizes[] = {33, 64, 65, 100000000};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        solver = board(sizes[i], 0);
        FAILS(nqueens_count(solver, &count), NQUEENS_TOO_LARGE, "n = 32");
        FAILS(nqueens_iter_new(solver, &iter), NQUEENS_TOO_LARGE, "n = 32");
        nqueens_solver_free(solver);
    }
    solver = board(NQUEENS_MAX_COUNT_N + 1, 0);
    FAILS(nqueens_count_by_square(solver, &count, 33 * 33), NQUEENS_TOO_LARGE, "n = 32");
    nqueens_solver_free(solver);
    solver = board(NQUEENS_MAX_STEPS_N + 1, 0);
    FAILS(nqueens_next_step(solver, &step), NQUEENS_TOO_LARGE, "n = 64");
    FAILS(nqueens_level(solver, columns), NQUEENS_TOO_LARGE, "n = 64");
    FAILS((nqueens_set_level(solver, NQUEENS_EASY), nqueens_generate(solver)), NQUEENS_TOO_LARGE, "n = 64");
    nqueens_solver_free(solver);
    solver = board(11, INT_MAX);
    CHECK(counted(solver) == 2680);
    nqueens_solver_free(solver);
}

int main(void) {
    nqueens_solver *solver = board(8, 0);
    a_null_solver_is_named();
    bad_buffers_are_named(solver);
    numbers_out_of_range_are_named(solver);
    the_running_call_refuses_combinations(solver);
    sizes_past_the_limits_are_named();
    nqueens_solver_free(solver);
    return 0;
}
