/* Valid as C89 to C11 and as C++98 to C++20. Linking it shows that the names are not mangled. */
#define NQUEENS_LEETCODE
#include <nqueens.h>
#include <nqueens.h>
#include <stdlib.h>

#if NQUEENS_VERSION_MAJOR + NQUEENS_VERSION_MINOR + NQUEENS_VERSION_PATCH == 0
#error "the version macros are missing"
#endif

/* Compiled programs and other languages' bindings hold these numbers. */
#if NQUEENS_OK != 0 || NQUEENS_NO_SOLUTION != 1 || NQUEENS_INVALID_ARGUMENT != 2 || NQUEENS_TOO_LARGE != 3 || \
    NQUEENS_OUT_OF_MEMORY != 4 || NQUEENS_CANCELLED != 5 || NQUEENS_INTERNAL_ERROR != 6 ||                    \
    NQUEENS_SEVERAL_SOLUTIONS != 7 || NQUEENS_SOLVED != 8 || NQUEENS_ONLY_SQUARE != 1 ||                      \
    NQUEENS_ATTACKS_LINE != 2 || NQUEENS_TRIAL != 3 || NQUEENS_SEARCH != 4 || NQUEENS_ANY_LEVEL != 0 ||       \
    NQUEENS_EASY != 1 || NQUEENS_MEDIUM != 2 || NQUEENS_HARD != 3 || NQUEENS_EXPERT != 4 ||                   \
    NQUEENS_ASCENDING != 0 || NQUEENS_DESCENDING != 1 || NQUEENS_ANY_ORDER != 2 ||                           \
    NQUEENS_SOLUTION != 0 || NQUEENS_WRONG != 1 || NQUEENS_UNREADABLE != 2 || NQUEENS_TIMED_OUT != 9 || \
    NQUEENS_GAVE_UP != 10
#error "a constant has changed"
#endif

int main(void) {
    int size, *sizes;
    char ***boards = solveNQueens(4, &size, &sizes);
    int is_right = size == 2 && sizes[1] == 4 && boards[0][0][1] == 'Q';
    free(sizes);
    freeNQueens(boards);
    return !is_right;
}
