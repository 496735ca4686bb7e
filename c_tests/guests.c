/* A call leaves its thread as it found it, and the library's threads are invisible to the host. */
#define _GNU_SOURCE
#include "check.h"
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

/* The system takes this from the stack of every thread, the library's too. musl adds it instead. */
static __thread volatile char large_thread_data[4 << 20];

static void counts_on_threads(int n) {
    nqueens_solver *solver = board(n, 3);
    CHECK(counted(solver) == (uint64_t)published(n));
    nqueens_solver_free(solver);
}

static void *call_while_cancelled(void *has_ended) {
    CHECK(!pthread_cancel(pthread_self()));
    legacy_call_works(13);
    counts_on_threads(14);
    *(int *)has_ended = 1;
    pthread_testcancel();
    return NULL;
}

static void a_cancelled_thread_finishes_its_call_first(void) {
    pthread_t thread;
    void *result;
    int has_ended = 0;
    CHECK(!pthread_create(&thread, NULL, call_while_cancelled, &has_ended) && !pthread_join(thread, &result));
    CHECK(has_ended && result == PTHREAD_CANCELED);
}

static volatile sig_atomic_t handled;

static void handle(int signal) { handled = signal; }

static int block_a_signal_for_a_moment(double done, void *data) {
    sigset_t one, before;
    (void)done, (void)data;
    CHECK(!sigemptyset(&one) && !sigaddset(&one, SIGUSR1) && !pthread_sigmask(SIG_BLOCK, &one, &before));
    CHECK(!sigismember(&before, SIGUSR1) && !kill(getpid(), SIGUSR1));
    usleep(100000);
    CHECK(!handled && !pthread_sigmask(SIG_SETMASK, &before, NULL) && handled);
    return 1;
}

static void a_blocked_signal_waits(void) {
    nqueens_solver *solver = board(26, 3);
    uint64_t count;
    CHECK(signal(SIGUSR1, handle) != SIG_ERR);
    OK(nqueens_set_progress(solver, block_a_signal_for_a_moment, NULL));
    CHECK(nqueens_count(solver, &count) == NQUEENS_CANCELLED);
    nqueens_solver_free(solver);
}

static double estimates_and_draws(void) {
    nqueens_solver *solver = board(30, 2);
    int columns[2 * 30];
    double ln, error;
    OK(nqueens_estimate(solver, 0.2, &ln, &error));
    OK(nqueens_sample(solver, columns, LENGTH(columns)));
    nqueens_solver_free(solver);
    legacy_call_works(12);
    return ln;
}

static void floating_point_settings_neither_matter_nor_change(void) {
    CHECK(!feclearexcept(FE_ALL_EXCEPT));
    const double usual = estimates_and_draws();
    CHECK(!fetestexcept(FE_ALL_EXCEPT) && !fesetround(FE_UPWARD));
#ifdef __GLIBC__
    /* Most ARM CPUs have no traps. */
    const int traps = feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW) < 0 ? 0 : fegetexcept();
    CHECK(estimates_and_draws() == usual && fedisableexcept(FE_ALL_EXCEPT) == traps);
#endif
    CHECK(estimates_and_draws() == usual && fegetround() == FE_UPWARD);
}

int main(void) {
    large_thread_data[0] = 1;
    /* The host has used up its thread-local keys before the first call. */
    for (pthread_key_t key; !pthread_key_create(&key, NULL);) {}
    counts_on_threads(14);
    a_blocked_signal_waits();
    floating_point_settings_neither_matter_nor_change();
    a_cancelled_thread_finishes_its_call_first();
    return 0;
}
