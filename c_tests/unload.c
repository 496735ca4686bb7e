/* Loads, uses and unloads the library over a thousand times. It is not linked against it. */
#define LAST_ERROR "unknown"
#include "check.h"
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#define IMPORT(name) __typeof__(name) *name; CHECK((*(void **)&name = dlsym(library, #name)))

static void *use(void *library) {
    IMPORT(nqueens_solver_new);
    IMPORT(nqueens_set_threads);
    IMPORT(nqueens_count);
    IMPORT(nqueens_last_error);
    IMPORT(nqueens_solver_free);
    nqueens_solver *solver;
    uint64_t count;
    OK(nqueens_solver_new(11, &solver));
    OK(nqueens_set_threads(solver, 2));
    OK(nqueens_count(solver, &count));
    CHECK(count == 2680);
    FAILS(nqueens_count(solver, NULL), NQUEENS_INVALID_ARGUMENT, "NULL");
    nqueens_solver_free(solver);
    return NULL;
}

static void load_use_and_unload(int rounds, int on_a_passing_thread) {
    while (rounds--) {
        pthread_t thread;
        void *library = dlopen("libnqueens.so.0", RTLD_NOW);
        CHECK(library);
        CHECK(on_a_passing_thread ? !pthread_create(&thread, NULL, use, library) && !pthread_join(thread, NULL) : !use(library));
        CHECK(dlclose(library) == 0 && !dlopen("libnqueens.so.0", RTLD_NOW | RTLD_NOLOAD));
    }
}

static long resident_bytes(void) {
    long pages;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return pages * sysconf(_SC_PAGESIZE);
}

int main(int argc, char **argv) {
    load_use_and_unload(20, 1);
    /* A leak checker holds on to freed memory and finds leaks itself, so it asks for a short run. */
    if (argc > 1 && !strcmp(argv[1], "short")) return 0;
    const long before = resident_bytes();
    /* A thread-local key leaked in each round would use up the process's 1,024. */
    load_use_and_unload(1100, 1);
    load_use_and_unload(1000, 0);
    CHECK(resident_bytes() - before < 2 << 20);
    return 0;
}
