// npm install && node queens.js [N]
import koffi from "koffi";

const lib = koffi.load("libnqueens.so.0");
// The result stays a bare pointer, because it must go back to freeNQueens.
const solveNQueens = lib.func("void *solveNQueens(int n, _Out_ int *size)");
const freeNQueens = lib.func("void freeNQueens(void *boards)");
const lastError = lib.func("const char *nqueens_last_error()");
const solverNew = lib.func("int nqueens_solver_new(int n, _Out_ void **solver)");
const solverFree = lib.func("void nqueens_solver_free(void *solver)");
const setTimeLimit = lib.func("int nqueens_set_timeout(void *solver, double seconds)");
const countAll = lib.func("int nqueens_count(void *solver, uint64_t *count)");
const iterNew = lib.func("int nqueens_iter_new(void *solver, _Out_ void **iter)");
const iterNext = lib.func("int nqueens_iter_next(void *iter, uint8_t *columns, size_t length, _Out_ size_t *solutions)");
const iterFree = lib.func("void nqueens_iter_free(void *iter)");

function check(status) {
  if (status !== 0) throw new Error(lastError());
}

function boards(n) {
  const size = [0];
  const result = solveNQueens(n, size);
  if (!result) throw new Error(`solveNQueens failed with errno ${koffi.errno()}`);
  try {
    return size[0] === 0 ? [] : koffi.decode(result, "void *", size[0]).map((rows) => koffi.decode(rows, "const char *", n));
  } finally {
    freeNQueens(result);
  }
}

function withSolver(n, use) {
  const solver = [null];
  check(solverNew(n, solver));
  try {
    return use(solver[0]);
  } finally {
    solverFree(solver[0]);
  }
}

// Returns a BigInt, as a count may pass 2^53.
function count(n, seconds) {
  return withSolver(n, (solver) => {
    const total = new BigUint64Array(1);
    check(setTimeLimit(solver, seconds));
    check(countAll(solver, total));
    return total[0];
  });
}

function* solutions(n) {
  const iter = [null];
  withSolver(n, (solver) => check(iterNew(solver, iter)));
  try {
    const batch = new Uint8Array(1024 * n);
    for (const got = [1]; got[0] > 0; ) {
      check(iterNext(iter[0], batch, batch.length, got));
      for (let i = 0; i < got[0]; i++) yield batch.slice(i * n, (i + 1) * n);
    }
  } finally {
    iterFree(iter[0]);
  }
}

const n = Number(process.argv[2] ?? 12);
for (const board of boards(4)) console.log(board.join(" "));
console.log(`counted ${count(n, 2)}`);
let [streamed, inCorner] = [0, 0];
for (const columns of solutions(n)) {
  streamed++;
  if (columns[0] === 0) inCorner++;
}
console.log(`streamed ${streamed}, ${inCorner} from the corner`);
