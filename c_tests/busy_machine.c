/* The legacy call on a machine with little memory left. This program's open64 stands in for the C library's, and gives a
 * /proc/meminfo in which the process's own pages are in use. With an argument, the allocator is jemalloc. */
#define _GNU_SOURCE
#include "check.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MB = 1000 * 1000 };

/* What the other processes leave. n = 14 takes 214 MB with glibc and 131 MB with jemalloc, or 52 MB in the compact form. */
static long left;

static long resident(void) {
    char text[100] = "";
    const int file = openat(AT_FDCWD, "/proc/self/statm", O_RDONLY);
    CHECK(read(file, text, sizeof text - 1) > 0 && close(file) == 0);
    return atol(strchr(text, ' ')) * getpagesize();
}

int open64(const char *path, int flags, ...) {
    if (strcmp(path, "/proc/meminfo")) return openat(AT_FDCWD, path, flags);
    char text[100];
    const long available = left > resident() ? left - resident() : 0;
    const int length = snprintf(text, sizeof text, "MemTotal: 999999999 kB\nMemFree: 0 kB\nMemAvailable: %ld kB\n", available / 1024);
    int ends[2];
    CHECK(pipe(ends) == 0 && write(ends[1], text, (size_t)length) == length && close(ends[1]) == 0);
    return ends[0];
}

static long peak(void) {
    struct rusage usage;
    CHECK(getrusage(RUSAGE_SELF, &usage) == 0);
    return usage.ru_maxrss * 1024;
}

static void is_refused_before_any_work(int n) {
    const long before = peak();
    int size = -1;
    CHECK(!solveNQueens(n, &size) && errno == ENOMEM && size == 0 && peak() < before + 10 * MB);
}

int main(int argc, char **argv) {
    (void)argv;
    int size;
    left = 40 * MB;
    for (int n = 14; n <= 18; n++) is_refused_before_any_work(n);
    CHECK(!solveNQueensCompact(14, &size) && errno == ENOMEM);

    left = 170 * MB;
    if (argc > 1) legacy_call_works(14);
    else is_refused_before_any_work(14);

    /* The allocator keeps the pages of a freed result, and the next call can use them. */
    left = 250 * MB;
    for (int call = 0; call < 3; call++) legacy_call_works(14);

    /* Those of a result that is still held are taken. */
    char ***held = solveNQueens(14, &size);
    CHECK(held);
    is_refused_before_any_work(14);
    freeNQueens(held);
    return 0;
}
