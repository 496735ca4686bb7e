/* Every export of the solver, used as intended. */
#include "check.h"
#include <pthread.h>

static void the_library_describes_itself(void) {
    CHECK(!strcmp(nqueens_last_error(), ""));
    CHECK(!strcmp(nqueens_version(), NQUEENS_VERSION));
    const char *expected = getenv("EXPECTED_BACKEND");
    CHECK(expected ? !strcmp(nqueens_backend(), expected) : nqueens_backend()[0] != 0);
}

static void counts_and_streams_agree_with_the_published_numbers(void) {
    for (int n = 1; n <= 12; n++) {
        nqueens_solver *solver = board(n, 2);
        CHECK(nqueens_size(solver) == n && counted(solver) == (uint64_t)published(n));
        for (int order = NQUEENS_ASCENDING; order <= NQUEENS_ANY_ORDER; order++) {
            OK(nqueens_set_order(solver, order));
            CHECK(streamed(solver) == (uint64_t)published(n));
        }
        nqueens_solver_free(solver);
    }
}

static void unique_and_shards_change_the_count(void) {
    nqueens_solver *solver = board(10, 0);
    OK(nqueens_set_unique(solver, -7));
    CHECK(counted(solver) == 92 && streamed(solver) == 92);
    OK(nqueens_set_unique(solver, 0));
    uint64_t total = 0;
    for (uint32_t index = 0; index < 10; index++) {
        OK(nqueens_set_split(solver, index < 5 ? "ring-1" : "colour-1"));
        OK(nqueens_set_shard(solver, index % 5, 5));
        CHECK(counted(solver) < 724);
        total += counted(solver);
    }
    CHECK(total == 2 * 724);
    nqueens_solver_free(solver);
}

static void an_iterator_outlives_its_solver_and_writes_whole_solutions_only(void) {
    nqueens_solver *solver = board(4, 0);
    nqueens_iter *iter;
    uint8_t columns[7] = {9, 9, 9, 9, 9, 9, 9};
    size_t solutions;
    OK(nqueens_set_order(solver, NQUEENS_DESCENDING));
    OK(nqueens_iter_new(solver, &iter));
    nqueens_solver_free(solver);
    const char *expected[] = {"\2\0\3\1\11\11\11", "\1\3\0\2\11\11\11"};
    for (int call = 0; call < 4; call++) {
        OK(nqueens_iter_next(iter, columns, sizeof columns, &solutions));
        CHECK(solutions == (call < 2) && !memcmp(columns, expected[call > 0], sizeof columns));
    }
    nqueens_iter_free(iter);
}

static void puzzles_are_completed_checked_or_refuted(void) {
    const char text[] = "......\n......\n.....Q\n......\n......\n......junk past the length";
    nqueens_solver *solver;
    int columns[6];
    OK(nqueens_solver_parse(text, 41, &solver));
    OK(nqueens_place(solver, 2, 5));
    CHECK(counted(solver) == 1);
    OK(nqueens_find(solver, columns, 6));
    CHECK(!memcmp(columns, (int[]){1, 3, 5, 0, 2, 4}, sizeof columns));
    OK(nqueens_check(solver, columns, 6));
    FAILS(nqueens_check(solver, ((int[]){0, 1, 2, 3, 4, 5}), 6), NQUEENS_NO_SOLUTION, "row 1, column 1");

    OK(nqueens_block(solver, 0, 1));
    FAILS(nqueens_check(solver, columns, 6), NQUEENS_NO_SOLUTION, "blocked");
    FAILS(nqueens_find(solver, columns, 6), NQUEENS_NO_SOLUTION, "no solution");
    CHECK(counted(solver) == 0 && streamed(solver) == 0 && columns[0] == 1);
    nqueens_solver_free(solver);
}

