// A puzzle, and the questions about it. The rules are all in the core.

import { big, columnsOf, flat, natural, only, pairs, rowsOf, textOf } from "./convert.js";
import { solvers } from "./load.js";
import { Pool } from "./pool.js";
import { read, repeatable } from "./stream.js";

/** @import {Solver} from "./wasm/nqueens_js.js" */

/**
 * @typedef {[row: number, column: number]} Square
 * @typedef {number[]} Solution The column of each row's queen.
 *
 * @typedef {"board" | "columns" | "pairs" | "json" | "jsonl" | "svg"} Format
 *
 * @typedef {object} Grade A graded answer. Every key is always there, and is null if it does not apply.
 * @property {null} id
 * @property {number | null} board Its number among the boards of a text, from 1.
 * @property {number | null} line
 * @property {number | null} n
 * @property {"solution" | "unsolvable" | "wrong" | "unreadable" | "repeat"} verdict
 * @property {boolean} correct Whether it is a solution, or a true claim that there is none.
 * @property {number | null} attacks The pairs of queens that share a line, if every row has a queen.
 * @property {string | null} reason
 *
 * @typedef {object} GradeOptions
 * @property {string} [after] The marker that the answer follows. By default that is a usual one, such as "Answer:".
 * @property {boolean} [oneBased] Numbers count from 1, unless the answer says otherwise.
 * @property {(done: number) => boolean | void} [progress] For the search that tests a claim of no solution.
 *
 * @typedef {{n: number, queens: Square[], blocked?: Square[]}} Entry A puzzle as plain data, as in a JSON file.
 *
 * @typedef {object} Estimate
 * @property {number} ln The natural logarithm of the count.
 * @property {number} error One standard error of `ln`. 0.01 is about 1% of the count.
 * @property {bigint | null} exact The count, if the solutions were counted.
 * @property {string} text The likes of "2.39e117 ± 1.0%".
 *
 * @typedef {"NoSolution" | "InvalidArgument" | "TooLarge" | "OutOfMemory" | "Cancelled" | "Internal" | "SeveralSolutions" | "GaveUp"} ErrorKind
 * @typedef {Error & {kind: ErrorKind, estimate?: Estimate | null}} NQueensError What the library throws.
 *
 * @typedef {Options & {soFar?: (estimate: Estimate) => void}} EstimateOptions `soFar` gets rougher estimates on the way.
 * @typedef {Omit<Options, "level"> & Recipe} PuzzlesOptions
 *
 * @typedef {object} Recipe
 * @property {number} [limit]
 * @property {"puzzles" | "solutions"} [distinct] What must differ between any two puzzles, even after rotating or reflecting.
 * @property {Level | Level[] | null} [level] The puzzles take these levels in turn.
 * @property {Iterable<Puzzle | Entry>} [exclude] These count as already made, and make "solutions" the default of `distinct`.
 * @property {"none" | "one" | "several"} [solutions] How many solutions each puzzle has.
 *
 * @typedef {object} Origin What a generated puzzle adds to its entry.
 * @property {number | string} seed From 2^53 on it is a string, which JSON keeps exact.
 * @property {Solution | null} solution
 * @property {Level} [level]
 * @property {"none" | "several"} [solutions]
 *
 * @typedef {"easy" | "medium" | "hard" | "expert"} Level
 * @typedef {{level: Level, steps: Step[]}} Explanation
 *
 * @typedef {object} Step
 * @property {"only-square" | "attacks-line" | "trial" | "search"} rule The first places a queen, and the others block the square.
 * @property {number} row
 * @property {number} column
 * @property {number | null} line The one that has one open square, or that would have none. "search" has no such line.
 * @property {boolean} lineIsColumn
 * @property {string} sentence Its only numbers are rows and columns.
 *
 * @typedef {object} Options
 * @property {boolean} [unique] Treat boards that are rotations or reflections of each other as one.
 * @property {number | bigint} [seed] Chooses among the results of `find`, `generate`, `puzzles`, `estimate` and `samples`.
 * @property {Level | null} [level] What `generate` and `puzzles` must give, for n up to 64.
 * @property {"ascending" | "descending" | "any"} [order] The order that `solutions` and `rank` use.
 * @property {number | bigint} [skip] The solutions that `solutions` passes over, by counting them.
 * @property {[index: number, shards: number]} [shard] Count only this part.
 * @property {"ring-1" | "colour-1"} [split] How shards divide a count.
 * @property {number} [memory] The most bytes for a count.
 * @property {(done: number) => boolean | void} [progress] Gets the part done, from 0 to 1. Returning true cancels the call.
 */

