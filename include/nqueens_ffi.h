/* nqueens.h for parsers with no preprocessor. It is generated; see there for each call. */
enum { NQUEENS_MAX_LEGACY_N = 18 };
char ***solveNQueens(int n, int *returnSize);
void freeNQueens(char ***boards);
char ***solveNQueensLeetCode(int n, int *returnSize, int **returnColumnSizes);
const char *const *const *solveNQueensCompact(int n, int *returnSize);
void freeNQueensCompact(const char *const *const *boards);
typedef int nqueens_status;
enum { NQUEENS_OK = 0 };
enum { NQUEENS_NO_SOLUTION = 1 };
enum { NQUEENS_INVALID_ARGUMENT = 2 };
enum { NQUEENS_TOO_LARGE = 3 };
enum { NQUEENS_OUT_OF_MEMORY = 4 };
enum { NQUEENS_CANCELLED = 5 };
enum { NQUEENS_INTERNAL_ERROR = 6 };
enum { NQUEENS_SEVERAL_SOLUTIONS = 7 };
enum { NQUEENS_SOLVED = 8 };
enum { NQUEENS_TIMED_OUT = 9 };
enum { NQUEENS_GAVE_UP = 10 };
const char *nqueens_last_error(void);
const char *nqueens_status_text(nqueens_status status);
enum { NQUEENS_MAX_N = 100000000 };
enum { NQUEENS_MAX_COUNT_N = 32 };
enum { NQUEENS_MAX_WIDE_COUNT_N = 2000 };
enum { NQUEENS_MAX_WIDE_LIST_N = 256 };
enum { NQUEENS_MAX_STEPS_N = 64 };
enum { NQUEENS_MAX_ESTIMATE_N = 2000 };
enum { NQUEENS_MAX_GRID_N = 10000 };
enum { NQUEENS_MAX_SVG_N = 2000 };
enum { NQUEENS_QUEEN = 1 };
enum { NQUEENS_BLOCKED = 2 };
typedef struct nqueens_solver nqueens_solver;
nqueens_status nqueens_solver_new(int n, struct nqueens_solver **solver);
nqueens_status nqueens_solver_parse(const char *text,
                                    size_t length,
                                    struct nqueens_solver **solver);
nqueens_status nqueens_solver_clone(const struct nqueens_solver *solver,
                                    struct nqueens_solver **copy);
void nqueens_solver_free(struct nqueens_solver *solver);
int nqueens_size(const struct nqueens_solver *solver);
nqueens_status nqueens_place(struct nqueens_solver *solver, int row, int column);
nqueens_status nqueens_block(struct nqueens_solver *solver, int row, int column);
nqueens_status nqueens_clear(struct nqueens_solver *solver, int row, int column);
nqueens_status nqueens_square(const struct nqueens_solver *solver, int row, int column, int *marks);
nqueens_status nqueens_count(const nqueens_solver *solver, uint64_t *count);
nqueens_status nqueens_find(const nqueens_solver *solver, int *columns, size_t length);
nqueens_status nqueens_check(const nqueens_solver *solver, const int *columns, size_t length);
typedef struct nqueens_iter nqueens_iter;
nqueens_status nqueens_iter_new(const nqueens_solver *solver, struct nqueens_iter **iter);
nqueens_status nqueens_iter_next(struct nqueens_iter *iter,
                                 uint8_t *columns,
                                 size_t length,
                                 size_t *solutions);
nqueens_status nqueens_iter_skip(struct nqueens_iter *iter, uint64_t solutions);
void nqueens_iter_free(struct nqueens_iter *iter);
enum { NQUEENS_ASCENDING = 0 };
enum { NQUEENS_DESCENDING = 1 };
enum { NQUEENS_ANY_ORDER = 2 };
nqueens_status nqueens_set_threads(nqueens_solver *solver, int threads);
nqueens_status nqueens_set_order(nqueens_solver *solver, int order);
nqueens_status nqueens_set_unique(nqueens_solver *solver, int unique);
nqueens_status nqueens_set_seed(nqueens_solver *solver, uint64_t seed);
nqueens_status nqueens_set_shard(nqueens_solver *solver, uint32_t index, uint32_t shards);
nqueens_status nqueens_set_split(nqueens_solver *solver, const char *name);
nqueens_status nqueens_set_memory(nqueens_solver *solver, size_t bytes_per_thread);
nqueens_status nqueens_set_timeout(nqueens_solver *solver, double seconds);
nqueens_status nqueens_set_progress(nqueens_solver *solver,
                                    int (*report)(double done, void *data),
                                    void *data);
nqueens_status nqueens_squares(const nqueens_solver *solver,
                               int mark,
                               int *squares,
                               size_t length,
                               size_t *count);
nqueens_status nqueens_write(const nqueens_solver *solver,
                             const int *columns,
                             size_t length,
                             const char *format,
                             char *text,
                             size_t capacity,
                             size_t *needed);
nqueens_status nqueens_count_up_to(const nqueens_solver *solver,
                                   uint64_t most,
                                   uint64_t *count);
nqueens_status nqueens_hints(const nqueens_solver *solver, uint8_t *possible, size_t length);
nqueens_status nqueens_blame(const nqueens_solver *solver,
                             int *squares,
                             size_t length,
                             size_t *queens);
nqueens_status nqueens_generate(nqueens_solver *solver);
nqueens_status nqueens_count_by_square(const nqueens_solver *solver,
                                       uint64_t *counts,
                                       size_t length);
nqueens_status nqueens_rank(const nqueens_solver *solver,
                            const int *columns,
                            size_t length,
                            uint64_t *index);
enum { NQUEENS_ONLY_SQUARE = 1 };
enum { NQUEENS_ATTACKS_LINE = 2 };
enum { NQUEENS_TRIAL = 3 };
enum { NQUEENS_SEARCH = 4 };
enum { NQUEENS_ANY_LEVEL = 0 };
enum { NQUEENS_EASY = 1 };
enum { NQUEENS_MEDIUM = 2 };
enum { NQUEENS_HARD = 3 };
enum { NQUEENS_EXPERT = 4 };
enum { NQUEENS_STEP_TEXT_SIZE = 130 };
typedef struct nqueens_step {
  int rule;
  int row;
  int column;
  int line;
  int line_is_column;
} nqueens_step;
nqueens_status nqueens_next_step(const nqueens_solver *solver, struct nqueens_step *step);
nqueens_status nqueens_step_text(const struct nqueens_step *step,
                                 char *text,
                                 size_t capacity,
                                 size_t *needed);
nqueens_status nqueens_level(const nqueens_solver *solver, int *level);
nqueens_status nqueens_set_level(nqueens_solver *solver,
                                 int level);
enum { NQUEENS_SOLUTION = 0 };
enum { NQUEENS_WRONG = 1 };
enum { NQUEENS_UNREADABLE = 2 };
enum { NQUEENS_UNSOLVABLE = 3 };
nqueens_status nqueens_canonical(nqueens_solver *solver);
nqueens_status nqueens_grade(const nqueens_solver *solver,
                             const char *text,
                             size_t length,
                             const char *after,
                             int *verdict);
nqueens_status nqueens_estimate(const nqueens_solver *solver,
                                double goal,
                                double *ln_count,
                                double *error);
nqueens_status nqueens_sample(const nqueens_solver *solver, int *columns, size_t length);
const char *nqueens_version(void);
const char *nqueens_backend(void);
enum { NQUEENS_VERSION_MAJOR = 0 };
enum { NQUEENS_VERSION_MINOR = 5 };
enum { NQUEENS_VERSION_PATCH = 0 };
