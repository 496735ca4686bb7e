/* A caller of the legacy function as its owner left it, valid as C89 and as C++98. It has its own prototype and its own
 * frees, and it prints every board for n = 1 to 12. It fails if its maths is no longer that of the C library. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

char ***solveNQueens(int n, int *returnSize);

#if defined(__cplusplus) && __cplusplus >= 201103L
#error "something has raised this program's C++ standard"
#endif

static int maths_sets_errno(void) {
    volatile double minus_one = -1, zero = 0, result;
    int by_sqrt;
    errno = 0;
    result = sqrt(minus_one);
    by_sqrt = errno;
    errno = 0;
    result = fmod(minus_one, zero);
    return result != result && by_sqrt == EDOM && errno == EDOM;
}

int main(void) {
    int n, size, i, row;
    for (n = 1; n <= 12; n++) {
        char ***boards = solveNQueens(n, &size);
        printf("n = %d: %d\n", n, size);
        for (i = 0; i < size; i++) {
            for (row = 0; row < n; row++) {
                printf("%.*s\n", n, boards[i][row]);
                free(boards[i][row]);
            }
            free(boards[i]);
        }
        free(boards);
    }
    return !maths_sets_errno();
}
