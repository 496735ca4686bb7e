// The installed package, against the answers of the program that NQUEENS names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { getEventListeners } from "node:events";
import test from "node:test";
import { Puzzle, count, grade, puzzles, solveNQueens, version } from "libnqueens";
import * as worker from "libnqueens/worker";
import { computed, reactive } from "vue";

const program = (words, puzzle = "") => execFileSync(process.env.NQUEENS, words.split(" "), { input: `${puzzle}`, maxBuffer: 1e8 }).toString();
const numbers = (text, read = Number) => text.trim().split("\n").map((line) => line.split(" ").map(read));

test("plain boards", () => {
  for (let n = 1; n <= 12; n++) assert.deepEqual(solveNQueens(n), JSON.parse(program(`solve ${n} --format json`)));
  for (let n = 1; n <= 17; n++) assert.equal(count(n), BigInt(program(`count ${n}`)));
  assert.equal(count(10, { unique: true }), 92n);
  const record = JSON.parse(program("count 20 --split colour-1 --shard 900/1000"));
  assert.equal(count(20, { split: "colour-1", shard: [900, 1000] }), BigInt(record.count));
});

test("every question", () => {
  const puzzle = new Puzzle(10, { queens: [[0, 1]], blocked: [[2, 2]] });
  const listed = numbers(program("solve - --format columns", puzzle));
  assert.deepEqual([...puzzle.solutions()], listed);
  assert.deepEqual([...puzzle.solutions({ order: "descending", skip: 3 })], listed.toReversed().slice(3));
  assert.deepEqual([puzzle.rank(listed[9]), puzzle.countUpTo(9)], [9n, 9n]);
  puzzle.check(puzzle.find({ seed: 4n }));
  const heat = numbers(program("count - --by-square", puzzle), BigInt);
  assert.deepEqual(puzzle.countBySquare(), heat);
  assert.deepEqual(puzzle.hints(), heat.map((row) => row.map(Boolean)));
  assert.equal(program("count -", puzzle.generate({ seed: 2 })), "1\n");
  assert.deepEqual(Puzzle.parse(`${puzzle}`).blocked, [[2, 2]]);
  assert.match(puzzle.write("svg", listed[0]), /^<svg/);
  puzzle.place(1, 0);
  assert.deepEqual([puzzle.find(), puzzle.blame()], [null, [[0, 1], [1, 0]]]);
  puzzle.clear(1, 0);
  assert.deepEqual(puzzle.square(1, 0), { queen: false, blocked: false });
});

test("errors name their cause, and nothing is rounded", () => {
  for (const bad of [8.5, NaN, "8", -1, 2 ** 32 + 8, null]) {
    for (const call of [count, solveNQueens, (row) => new Puzzle(9).place(row, 0)]) assert.throws(() => call(bad), /must be/);
  }
  assert.throws(() => count(33), { kind: "TooLarge" });
  assert.throws(() => new Puzzle(8).countUpTo(1.5), RangeError);
  assert.throws(() => new Puzzle(8).block(8, 0), /off the board/);
  assert.throws(() => Puzzle.parse("..\n."), /line 2/);
  assert.throws(() => count(24, { progress: () => true }), { kind: "Cancelled" });
  assert.throws(() => count(24, { progress: () => assert.fail("mine") }), /mine/);
  assert.equal(count(8), 92n);
});

test("a seed gives the board that the program gives, on 32 bits as on 64", () => {
  const shaped = new Puzzle(48, { blocked: Array.from({ length: 400 }, (_, index) => [14 + Math.floor(index / 20), 14 + (index % 20)]) });
  for (const puzzle of [8, 12, 20, 30, 50, 64, 70].map((n) => new Puzzle(n)).concat(shaped)) {
    for (const seed of [0n, 1n, 2n ** 63n + 5n]) {
      assert.equal(puzzle.write("columns", puzzle.find({ seed })), program(`find - --format columns --seed ${seed}`, puzzle));
      if (puzzle.size <= 30) assert.equal(puzzle.generate({ seed }).write(), program(`generate - --seed ${seed}`, puzzle));
    }
  }
  for (const n of [150, 100_000]) assert.deepEqual([new Puzzle(n, { queens: [[3, 4]] }).find()], numbers(program(`find ${n} --place 3,4 --format columns`)));
});