static void a_seed_fixes_the_board(void) {
    nqueens_solver *solver = board(300, 0);
    int boards[3][300];
    for (int i = 0; i < 3; i++) {
        OK(nqueens_set_seed(solver, i == 1 ? UINT64_MAX : 5));
        OK(nqueens_find(solver, boards[i], 300));
        OK(nqueens_check(solver, boards[i], 300));
    }
    CHECK(memcmp(boards[0], boards[1], sizeof *boards) && !memcmp(boards[0], boards[2], sizeof *boards));
    nqueens_solver_free(solver);
}

static void a_game_edits_and_asks(void) {
    nqueens_solver *solver = board(6, 1), *copy;
    uint8_t possible[36];
    int marks, squares[12];
    size_t queens;
    OK(nqueens_place(solver, 0, 0));
    OK(nqueens_block(solver, 0, 0));
    OK(nqueens_solver_clone(solver, &copy));
    OK(nqueens_clear(solver, 0, 0));
    CHECK(!nqueens_square(solver, 0, 0, &marks) && marks == 0);
    CHECK(!nqueens_square(copy, 0, 0, &marks) && marks == (NQUEENS_QUEEN | NQUEENS_BLOCKED));
    CHECK(!nqueens_hints(solver, possible, 36) && !possible[0] && possible[1]);
    CHECK(!strcmp(nqueens_status_text(nqueens_hints(copy, possible, 36)), "no solution") && !memchr(possible, 1, 36));
    CHECK(!nqueens_blame(copy, squares, 2, &queens) && queens == 1 && squares[0] == 0 && squares[1] == 0);
    nqueens_solver_free(copy);
    nqueens_solver_free(solver);
}

static void a_puzzle_of_each_level_is_solved_step_by_step(void) {
    for (int wanted = NQUEENS_EASY; wanted <= NQUEENS_EXPERT; wanted++) {
        nqueens_solver *solver = board(11, 1);
        nqueens_step step;
        nqueens_status status;
        int level = 0, highest = 0;
        FAILS(nqueens_level(solver, &level), NQUEENS_SEVERAL_SOLUTIONS, "several solutions");
        FAILS(nqueens_next_step(solver, &step), NQUEENS_SEVERAL_SOLUTIONS, "every open square");
        OK(nqueens_set_level(solver, wanted) || nqueens_generate(solver) || nqueens_level(solver, &level));
        while ((status = nqueens_next_step(solver, &step)) == NQUEENS_OK) {
            OK((step.rule == NQUEENS_ONLY_SQUARE ? nqueens_place : nqueens_block)(solver, step.row, step.column));
            CHECK((step.line == -1) == (step.rule == NQUEENS_SEARCH));
            if (step.rule > highest) highest = step.rule;
        }
        FAILS(status, NQUEENS_SOLVED, "is solved");
        CHECK(level == wanted && highest == wanted && counted(solver) == 1);
        OK(nqueens_block(solver, step.row, step.column));
        FAILS(nqueens_next_step(solver, &step), NQUEENS_NO_SOLUTION, "blocked");
        nqueens_solver_free(solver);
    }
    nqueens_solver *wrong = board(10, 1), *small = board(5, 1);
    OK(nqueens_place(wrong, 0, 9) || nqueens_place(wrong, 1, 6) || nqueens_place(wrong, 2, 3) || nqueens_place(wrong, 9, 1));
    OK(nqueens_place(wrong, 7, 4) || nqueens_set_level(small, NQUEENS_HARD));
    FAILS(nqueens_next_step(wrong, &(nqueens_step){0}), NQUEENS_NO_SOLUTION, "no solution");
    FAILS(nqueens_generate(small), NQUEENS_GAVE_UP, "gave up");
    nqueens_solver_free(wrong);
    nqueens_solver_free(small);
    char text[128];
    size_t length;
    OK(nqueens_step_text(&(nqueens_step){NQUEENS_ONLY_SQUARE, 1, 3, 3, 1}, text, sizeof text, &length));
    CHECK(!strncmp(text, "Column 3 ", 9) && length == 62);
    OK(nqueens_step_text(&(nqueens_step){NQUEENS_TRIAL, 64, 64, 64, 1}, text, sizeof text, &length));
    CHECK(length == strlen(text));
}

