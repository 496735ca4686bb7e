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
    return 0;
}