/**
 * @template T
 * @param {() => T} work
 * @returns {T | null} null if there is no solution.
 */
function ifSolvable(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && "kind" in error && error.kind === "NoSolution") return null;
    throw error;
  }
}

/**
 * @param {string} json
 * @returns {Step}
 */
const stepOf = (json) => JSON.parse(json.replace("line_is_column", "lineIsColumn"));

/** @type {(...fields: any[]) => Estimate} */
const estimateOf = (ln, error, exact, text) => ({ ln, error, exact, text });

/** @type {(fields: string[]) => Generated} */
const generatedOf = ([json]) => new Generated(JSON.parse(json));

/**
 * Frees the solver.
 * @param {Solver} solver
 */
function puzzleOf(solver) {
  try {
    return new Puzzle(solver.size(), { queens: pairs(solver.queens()), blocked: pairs(solver.blocked()) });
  } finally {
    solver.free();
  }
}

const OPTIONS = ["unique", "seed", "level", "order", "skip", "shard", "split", "memory", "progress"];
/** @type {Pool<Solver>} */
const pool = new Pool(16);

/**
 * What the core needs to make a puzzle again: rows and columns in turn. It is an ordinary property, since a private one
 * cannot be reached through a Proxy.
 * @param {Puzzle} puzzle
 * @returns {{size: number, queens: number[], blocked: number[], key: symbol}}
 */
const saved = (puzzle) => Reflect.get(puzzle, "_saved");

/**
 * @template T
 * @param {Puzzle} puzzle
 * @param {(solver: Solver) => T} work
 */
function inCore(puzzle, work) {
  const { size, queens, blocked, key } = saved(puzzle);
  return pool.use(key, () => new (solvers())(size, Uint32Array.from(queens), Uint32Array.from(blocked)), work);
}

/**
 * @param {Puzzle} puzzle
 * @param {"place" | "block" | "clear"} how
 * @param {number} row
 * @param {number} column
 */
function edit(puzzle, how, row, column) {
  inCore(puzzle, (solver) => solver[how](natural("row", row), natural("column", column)));
  const { queens, blocked, ...rest } = saved(puzzle);
  if (how !== "clear") (how === "place" ? queens : blocked).push(row, column);
  const lists = how === "clear" ? { queens: flat(puzzle.queens), blocked: flat(puzzle.blocked) } : { queens, blocked };
  // A new value tells a reactive Proxy of the change.
  Reflect.set(puzzle, "_saved", { ...rest, ...lists });
}

/**
 * Each search gets a solver of its own, so that its callback may edit the puzzle.
 * @template T
 * @param {Puzzle} puzzle
 * @param {Options} options
 * @param {(solver: Solver) => T} work
 */
function run(puzzle, options, work) {
  const { unique = false, seed = 0, order = "ascending", split = "ring-1", shard = [0, 1], memory = 0 } = only(OPTIONS, options);
  const part = Uint32Array.of(natural("the shard", shard[0]), natural("the number of shards", shard[1]));
  const solver = inCore(puzzle, (held) => held.configured(unique, big("seed", seed), String(order), String(split), part, natural("memory", memory)));
  try {
    return work(solver);
  } finally {
    solver.free();
  }
}

/**
 * An n by n board, with queens that must stay and squares on which none may stand.
 * A structured clone has its `size`, `queens` and `blocked`, from which `new Puzzle(clone.size, clone)` makes one again.
 */