struct progress {
    pthread_t caller;
    int calls;
    double done;
};

static void a_puzzle_is_read_back_as_squares_and_as_text(void) {
    nqueens_solver *solver = board(4, 1);
    int squares[4], marks, columns[] = {1, 3, 0, 2};
    char text[40];
    size_t count;
    OK(nqueens_block(solver, 3, 3) || nqueens_block(solver, 0, 0) || nqueens_block(solver, 3, 3) || nqueens_place(solver, 0, 1));
    OK(nqueens_squares(solver, NQUEENS_BLOCKED, squares, 4, &count));
    CHECK(count == 2 && !memcmp(squares, (int[]){0, 0, 3, 3}, sizeof squares));
    OK(nqueens_write(solver, NULL, 0, "board", text, sizeof text, &count));
    CHECK(count == 20 && !strcmp(text, "xQ..\n....\n....\n...x\n"));
    OK(nqueens_write(solver, columns, 4, "pairs", text, sizeof text, &count));
    CHECK(count == 24 && !strcmp(text, "(0,1) (1,3) (2,0) (3,2)\n"));
    /* Many questions make an index, which an edit must renew. */
    for (int i = 0; i < 100; i++) CHECK(!nqueens_square(solver, 0, 1, &marks) && marks == NQUEENS_QUEEN);
    OK(nqueens_clear(solver, 0, 1) || nqueens_square(solver, 0, 1, &marks));
    CHECK(marks == 0);
    nqueens_solver_free(solver);
}

static nqueens_status fill(int call, const nqueens_solver *solver, void *buffer, size_t length, size_t *size) {
    switch (call) {
    case 0: return nqueens_write(solver, NULL, 0, "board", buffer, length, size);
    case 1: return nqueens_step_text(&(nqueens_step){NQUEENS_ONLY_SQUARE, 1, 3, 3, 1}, buffer, length, size);
    case 2: return nqueens_squares(solver, NQUEENS_QUEEN, buffer, length, size);
    default: return nqueens_blame(solver, buffer, length, size);
    }
}

static void every_buffer_follows_the_same_rules(void) {
    nqueens_solver *solver = board(4, 1);
    OK(nqueens_place(solver, 0, 1) || nqueens_place(solver, 0, 2));
    for (int call = 0; call < 4; call++) {
        const int is_text = call < 2;
        int whole[32], cut[32];
        size_t size = 0, again = 0;
        OK(fill(call, solver, NULL, 0, &size));
        OK(fill(call, solver, NULL, 0, NULL));
        const size_t length = is_text ? size + 1 : 2 * size, unit = is_text ? 1 : sizeof(int);
        OK(fill(call, solver, whole, length, NULL));
        CHECK(is_text ? strlen((char *)whole) == size : size == 2);

        memset(cut, '?', sizeof cut);
        FAILS(fill(call, solver, cut, 0, NULL), NQUEENS_INVALID_ARGUMENT, "too small");
        FAILS(fill(call, solver, cut, length - 1, &again), NQUEENS_INVALID_ARGUMENT, "too small");
        CHECK(again == size && !memcmp(cut, whole, (length - 2) * unit) && ((char *)cut)[(length - 1) * unit] == '?');
        CHECK(!is_text || strlen((char *)cut) == length - 2);
    }
    nqueens_solver_free(solver);
}

