/* Here no thread can start: this program's pthread_create stands in for the C library's, and refuses. */
#include "check.h"
#include <errno.h>
#include <pthread.h>

static int attempts;

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *data) {
    (void)thread, (void)attributes, (void)run, (void)data;
    attempts++;
    return EAGAIN;
}

static int attempts_for(int n, int threads) {
    nqueens_solver *solver = board(n, threads);
    attempts = 0;
    CHECK(counted(solver) == (uint64_t)published(n) && streamed(solver) == (uint64_t)published(n));
    nqueens_solver_free(solver);
    return attempts;
}

int main(void) {
    legacy_call_works(12);
    CHECK(attempts == 0);
    for (int n = 1; n <= 10; n++) CHECK(attempts_for(n, 8) == 0);
    CHECK(attempts_for(12, 1) == 0);
    CHECK(attempts_for(12, 8) > 0);

    /* Finding asks for threads only if the puzzle is hard. */
    for (int free_in_row = 7; free_in_row <= 21; free_in_row += 14) {
        nqueens_solver *solver;
        int columns[SPARSE_N];
        OK(sparse_board(free_in_row, &solver) || nqueens_set_threads(solver, 8));
        attempts = 0;
        CHECK(nqueens_find(solver, columns, SPARSE_N) == (free_in_row == 7 ? NQUEENS_NO_SOLUTION : NQUEENS_OK));
        CHECK((attempts > 0) == (free_in_row == 7));
        nqueens_solver_free(solver);
    }
    return 0;
}