export class Puzzle {
  /**
   * @param {number} n
   * @param {{queens?: Iterable<Square>, blocked?: Iterable<Square>}} [squares]
   */
  constructor(n, squares = {}) {
    const { queens = [], blocked = [] } = only(["size", "queens", "blocked"], squares);
    const value = { size: natural("n", n), queens: flat(queens), blocked: flat(blocked), key: Symbol() };
    Object.defineProperties(this, { ...DATA, _saved: { value, writable: true, configurable: true } });
    inCore(this, () => {});
  }

  /**
   * Reads a JSON entry, a grid, a list of columns or any other form that the `nqueens` program reads.
   * @param {string} text
   * @returns {Puzzle}
   */
  static parse(text) {
    return puzzleOf(solvers().parse(textOf(text)));
  }

  /**
   * Makes a puzzle from an entry such as `{n: 8, queens: [[0, 1]]}`. Other keys are ignored.
   * @param {{n: number, queens: unknown, blocked?: unknown}} entry
   * @returns {Puzzle}
   */
  static fromObject(entry) {
    if (typeof entry !== "object" || entry === null) throw new TypeError("the entry must be an object");
    return Puzzle.parse(JSON.stringify({ ...entry }, (_, value) => (typeof value === "bigint" ? Number(value) : value)));
  }

  /**
   * The puzzle as an entry.
   * @returns {Entry}
   */
  toObject() {
    return JSON.parse(this.write("jsonl"));
  }

  /**
   * A new puzzle: the least of this one's rotations and reflections. Equal texts of it mean the same puzzle.
   * @returns {Puzzle}
   */
  canonical() {
    return puzzleOf(inCore(this, (solver) => solver.canonical()));
  }

  /**
   * n.
   * @returns {number}
   */
  get size() {
    return saved(this).size;
  }

  /**
   * The placed queens, sorted.
   * @returns {Square[]}
   */
  get queens() {
    return pairs(inCore(this, (solver) => solver.queens()));
  }

  /**
   * The blocked squares, sorted.
   * @returns {Square[]}
   */
  get blocked() {
    return pairs(inCore(this, (solver) => solver.blocked()));
  }

  /**
   * A copy that can be edited apart.
   * @returns {Puzzle}
   */
  clone() {
    return new Puzzle(this.size, this);
  }

  /**
   * Requires a queen on a square.
   * @param {number} row
   * @param {number} column
   */
  place(row, column) {
    edit(this, "place", row, column);
  }

  /**
   * Forbids a queen on a square. Queens still attack across it.
   * @param {number} row
   * @param {number} column
   */
  block(row, column) {
    edit(this, "block", row, column);
  }

  /**
   * Takes away any queen and any block from a square.
   * @param {number} row
   * @param {number} column
   */
  clear(row, column) {
    edit(this, "clear", row, column);
  }

  /**
   * What is on a square. It may be both.
   * @param {number} row
   * @param {number} column
   * @returns {{queen: boolean, blocked: boolean}}
   */
  square(row, column) {
    const marks = inCore(this, (solver) => solver.square(natural("row", row), natural("column", column)));
    return { queen: (marks & 1) !== 0, blocked: (marks & 2) !== 0 };
  }

  /**
   * The number of solutions. At most 32 rows may lack a queen, and n may be up to 2,000.
   * @param {Options} [options]
   * @returns {bigint}
   */
  count(options = {}) {
    return run(this, options, (solver) => solver.count(options.progress));
  }

  /**
   * The lesser of the count and `most`, at any size.
   * @param {number | bigint} most
   * @param {Options} [options]
   * @returns {bigint}
   */
  countUpTo(most, options = {}) {
    return run(this, options, (solver) => solver.count_up_to(big("most", most), options.progress));
  }

  /**
   * By row and column, the solutions with a queen there.
   * @param {Options} [options]
   * @returns {bigint[][]}
   */
  countBySquare(options = {}) {
    return rowsOf([...run(this, options, (solver) => solver.count_by_square(options.progress))], this.size);
  }