static void a_timeout_stops_each_call_and_a_stream_resumes(void) {
    nqueens_solver *solver = board(32, 2), *copy;
    nqueens_iter *iter;
    uint64_t count = 77;
    uint8_t columns[32];
    size_t solutions;
    double ln, error;
    OK(nqueens_set_timeout(solver, 0.01) || nqueens_set_progress(solver, NULL, NULL));
    OK(nqueens_solver_clone(solver, &copy) || nqueens_iter_new(solver, &iter));
    FAILS(nqueens_count(solver, &count), NQUEENS_TIMED_OUT, "timed out after 10ms");
    FAILS(nqueens_estimate(copy, 1e-9, &ln, &error), NQUEENS_TIMED_OUT, "timed out");
    CHECK(count == 77 && !strcmp(nqueens_status_text(nqueens_iter_skip(iter, UINT64_MAX)), "timed out"));
    nqueens_iter_free(iter);
    nqueens_solver_free(copy);
    nqueens_solver_free(solver);

    solver = board(13, 1);
    OK(nqueens_set_timeout(solver, 1e-300) || nqueens_iter_new(solver, &iter));
    nqueens_status status;
    count = 0;
    do {
        status = nqueens_iter_next(iter, columns, sizeof columns, &solutions);
        CHECK(status == NQUEENS_OK || status == NQUEENS_TIMED_OUT);
        count += solutions;
    } while (status != NQUEENS_OK || solutions > 0);
    OK(nqueens_set_timeout(solver, 0));
    CHECK(count == counted(solver));
    nqueens_iter_free(iter);
    nqueens_solver_free(solver);
}

static int cancel_on_the_second_report(double done, void *data) {
    struct progress *seen = data;
    CHECK(pthread_equal(seen->caller, pthread_self()) && done >= seen->done && done <= 1);
    seen->done = done;
    return ++seen->calls == 2;
}

static void the_callback_runs_on_the_caller_and_cancels(void) {
    nqueens_solver *solver = board(26, 2);
    struct progress seen = {pthread_self(), 0, 0};
    uint64_t count = 77;
    OK(nqueens_set_progress(solver, cancel_on_the_second_report, &seen));
    FAILS(nqueens_count(solver, &count), NQUEENS_CANCELLED, "cancelled");
    CHECK(seen.calls == 2 && count == 77);

    nqueens_iter *iter;
    nqueens_status status;
    uint8_t columns[26];
    size_t solutions;
    seen.calls = 0, seen.done = 0;
    OK(nqueens_iter_new(solver, &iter));
    while ((status = nqueens_iter_next(iter, columns, sizeof columns, &solutions)) == NQUEENS_OK) CHECK(solutions == 1);
    CHECK(status == NQUEENS_CANCELLED && solutions == 0 && seen.calls == 2);
    nqueens_iter_free(iter);
    nqueens_solver_free(solver);
}

static int cancel_at_the_end(double done, void *data) {
    const int *columns = data;
    return done == 1 && columns[0] != -1;
}

static void a_huge_board_reports_while_it_is_handed_over_and_a_cancel_takes_it_back(void) {
    enum { N = 5000000 };
    nqueens_solver *solver = board(N, 1);
    int *columns = memset(malloc(N * sizeof *columns), -1, N * sizeof *columns);
    OK(nqueens_set_progress(solver, cancel_at_the_end, columns));
    FAILS(nqueens_find(solver, columns, N), NQUEENS_CANCELLED, "cancelled");
    for (int row = 0; row < N; row++) CHECK(columns[row] == -1);
    OK(nqueens_set_progress(solver, NULL, NULL));
    OK(nqueens_find(solver, columns, N));
    OK(nqueens_check(solver, columns, N));
    free(columns);
    nqueens_solver_free(solver);
}

int main(int argc, char **argv) {
    (void)argv;
    the_library_describes_itself();
    counts_and_streams_agree_with_the_published_numbers();
    unique_and_shards_change_the_count();
    an_iterator_outlives_its_solver_and_writes_whole_solutions_only();
    puzzles_are_completed_checked_or_refuted();
    a_seed_fixes_the_board();
    a_game_edits_and_asks();
    a_puzzle_of_each_level_is_solved_step_by_step();
    a_puzzle_is_read_back_as_squares_and_as_text();
    every_buffer_follows_the_same_rules();
    the_callback_runs_on_the_caller_and_cancels();
    /* Slow tools pass an argument. */
    if (argc == 1) a_timeout_stops_each_call_and_a_stream_resumes();
    if (argc == 1) a_huge_board_reports_while_it_is_handed_over_and_a_cancel_takes_it_back();
    return 0;
}
