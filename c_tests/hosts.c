/* What host programs do around the library: call it from many threads, on small stacks, and after fork. */
#include "check.h"
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static void use(const nqueens_solver *solver) {
    int columns[11];
    CHECK(counted(solver) == 2680 && streamed(solver) == 2680);
    OK(nqueens_find(solver, columns, 11));
    OK(nqueens_check(solver, columns, 11));
}

static void *use_everything(void *shared) {
    nqueens_solver *own = board(11, 2), *parsed;
    CHECK(!strcmp(nqueens_last_error(), ""));
    use(own);
    use(shared);
    legacy_call_works(9);
    OK(nqueens_set_unique(own, 1));
    CHECK(counted(own) == 341);
    OK(nqueens_set_unique(own, 0));
    OK(nqueens_set_shard(own, 5, 4000000000));
    CHECK(counted(own) <= 8);
    FAILS(nqueens_solver_parse("Q,,\n,", 5, &parsed), NQUEENS_INVALID_ARGUMENT, "line 2");
    nqueens_solver_free(own);
    return NULL;
}

static void eight_threads_call_at_once_on_128_kib_stacks(nqueens_solver *shared) {
    pthread_t threads[8];
    pthread_attr_t small;
    CHECK(!pthread_attr_init(&small) && !pthread_attr_setstacksize(&small, 128 << 10));
    FAILS(nqueens_place(shared, 99, 0), NQUEENS_INVALID_ARGUMENT, "row 99");
    for (size_t i = 0; i < LENGTH(threads); i++) CHECK(!pthread_create(&threads[i], &small, use_everything, shared));
    for (size_t i = 0; i < LENGTH(threads); i++) CHECK(!pthread_join(threads[i], NULL));
    CHECK(strstr(nqueens_last_error(), "row 99"));
    pthread_attr_destroy(&small);
}

static void a_child_carries_on_after_fork(nqueens_solver *shared) {
    nqueens_iter *iter;
    uint8_t columns[11];
    size_t solutions;
    OK(nqueens_iter_new(shared, &iter));
    OK(nqueens_iter_next(iter, columns, sizeof columns, &solutions));
    int status;
    pid_t child = fork();
    CHECK(child >= 0);
    use(shared);
    int total = 0;
    for (; solutions; total++) OK(nqueens_iter_next(iter, columns, sizeof columns, &solutions));
    CHECK(total == 2680);
    nqueens_iter_free(iter);
    CHECK(child == 0 || (waitpid(child, &status, 0) == child && status == 0));
}

int main(void) {
    nqueens_solver *shared = board(11, 3);
    eight_threads_call_at_once_on_128_kib_stacks(shared);
    a_child_carries_on_after_fork(shared);
    nqueens_solver_free(shared);
    return 0;
}