test("a thousand dropped streams do no harm, and those that are kept stay right", () => {
  const settings = [{}, { order: "descending", skip: 7 }, { order: "any" }, { unique: true }];
  const kept = settings.map((options) => new Puzzle(13).solutions(options)).map((stream) => [stream, Array.from({ length: 5000 }, () => stream.next().value)]);
  for (let dropped = 0; dropped < 1000; dropped++) new Puzzle(16).solutions().next();
  assert.ok(process.memoryUsage().rss < 1e9);
  kept.forEach(([stream, first], index) => assert.deepEqual([...first, ...stream], [...new Puzzle(13).solutions(settings[index])]));
});

test("a stream resumes after its callback throws, even while it catches up", () => {
  for (const start of [(options) => new Puzzle(30).solutions(options), (options) => new Puzzle(100).samples(options), (options) => puzzles(24, options)]) {
    let calls = 0;
    const [stream, items] = [start({ progress: () => assert.ok(++calls > 4 || calls === 2, "mine") }), []];
    while (calls < 6) {
      try {
        items.push(`${stream.next().value}`);
      } catch (error) {
        assert.equal(error.message, "mine");
        if (calls === 3) for (let other = 0; other < 12; other++) new Puzzle(4).solutions();
      }
    }
    const undisturbed = start({});
    assert.deepEqual(items, items.map(() => `${undisturbed.next().value}`));
  }
});

test("a puzzle is an ordinary value", () => {
  const empty = new Puzzle(10);
  assert.equal(new Set([0, 1, 2, 3, 4].map((seed) => `${empty.generate({ seed })}`)).size, 5);
  assert.deepEqual([empty.queens, new Puzzle(4, { queens: [[2, 0], [0, 1]] }).queens], [[], [[0, 1], [2, 0]]]);
  const data = ({ size, queens, blocked }) => ({ size, queens, blocked });
  const squares = [{}, { queens: [[0, 0]] }, { blocked: [[0, 0]] }, { queens: [[0, 0]], blocked: [[0, 0]] }];
  for (const puzzle of [1, 2, 3, 4, 9, 500].flatMap((n) => squares.map((marks) => new Puzzle(n, marks)))) {
    assert.deepEqual(data(Puzzle.parse(JSON.stringify(puzzle))), data(puzzle));
    assert.deepEqual(structuredClone(puzzle), data(puzzle));
  }
  const puzzle = reactive(new Puzzle(8));
  const total = computed(() => puzzle.count());
  const seen = [total.value, (puzzle.place(0, 3), total.value), (puzzle.clear(0, 3), total.value)];
  assert.deepEqual(seen, [92n, 18n, 92n]);
  const many = Array.from({ length: 100 }, () => new Puzzle(8));
  for (const how of ["place", "block"]) many.forEach((each, index) => each[how](how === "place" ? 0 : 1, index % 8));
  assert.deepEqual([many[3].count(), many[3].square(1, 3)], [18n, { queen: false, blocked: true }]);
  assert.throws(() => count(8, { uniqe: true }), /"uniqe" is no option/);
  assert.throws(() => new Puzzle(8, { queen: [] }), /"queen" is no option/);
});

