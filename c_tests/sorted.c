/* From n = 16 the legacy call takes extra memory to list by symmetry. With that memory or without, it must give every
 * board in descending order. This program's realloc stands in for the C library's. */
#define _GNU_SOURCE
#include "check.h"
#include <dlfcn.h>

static int must_refuse, refusals;

/* Only the lists that are sorted reach this size early in the call. */
void *realloc(void *old, size_t size) {
    static void *(*next)(void *, size_t);
    if (!next) *(void **)&next = dlsym(RTLD_NEXT, "realloc");
    if (must_refuse && !refusals && size == 1 << 19) return refusals++, NULL;
    return next(old, size);
}

int main(void) {
    enum { N = 16 };
    for (must_refuse = 0; must_refuse <= 1; must_refuse++) {
        int size;
        const char *const *const *boards = solveNQueensCompact(N, &size);
        CHECK(boards && size == 14772512 && refusals == must_refuse);
        for (int i = 1; i < size; i++) {
            int row = 0;
            while (row < N - 1 && boards[i - 1][row] == boards[i][row]) row++;
            CHECK(strchr(boards[i - 1][row], 'Q') - boards[i - 1][row] > strchr(boards[i][row], 'Q') - boards[i][row]);
        }
        freeNQueensCompact(boards);
    }
    return 0;
}