  /**
   * The solutions of the puzzle as it is now, in bounded memory. At most 32 rows may lack a queen, and n may be up to 256.
   * @param {Options} [options]
   * @returns {Generator<Solution, void>}
   */
  solutions(options = {}) {
    const [puzzle, settings] = [this.clone(), { ...options }];
    return read(() => run(puzzle, settings, (solver) => solver.stream()), this.size, settings);
  }

  /**
   * One solution, or null if it is proved that there is none.
   * @param {Options} [options]
   * @returns {Solution | null}
   */
  find(options = {}) {
    return ifSolvable(() => [...run(this, options, (solver) => solver.find(options.progress))]);
  }

  /**
   * Estimates the count, for n up to 2,000. It gives null if it is proved that there is no solution.
   * If `progress` cancels the call or throws an Error, that Error has the last estimate, or null, as its `estimate`.
   * @param {number} [goal] It runs until the standard error is at most this.
   * @param {EstimateOptions} [options]
   * @returns {Estimate | null}
   */
  estimate(goal = 0.01, options = {}) {
    if (typeof goal !== "number") throw new TypeError(`the goal is a ${typeof goal}, but must be a number`);
    const { soFar, ...rest } = only([...OPTIONS, "soFar"], options);
    /** @type {Estimate[]} */
    const rough = [];
    let shown = 0;
    const keep = (/** @type {any[]} */ ...fields) => rough.push(estimateOf(...fields));
    const report = (/** @type {number} */ done) => {
      if (shown < rough.length) soFar?.(rough[(shown = rough.length) - 1]);
      return rest.progress?.(done);
    };
    try {
      return ifSolvable(() => estimateOf(...run(this, rest, (solver) => solver.estimate(goal, keep, report))));
    } catch (error) {
      if (error instanceof Error) Reflect.set(error, "estimate", rough.at(-1) ?? null);
      throw error;
    }
  }

  /**
   * An endless stream of random solutions, all equally likely, for n up to 2,000. With no solution it is empty.
   * @param {Options} [options]
   * @returns {Generator<Solution, void>}
   */
  samples(options = {}) {
    const [puzzle, settings] = [this.clone(), { ...options }];
    const start = () => run(puzzle, settings, (solver) => solver.draws());
    return repeatable(start, (draws) => ifSolvable(() => [...draws.draw(settings.progress)]) ?? [], (columns) => columns);
  }

  /**
   * The first so many of `samples`, as an array.
   * @param {number} [boards]
   * @param {Options} [options]
   * @returns {Solution[]}
   */
  sample(boards = 1, options = {}) {
    const columns = ifSolvable(() => run(this, options, (solver) => solver.sample(natural("boards", boards), options.progress)));
    return rowsOf([...(columns ?? [])], this.size);
  }

  /**
   * By row and column, whether some solution has a queen there. With no solution all are false.
   * @param {Options} [options]
   * @returns {boolean[][]}
   */
  hints(options = {}) {
    const possible = ifSolvable(() => run(this, options, (solver) => solver.hints(options.progress)));
    return rowsOf(Array.from(possible ?? new Uint8Array(this.size ** 2), Boolean), this.size);
  }

  /**
   * For a puzzle with no solution, placed queens that cannot all stay, although any fewer of them could.
   * @param {Options} [options]
   * @returns {Square[]}
   */
  blame(options = {}) {
    return pairs(run(this, options, (solver) => solver.blame(options.progress)));
  }

  /**
   * A new puzzle: this one with queens added, by the seed, until exactly one solution is left.
   * Small boards lack some levels. That is an Error of the kind "GaveUp".
   * @param {Options} [options]
   * @returns {Generated}
   */
  generate(options = {}) {
    return generatedOf([run(this, options, (solver) => solver.generate(options.level?.toString(), options.progress))]);
  }

