/* The legacy call under a limit on the address space. */
#include "check.h"
#include <errno.h>
#include <sys/resource.h>

int main(void) {
    const struct rlimit limit = {100 << 20, 100 << 20};
    CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
    for (int n = 14; n <= 18; n++) {
        int size = -1;
        errno = 0;
        CHECK(!solveNQueens(n, &size) && errno == ENOMEM && size == 0);
        errno = 0;
        const char *const *const *compact = solveNQueensCompact(n, &size);
        CHECK(n == 14 ? compact && size == published(n) : !compact && errno == ENOMEM && size == 0);
        CHECK(!compact || !strcmp(compact[size - 1][0], "Q............."));
        freeNQueensCompact(compact);
    }
    legacy_call_works(10);

    /* n = 13 needs 40 MB. It fails cleanly while too much is held, and fits into the holes of a heap. */
    enum { BLOCKS = 70000 };
    static void *blocks[BLOCKS];
    int size = -1;
    for (int i = 0; i < BLOCKS; i++) CHECK((blocks[i] = malloc(1000)));
    CHECK(!solveNQueens(13, &size) && errno == ENOMEM && size == 0);
    for (int i = 0; i < BLOCKS; i++)
        if (i % 4) free(blocks[i]);
    legacy_call_works(13);
    for (int i = 0; i < BLOCKS; i += 4) free(blocks[i]);

    /* Two results of 40 MB fit, and so does a third in the place of a freed one. */
    char ***held = solveNQueens(13, &size);
    CHECK(held);
    for (int call = 0; call < 3; call++) legacy_call_works(13);
    freeNQueens(held);
    return 0;
}