test("text goes in and out, and two pictures share no id", () => {
  const [text, puzzle] = ["2 0 3 1\n1 3 0 2", new Puzzle(4, { queens: [[0, 1]] })];
  assert.deepEqual(grade(text), program("check - --report", text).trim().split("\n").map((line) => JSON.parse(line)));
  assert.deepEqual([...grade(text, puzzle), ...grade(text, puzzle, true)].map(({ verdict }) => verdict), ["wrong", "solution", "solution"]);
  const [one, other] = [puzzle, new Puzzle(4)].map((each) => each.write("svg").match(/ id="[^"]*"/g));
  assert.equal(new Set([...one, ...other]).size, one.length + other.length);
});

test("the worker answers, reports, fails and aborts", async () => {
  const puzzle = reactive(new Puzzle(9, { queens: [[0, 1]] }));
  for (const name of ["count", "countBySquare", "find", "hints"]) assert.deepEqual(await worker[name](puzzle), puzzle[name]());
  assert.deepEqual(await worker.solutions(puzzle, { skip: 2, limit: 3 }), [...puzzle.solutions()].slice(2, 5));
  assert.equal(`${await worker.generate(puzzle, { seed: 3 })}`, `${puzzle.generate({ seed: 3 })}`);
  const rest = [worker.rank(4, [2, 0, 3, 1]), worker.blame(3), worker.solveNQueens(1), worker.grade("0 1 2 3").then(([{ attacks }]) => attacks)];
  assert.deepEqual(await Promise.all(rest), [1n, [], [["Q"]], 6]);
  assert.deepEqual(await Promise.all(Array.from({ length: 20 }, () => worker.countUpTo(8, 5))), Array(20).fill(5n));
  await assert.rejects(worker.count(33), { kind: "TooLarge" });
  await assert.rejects(worker.count(8, { uniqe: true }), TypeError);
  await assert.rejects(worker.count(24, { progress: () => true }), { kind: "Cancelled" });
  const stop = new AbortController();
  await assert.rejects(worker.count(24, { signal: stop.signal, progress: () => stop.abort() }), { name: "AbortError" });
  await assert.rejects(worker.count(8, { signal: stop.signal }), { name: "AbortError" });
  let reports = 0;
  assert.deepEqual([await worker.count(18, { progress: () => void reports++ }), reports > 0], [666090624n, true]);
});

test("estimates and draws are the program's", async () => {
  const puzzle = new Puzzle(30, { queens: [[0, 1]] });
  const { ln, error } = await worker.estimate(puzzle, 0.05, { seed: 3 });
  assert.deepEqual({ n: 30, ln, error, count: null }, JSON.parse(program("estimate - --error 0.05 --seed 3 --format json", puzzle)));
  assert.deepEqual(await worker.sample(puzzle, 3), numbers(program("sample - --limit 3 --format columns", puzzle)));
  assert.deepEqual([new Puzzle(3).estimate(), new Puzzle(3).sample()], [null, []]);
});

test("steps and levels are the program's", async () => {
  for (const level of ["easy", "medium", "hard", "expert"]) {
    const puzzle = await worker.generate(11, { seed: 5, level });
    assert.equal(puzzle.write(), program(`generate 11 --seed 5 --level ${level}`));
    const expected = JSON.parse(program("explain - --format json", puzzle).replaceAll("line_is_column", "lineIsColumn"));
    assert.deepEqual([await worker.level(puzzle), await worker.explain(puzzle)], [level, expected]);
    for (const step of expected.steps) {
      assert.deepEqual(puzzle.nextStep(), step);
      puzzle[step.rule === "only-square" ? "place" : "block"](step.row, step.column);
    }
    assert.equal(await worker.nextStep(puzzle), null);
  }
  await assert.rejects(worker.nextStep(8), { kind: "SeveralSolutions" });
  assert.throws(() => new Puzzle(4).generate({ level: "hard" }), { kind: "GaveUp" });
  await assert.rejects(worker.generate(4, { level: "hard" }), { kind: "GaveUp" });
  await assert.rejects(worker.nextStep(new Puzzle(10, { queens: [[0, 9], [1, 6], [2, 3], [9, 1], [7, 4]] })), { kind: "NoSolution" });
  assert.throws(() => new Puzzle(8).generate({ level: 2 }), /no level "2"/);
});

test("draws stream, and an estimate that is cut short leaves its last result", async () => {
  const puzzle = new Puzzle(30);
  const [first, second] = puzzle.samples({ seed: 2 });
  assert.deepEqual([[first, second], [...new Puzzle(3).samples()], new Puzzle(8).estimate().exact], [puzzle.sample(2, { seed: 2 }), [], 92n]);
  for (const estimate of [async (options) => puzzle.estimate(1e-6, options), (options) => worker.estimate(puzzle, 1e-6, options)]) {
    let rough;
    const error = await estimate({ soFar: (latest) => (rough = latest), progress: () => rough !== undefined }).catch((thrown) => thrown);
    assert.ok(error.kind === "Cancelled" && error.estimate.error <= rough.error && rough.error < 0.25);
  }
});

test("collections and grades are the program's", async () => {
  const [empty, options] = [new Puzzle(9), { limit: 20, distinct: "solutions", seed: 3 }];
  const printed = program("generate 9 --limit 20 --distinct solutions --seed 3 --format jsonl").trim().split("\n").map((line) => JSON.parse(line));
  for (const made of [[...puzzles(empty, options)], await worker.puzzles(9, options)]) assert.deepEqual(made.map((each) => each.toObject()), printed);
  const entries = (words, input) => program(`generate 9 --limit 4 --format jsonl ${words}`, input).trim().split("\n").map((line) => JSON.parse(line));
  for (const [recipe, words] of [
    [{ level: ["easy", "hard"], exclude: [Puzzle.fromObject(printed[0]), ...printed.slice(1)] }, "--level easy,hard --distinct solutions --exclude -"],
    [{ solutions: "none", seed: 2n ** 60n }, `--solutions none --seed ${2n ** 60n}`],
    [{ solutions: "several" }, "--solutions several"],
  ]) {
    const expected = entries(words, recipe.exclude && printed.map((entry) => JSON.stringify(entry)).join("\n"));
    for (const made of [[...puzzles(9, { limit: 4, ...recipe })], await worker.puzzles(9, { limit: 4, ...recipe })]) assert.deepEqual(made.map((each) => each.toObject()), expected);
  }
  assert.equal(Puzzle.parse('\ufeff{"n":4,"queens":[[0,1]]}').count(), 1n);
  const [first] = puzzles(9);
  assert.deepEqual([empty.queens, first.clone().find(), `${Puzzle.fromObject(first.toObject())}`], [[], first.solution, `${first}`]);
  assert.deepEqual(new Puzzle(8, { queens: [[6, 7]] }).canonical().toObject(), { n: 8, queens: [[0, 1]] });
  assert.deepEqual(["A: 1, 3, 0, and 2", "A: 0 1 2 3", ""].map((reply) => new Puzzle(4).grade(reply, { after: "A:" }).verdict), ["solution", "wrong", "unreadable"]);
  assert.deepEqual(await worker.gradeReply(4, [1, 3, 0, 2]), { id: null, board: null, line: null, n: 4, verdict: "solution", correct: true, attacks: 0, reason: null });
  assert.equal((await worker.gradeReply(3, "Answer: no solution")).verdict, "unsolvable");
  assert.equal(new Puzzle(4).grade([1, 3, 0, 2], { oneBased: true }).verdict, "wrong");
  assert.equal(`nqueens ${version}\n`, program("--version"));
  assert.deepEqual([4].map(solveNQueens)[0].toReversed(), solveNQueens(4, { order: "descending" }));
});

test("the pool keeps its size, and aborting queued calls starts no worker", async () => {
  let started = 0;
  process.on("worker", () => started++);
  worker.setPoolSize(2);
  const stop = new AbortController();
  const calls = Array.from({ length: 50 }, () => worker.count(24, { signal: stop.signal }));
  assert.equal(getEventListeners(stop.signal, "abort").length, 1);
  stop.abort();
  for (const call of await Promise.allSettled(calls)) assert.equal(call.reason.name, "AbortError");
  assert.ok((await worker.count(8)) === 92n && started <= 3, `${started}`);
  assert.equal(getEventListeners(stop.signal, "abort").length, 0);
  await assert.rejects(worker.solveNQueens(16, { progress: () => true }), { kind: "Cancelled" });
});