  /**
   * Different puzzles, made from this one with the seeds `seed`, `seed + 1` and so on. This puzzle is unchanged.
   * No puzzle is a rotation or reflection of another. With `distinct: "solutions"`, the same holds for their solutions.
   * It ends after `limit` puzzles, or earlier if a long search gives nothing new.
   * @param {PuzzlesOptions} [options]
   * @returns {Generator<Generated, void>}
   */
  puzzles(options = {}) {
    const { limit, distinct, level, exclude = [], solutions = "one", ...settings } = only([...OPTIONS, "limit", "distinct", "exclude", "solutions"], options);
    const puzzle = this.clone();
    const levels = [level ?? []].flat().map(String);
    const excluded = Array.from(exclude, (made) => (made instanceof Puzzle ? made.clone() : Puzzle.fromObject(made)));
    const start = () => {
      const stream = run(puzzle, settings, (solver) => solver.puzzles(distinct === undefined ? undefined : String(distinct), levels, String(solutions)));
      try {
        for (const made of excluded) run(made, {}, (solver) => stream.exclude(solver, settings.progress));
      } catch (error) {
        stream.free();
        throw error;
      }
      return stream;
    };
    const most = limit === undefined ? Infinity : natural("limit", limit);
    return repeatable(start, (stream) => stream.make(settings.progress), generatedOf, most);
  }

  /**
   * Grades a reply as `nqueens grade` does. A wrong or unreadable reply is a verdict, and no Error.
   * @param {string | Iterable<number> | Iterable<string> | null} reply A text, or a board's columns or rows.
   * @param {GradeOptions} [options]
   * @returns {Grade}
   */
  grade(reply, options = {}) {
    const { after, oneBased = false, progress } = only(["after", "oneBased", "progress"], options);
    if (typeof reply === "object" && reply?.[Symbol.iterator]) return this.grade(JSON.stringify([...reply]), { oneBased });
    const marker = after === undefined ? after : textOf(after);
    return JSON.parse(run(this, {}, (solver) => solver.grade_reply(textOf(reply ?? ""), marker, oneBased, progress)));
  }

  /**
   * How hard it is, for n up to 64. Without exactly one solution, it throws an Error of the kind
   * "NoSolution" or "SeveralSolutions".
   * @param {Options} [options]
   * @returns {Level}
   */
  level(options = {}) {
    return /** @type {Level} */ (run(this, options, (solver) => solver.level(options.progress)));
  }

  /**
   * A step by the lowest rule that applies, for n up to 64; or null if the puzzle is solved. A position with no solution
   * throws "NoSolution". If each open square is in some solution, it throws "SeveralSolutions".
   * @param {Options} [options]
   * @returns {Step | null}
   */
  nextStep(options = {}) {
    const step = run(this, options, (solver) => solver.next_step(options.progress));
    return step ? stepOf(step) : null;
  }

  /**
   * For the square of a "trial" step: the moves that a queen there would force, up to a line with no open square.
   * @param {number} row
   * @param {number} column
   * @returns {Step[]}
   */
  forcedMoves(row, column) {
    return inCore(this, (solver) => solver.forced_moves(natural("row", row), natural("column", column))).map(stepOf);
  }

  /**
   * Every step to the solution, and the level. It throws what `level` does.
   * @param {Options} [options]
   * @returns {Explanation}
   */
  explain(options = {}) {
    const [level, ...steps] = run(this, options, (solver) => solver.explain(options.progress));
    return { level: /** @type {Level} */ (level), steps: steps.map(stepOf) };
  }

  /**
   * The position of a solution, from 0, in sorted order.
   * @param {Iterable<number>} columns
   * @param {Options} [options]
   * @returns {bigint}
   */
  rank(columns, options = {}) {
    return run(this, options, (solver) => solver.rank(columnsOf(columns), options.progress));
  }

  /**
   * Throws an Error that names the squares, unless these columns solve the puzzle.
   * @param {Iterable<number>} columns
   */
  check(columns) {
    inCore(this, (solver) => solver.check(columnsOf(columns)));
  }

  /**
   * The puzzle, or one of its solutions, as the program prints it.
   * @param {Format} [format]
   * @param {Iterable<number>} [columns]
   * @returns {string}
   */
  write(format = "board", columns) {
    return inCore(this, (solver) => solver.write(String(format), columns && columnsOf(columns)));
  }

