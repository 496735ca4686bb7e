// Answers a job with one or more replies. The searches run on the package's worker, until the page aborts them.

import * as queens from "./libnqueens/worker.js";

/**
 * @typedef {import("./libnqueens/index.js").Square} Square
 * @typedef {{size: number, queens: Square[], blocked: Square[]}} Position
 * @typedef {{position: Position, action: "analyse" | "complete" | "generate" | "heat" | "step" | "read", index?: number, text?: string}} Job
 * @typedef {{status?: string, error?: string, position?: Position, hints?: boolean[][], blamed?: Square[],
 *   heat?: bigint[][], solution?: number[], index?: number}} Reply
 * @typedef {(reply: Reply) => void} Send
 */

/** So many solutions are counted at once at any size. */
const FEW = 1000n;

/** @param {bigint} count */
const counted = (count) => `${count.toLocaleString("en")} solution${count === 1n ? "" : "s"}.`;
/** @type {(send: Send, text: string) => (done: number) => void} */
const showing = (send, text) => (done) => send({ status: `${text} ${Math.floor(100 * done)}%` });

/**
 * @param {queens.Puzzle} puzzle
 * @param {Send} send
 * @param {AbortSignal} signal
 */
async function analyse(puzzle, send, signal) {
  const some = await queens.countUpTo(puzzle, FEW, { signal });
  if (some === 0n) {
    const blamed = await queens.blame(puzzle, { signal });
    const who = blamed.length > 1 ? "The red queens cannot all stay." : "The red queen cannot stay.";
    return send({ blamed, status: `No solution. ${blamed.length > 0 ? who : "No queen is to blame."}` });
  }
  const atLeast = `At least ${counted(FEW)}`;
  send({ status: some < FEW ? (puzzle.queens.length === puzzle.size ? "Solved." : counted(some)) : atLeast });
  send({ hints: await queens.hints(puzzle, { signal }) });
  if (some === FEW) send({ status: counted(await queens.count(puzzle, { signal, progress: showing(send, `${atLeast} Counting:`) })) });
}

/**
 * @param {Job} job
 * @param {Send} send
 * @param {AbortSignal} signal
 */
export async function answer({ position, action, index = 0, text = "" }, send, signal) {
  let puzzle = action === "read" ? queens.Puzzle.parse(text) : new queens.Puzzle(position.size, position);
  const seed = Math.floor(Math.random() * 2 ** 32);
  if (action === "analyse") return analyse(puzzle, send, signal);
  if (action === "heat") {
    const heat = await queens.countBySquare(puzzle, { signal, progress: showing(send, "Counting by square:") });
    return send({ heat, status: `${counted(heat[0].reduce((sum, count) => sum + count))} More of them use the darker squares.` });
  }
  if (action === "step") {
    const [solution] = await queens.solutions(puzzle, { signal, skip: index, limit: 1 });
    return send(solution ? { solution, index, status: `Solution ${index + 1} in order.` } : { error: "There is no further solution." });
  }
  if (action === "complete") {
    const solution = await queens.find(puzzle, { signal, seed });
    if (!solution) return send({ error: "This board cannot be completed." });
    solution.forEach((column, row) => puzzle.place(row, column));
  }
  if (action === "generate") puzzle = await queens.generate(puzzle, { signal, seed });
  send({ position: { size: puzzle.size, queens: puzzle.queens, blocked: puzzle.blocked } });
}