  /**
   * In JSON it is one string, which `parse` reads with or without its quotes. For an entry, use `toObject`.
   * @returns {string}
   */
  toJSON() {
    return this.toString();
  }

  /**
   * A puzzle file, which `parse` reads back.
   * @returns {string}
   */
  toString() {
    return inCore(this, (solver) => solver.text());
  }
}

/**
 * @param {object} generated
 * @returns {Origin}
 */
const originOf = (generated) => Reflect.get(generated, "_made");

/** A puzzle from `generate` or `puzzles`. Its `seed` and its `solution` are those of the puzzle as it was made. */
export class Generated extends Puzzle {
  /** @param {Entry & Origin} entry */
  constructor({ n, queens, blocked, seed, solution, level, solutions }) {
    super(n, { queens, blocked });
    // They are not enumerable, so that this is taken wherever a plain puzzle is.
    Object.defineProperties(this, { _made: { value: { seed, solution, ...(level && { level }), ...(solutions && { solutions }) }, configurable: true } });
  }

  /**
   * The seed that gives this puzzle. It is a bigint only past 2^53.
   * @returns {number | bigint}
   */
  get seed() {
    const { seed } = originOf(this);
    return typeof seed === "string" ? BigInt(seed) : seed;
  }

  /** @returns {Solution | null} null if it was made to have none. */
  get solution() {
    return originOf(this).solution?.slice() ?? null;
  }

  /**
   * What `nqueens generate --format jsonl` prints: the entry, with `seed`, `solution` and, up to n = 64, `level`.
   * @returns {Entry & Origin}
   */
  toObject() {
    return { ...super.toObject(), ...originOf(this), solution: this.solution };
  }
}

/** The getters again, as each puzzle's own, which is what a structured clone copies. */
const DATA = Object.fromEntries(
  ["size", "queens", "blocked"].map((name) => [name, { ...Object.getOwnPropertyDescriptor(Puzzle.prototype, name), enumerable: true }]),
);

/**
 * Grades each board in a text, or the `last` alone, as `nqueens check --report` does.
 * Text that cannot be read throws an Error. The method `grade` of a puzzle gives a verdict for that too.
 * @param {string} text
 * @param {Puzzle | null} [puzzle] Without one, any solution will do.
 * @param {boolean} [last]
 * @returns {Grade[]}
 */
export function grade(text, puzzle = null, last = false) {
  if (typeof last !== "boolean") throw new TypeError("last must be true or false");
  return inCore(puzzle ?? new Puzzle(1), (solver) => solver.grade(textOf(text), puzzle !== null, last)).map((line) => JSON.parse(line));
}

/**
 * Every board as an array of rows, in ascending order: n = 4 starts with ".Q..".
 * C's solveNQueens has the reverse order. For that, pass `{order: "descending"}`.
 * @param {number} n
 * @param {Options | number} [options] A number is ignored, so that `sizes.map(solveNQueens)` works.
 * @returns {string[][]}
 */
export function solveNQueens(n, options = {}) {
  const solutions = new Puzzle(n).solutions(typeof options === "object" ? options : {});
  const rows = Array.from({ length: n }, (_, column) => "Q".padStart(column + 1, ".").padEnd(n, "."));
  return Array.from(solutions, (columns) => columns.map((column) => rows[column]));
}

/**
 * The number of solutions of an empty board, for n up to 32.
 * @param {number} n
 * @param {Options} [options]
 * @returns {bigint}
 */
export function count(n, options = {}) {
  return new Puzzle(n).count(options);
}

/**
 * Different puzzles on an empty board of this size, or from this puzzle. See the method `puzzles`.
 * @param {Puzzle | number} board
 * @param {PuzzlesOptions} [options]
 * @returns {Generator<Generated, void>}
 */
export function puzzles(board, options = {}) {
  return (typeof board === "object" ? board : new Puzzle(board)).puzzles(options);
}
