// Drives the example page in Chromium and in Firefox. Usage: node page.js FOLDER [SCREENSHOTS]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import * as browsers from "./browsers.js";
import { userOf } from "./user.js";

const [folder, shots] = process.argv.slice(2);
let isLibraryDown = false;
const address = await browsers.serve(folder, (path) => isLibraryDown && path.includes(join(folder, "libnqueens")));
const DESKTOP = { width: 1000, height: 620 };
/** Its one solution has the columns 2, 4, 6, 1, 3, 5. */
const SIX = "#play&n=6&q=1&x=";

function assertSolves(queens, n) {
  const lines = [([row]) => row, ([, column]) => column, ([row, column]) => row + column, ([row, column]) => row - column];
  assert.deepEqual([queens.length, ...lines.map((line) => new Set(queens.map(line)).size)], Array(5).fill(n));
}

const scenarios = {
  async "today's puzzle is the program's, and hints solve it a step at a time"(user) {
    await user.open("");
    await user.says("10 × 10, medium");
    const [day] = /\d{4}-.*/.exec(await user.text("caption"));
    assert.equal(await user.hash(), "#play", "a bookmark opens each day's own puzzle");
    const seed = day.replaceAll("-", "");
    const grid = execFileSync(process.env.NQUEENS, ["generate", "10", "--level", "medium", "--seed", seed], { encoding: "utf8" });
    const clues = grid.split("\n").flatMap((line, row) => (line.includes("Q") ? [[row + 1, line.indexOf("Q") + 1]] : []));
    assert.deepEqual([await user.squares("clue"), await user.squares("a queen can go here")], [clues, []]);
    await user.shoot("start");
    const shared = await user.hash();
    for (let steps = 0; !(await user.text("status")).includes("Solved"); steps++) {
      assert.ok(steps < 100);
      await user.press("Hint");
      await user.says("open square");
      const [[[row, column], ...others], line, sentence] = [await user.squares("the hint's square"), await user.squares("in the highlighted line"), await user.text("status")];
      assert.deepEqual([others, line.length], [[], 10]);
      assert.match(sentence, new RegExp(`(?=.*row ${row}\\b)(?=.*column ${column}\\b)`, "i"));
      if (steps === 0) await user.shoot("hint");
      const isACross = sentence.includes("cross it out");
      assert.equal((await user.squares("to be crossed out")).length, Number(isACross));
      await (isACross ? user.click(row, column) : user.press("Take the step"));
      await user.square(row, column, isACross ? "crossed out" : "queen");
    }
    assertSolves(await user.squares("queen"), 10);
    assert.equal(await user.hash(), shared, "the address gives nothing away");
    await user.shoot("won");
  },

  async "clues are locked, and a game survives undo, another mode and a reload"(user) {
    await user.open(SIX);
    await user.says("6 × 6, ");
    await user.click(1, 2);
    await user.says("That square is a clue");
    await user.click(2, 4);
    await user.click(3, 1, { button: "right" });
    await user.press("Cross");
    await user.click(3, 3);
    await user.press("Undo");
    await user.square(3, 3);
    await user.page.keyboard.down("Control");
    await user.keys("z", "y");
    await user.page.keyboard.up("Control");
    await user.press("Redo");
    await user.press("Watch");
    await user.says("0 moves");
    await user.press("Play");
    await user.says("4 queens to go");
    await user.page.reload();
    await user.square(1, 2, "queen", "clue");
    await user.square(2, 4, "queen");
    assert.deepEqual(await user.squares("crossed out"), [[3, 1], [3, 3]]);
    await user.press("Clear");
    assert.deepEqual([await user.squares("queen"), await user.squares("crossed out")], [[[1, 2]], []]);
  },

  async "a hint names a mistake before any step"(user) {
    await user.open(SIX);
    await user.click(2, 2);
    await user.square(2, 2, "queen", "in conflict");
    await user.says("attack each other: row 1, column 2 and row 2, column 2.");
    for (const column of [5, 6]) await user.click(column, column - 2);
    await user.says("attack each other: see rows 1, 2, 5 and 6.");
    await user.press("Clear");
    await user.click(2, 4);
    await user.click(3, 1);
    await user.press("Hint");
    await user.says("The queen at row 3, column 1 leaves no solution");
    await user.square(3, 1, "queen", "the hint's square", "to be taken back");
    await user.shoot("mistake");
    await user.press("Take the step");
    for (const column of [1, 3]) await user.click(5, column, { button: "right" });
    await user.press("Hint");
    await user.says("A cross in row 5 is wrong");
    assert.deepEqual([await user.squares("the hint's square"), await user.squares("queen")], [[], [[1, 2], [2, 4]]]);
    await user.click(5, 3);
    assert.deepEqual([await user.squares("crossed out"), await user.squares("queen")], [[[5, 1]], [[1, 2], [2, 4]]]);
  },

  async "a size and a level give such a puzzle, or an error that moves nothing"(user) {
    await user.open(SIX);
    await user.until(() => /easy|medium|hard/.test(document.querySelector("#caption").textContent));
    await user.click(2, 4);
    const places = await user.buttonPlaces();
    await user.page.select("#level", "expert");
    await user.press("New puzzle");
    await user.says("There is no expert puzzle of size 6");
    assert.deepEqual(await user.buttonPlaces(), places);
    await user.page.select("#size", "3");
    await user.press("New puzzle");
    await user.says("There is no puzzle of size 3");
    await user.click(3, 6);
    assert.equal(await user.text("note"), "");
    await user.page.select("#size", "12");
    await user.press("New puzzle");
    await user.says("12 × 12, expert");
    await user.page.evaluate(() => history.back());
    await user.says("6 × 6");
    await user.square(2, 4, "queen");
  },

  async "a released address opens in Explore, where keys act on the square in focus"(user) {
    await user.open("#n=8&q=3&x=");
    await user.says("18 solutions");
    await user.square(2, 2, "a queen can go here");
    await user.focus(3, 6);
    await user.keys("ArrowRight", "x");
    await user.square(3, 7, "blocked");
    assert.equal(await user.hash(), "#n=8&q=3&x=22");
    await user.press("Heat map");
    await user.until(() => document.querySelector("#board").classList.contains("heated"));
    const total = parseInt(await user.text("status"));
    const numbers = await user.page.$$eval(".number", (cells) => cells.map((cell) => Number(cell.textContent)));
    assert.equal(numbers.reduce((sum, count) => sum + count), 7 * total);
    assert.equal(Number(await user.text("hottest")), Math.max(...numbers));
    await user.shoot("heat");
    await user.press("Heat map");
    await user.focus(2, 5);
    await user.keys("Enter");
    await user.square(2, 5, "queen", "in conflict");
    await user.says("The red queens attack each other");
    const places = await user.buttonPlaces();
    await user.press("Complete");
    await user.says("cannot be completed");
    assert.deepEqual(await user.buttonPlaces(), places);
    await user.shoot("blame");
    await user.page.evaluate(() => (location.hash = "<b>no</b>"));
    await user.says("The address holds no board");
    assert.equal(await user.hash(), "#n=8&q=3.12&x=22");
  },

  async "each press of Next counts, and its solution stays out of the address"(user) {
    await user.open("#n=8&q=&x=");
    await user.says("92 solutions");
    await user.pressQuickly("Next", 5);
    await user.says("Solution 5 of 92");
    const fifth = await user.squares("queen");
    await user.press("Complete");
    await user.press("Previous");
    await user.says("Solution 4 of 92");
    await user.press("Next");
    await user.says("Solution 5 of 92");
    assert.deepEqual([await user.squares("queen"), await user.hash()], [fifth, "#n=8&q=&x="]);
    await user.press("Undo");
    await user.says("92 solutions");
    await user.paste("n = 4");
    await user.pressQuickly("Next", 5);
    await user.says("Solution 2 of 2");
  },

  async "a large board is estimated, and its count outlives a refused paste until it is stopped"(user) {
    await user.open("#n=30&q=7&x=40");
    await user.until(() => /^About [\d,]+ solutions, give or take \d+%\. .* would take years/.test(document.querySelector("#status").textContent));
    await user.press("Count exactly");
    await user.says("Counting");
    for (const [text, cause] of [
      ["n = 4\n<img src=x onerror=alert(1)>", "the text around it is no board"],
      ["n = 1000", "the board is 1000 wide"],
      ["0 1 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "line 1 has 3"],
      ["(1,2) (2,4)", "give a few queens as an entry"],
      ["n = -8", "no part of a board"],
    ]) {
      await user.paste(text);
      await user.says(cause);
    }
    assert.ok(await user.page.$eval("#refusal", (found) => found.getBoundingClientRect().bottom <= innerHeight));
    await user.says("Counting");
    await user.page.evaluate(() => scrollTo(0, 0));
    await user.shoot("estimate");
    await user.press("Stop");
    assert.match(await user.text("status"), /^About [^C]*$/);
    assert.equal(await user.text("refusal"), "");
    assert.equal(await user.hash(), "#n=30&q=7&x=40");
    await user.press("Make a puzzle");
    await user.says("1 solution.");
    await user.press("Heat map");
    await user.press("Clear");
    await user.says("Tick it again");
    assert.equal(await user.page.$eval("#stop", (button) => button.ariaDisabled), "true");
    await user.press("Undo");
    await user.press("Complete");
    await user.says("Solved");
    assertSolves(await user.squares("queen"), 30);
    await user.press("Play this");
    await user.says("to go");
    await user.square(2, 11, "blocked", "clue");
    assert.equal((await user.page.$$("img, b")).length, 0);
  },

  async "Watch steps, pauses, and ends with every solution"(user) {
    await user.open("#watch&n=4");
    await user.pressQuickly("Step", 3);
    await user.says("The queen on row 2, column 3 is taken back");
    assert.equal(await user.text("caption"), "3 moves, 0 solutions");
    await user.page.select("#speed", "5000");
    // Without the root, the tree of n = 4 has 16 nodes, and each is entered and left.
    for (const text of ["Solution 1, after 12 moves", "Solution 2, after 20 moves", "2 solutions in 32 moves"]) {
      await user.press("Run");
      await user.says(text);
    }
    await user.page.select("#size", "8");
    await user.press("Run");
    await user.says("Solution 1, after 218 moves");
    assertSolves(await user.squares("queen"), 8);
    await user.page.select("#speed", "4");
    await user.press("Run");
    await user.until(() => parseInt(document.querySelector("#caption").textContent) > 219);
    assert.doesNotMatch(await user.text("status"), /Searching/);
    await user.press("Pause");
    const moves = parseInt(await user.text("caption"));
    await user.shoot("watch");
    await user.press("Step");
    await user.says(`${moves + 1} moves`);
  },

  async "a library that failed to load is tried again"(user) {
    isLibraryDown = true;
    await user.open("#n=8&q=&x=");
    await user.says("could not be loaded");
    await user.click(1, 4);
    await user.says("could not be loaded");
    await user.shoot("failed");
    isLibraryDown = false;
    await user.page.evaluate(() => {
      const { Module } = WebAssembly;
      WebAssembly.Module = function () {
        WebAssembly.Module = Module;
        throw new Error("no memory to compile");
      };
    });
    await user.press("Try again");
    await user.says("no memory to compile");
    await user.press("Try again");
    await user.says("18 solutions");
  },

  async "Try again repeats what failed, and a slow rating leaves the player's level alone"(user) {
    isLibraryDown = true;
    await user.open(SIX);
    await user.says("could not be loaded");
    await user.page.select("#level", "hard");
    await user.click(2, 4);
    await user.says("Try again");
    await user.press("Hint");
    await user.says("could not be loaded");
    isLibraryDown = false;
    await user.press("Try again");
    await user.says("open square");
    await user.page.evaluate(() => (location.hash = "#play&n=4&q=1"));
    await user.says("4 × 4, easy");
    assert.equal(await user.page.$eval("#level", (list) => list.value), "hard");
  },

  async "New puzzle deals each puzzle once, then the unsolved ones again, and erases no game"(user) {
    await user.open("#play&n=6&q=1");
    await user.page.select("#size", "5");
    await user.page.select("#level", "medium");
    const dealt = [await user.hash()];
    // There are eight such puzzles.
    while (dealt.length <= 8) {
      await user.press("New puzzle");
      await user.until((before) => location.hash !== before, dealt.at(-1));
      dealt.push(await user.hash());
      assert.deepEqual(await user.squares("crossed out"), []);
      await user.click(1, 1, { button: "right" });
    }
    await user.press("New puzzle");
    await user.until((before) => location.hash !== before, dealt.at(-1));
    assert.deepEqual([new Set(dealt).size, dealt.includes(await user.hash()), await user.squares("crossed out")], [9, true, [[1, 1]]]);
  },

  async "a link waits for the solver"(user) {
    isLibraryDown = true;
    await user.open("#n=6&q=1");
    await user.says("could not be loaded");
    isLibraryDown = false;
    assert.equal(await user.copiedLink(), SIX);
  },

  async "an estimate's margin holds on the published counts"(user) {
    const published = { 19: 4968057848, 20: 39029188884, 22: 2691008701644, 24: 227514171973736, 27: 234907967154122528 };
    const cases = Object.entries(published).flatMap(([n, count]) =>
      [0, 1, 2, 3, 4, 5, 6, 7].map((seed) => ({ ...JSON.parse(execFileSync(process.env.NQUEENS, `estimate ${n} --error ${seed % 2 ? 0.1 : 0.01} --seed ${seed} --format json`.split(" "))), count })));
    await user.open("#watch");
    const sentences = await user.page.evaluate(async (estimates) => estimates.map((await import("./numbers.js")).about), cases);
    const misses = sentences.filter((sentence, index) => {
      const [, digits, word, percent] = /About (\S+) (\w*) ?solutions, give or take (\d+)%/.exec(sentence);
      return !(Math.abs(cases[index].count / (digits.replaceAll(",", "") * ({ billion: 1e9, trillion: 1e12 }[word] ?? 1)) - 1) <= percent / 100);
    });
    assert.ok(misses.length <= cases.length / 20, `${misses}`);
  },

  async "a made puzzle survives Complete, a reload and Undo, and its link is a puzzle to solve"(user) {
    await user.open("#n=9");
    await user.press("Make a puzzle");
    await user.says("1 solution.");
    const [clues, address] = [await user.squares("queen"), await user.hash()];
    const link = `#play&${address.slice(1)}`;
    for (const presses of [[], ["Undo", "Redo"], ["Clear", "Undo"]]) {
      await user.press("Complete");
      await user.says("Solved");
      for (const label of presses) await user.press(label);
      assert.deepEqual([await user.copiedLink(), await user.hash(), await user.page.$eval("#play-this", ({ hash }) => hash)], [link, address, link]);
    }
    await user.press("Complete");
    await user.says("Solved");
    await user.page.reload();
    await user.says("1 solution.");
    await user.press("Undo");
    assert.deepEqual([await user.squares("queen"), await user.hash()], [clues, address]);
    await user.open(link);
    await user.says("to go");
    assert.deepEqual([await user.squares("clue"), await user.squares("a queen can go here")], [clues, []]);
  },

  async "an edit under a shown solution changes only the puzzle"(user) {
    await user.open("#n=8&q=3&x=");
    await user.press("Complete");
    await user.says("The pale queens only show it");
    await user.click(...(await user.squares("of this solution"))[0]);
    await user.says("Press Undo to hide");
    assert.deepEqual([await user.hash(), (await user.squares("queen")).length], ["#n=8&q=3&x=", 8]);
    await user.click(1, 1, { button: "right" });
    assert.deepEqual([await user.hash(), await user.copiedLink()], ["#n=8&q=3&x=0", "#n=8&q=3&x=0"]);
  },

  async "progress leaves the squares alone, and loses no click on another mode"(user) {
    await user.open("#n=30");
    await user.says("give or take 3%");
    await user.press("Count exactly");
    await user.says("Counting");
    const changes = await user.page.evaluate(async () => {
      const [board, bar] = ["#board", "#progress"].map((part) => document.querySelector(part));
      let count = 0;
      new MutationObserver((list) => (count += list.length)).observe(board, { subtree: true, attributes: true, childList: true });
      for (let report = 0; report < 5; report++) await new Promise((seen) => new MutationObserver(seen).observe(bar, { attributes: true }));
      const seen = count;
      // A redraw comes between the click and the event that tells of it.
      document.querySelector("#to-watch").click();
      (await import("./model.js")).changed();
      return seen;
    });
    assert.equal(changes, 0);
    await user.says("0 moves");
  },

  async "a daily puzzle goes on after midnight"(user) {
    await user.open("");
    await user.says("10 × 10, medium");
    const [caption, clues] = [await user.text("caption"), await user.squares("clue")];
    const row = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].find((free) => clues.every(([taken]) => taken !== free));
    await user.click(row, 1, { button: "right" });
    await user.page.evaluateOnNewDocument(() => {
      globalThis.Date = new Proxy(Date, { construct: (Real, values) => new Real(...(values.length > 0 ? values : [Real.now() + 25 * 3_600_000])) });
    });
    await user.page.reload();
    await user.says(caption);
    assert.deepEqual([await user.squares("clue"), await user.squares("crossed out")], [clues, [[row, 1]]]);
    await user.press("Today’s");
    await user.until((old) => /medium, \d/.test(document.querySelector("#caption").textContent) && !document.body.innerText.includes(old), caption);
    await user.hash();
    await user.page.evaluate(() => history.back());
    await user.says(caption);
    assert.deepEqual(await user.squares("crossed out"), [[row, 1]]);
  },

  async "a press on a hint makes its move with either tool, once, and a hard hint shows what it would force"(user) {
    const clues = execFileSync(process.env.NQUEENS, "generate 10 --level hard --format jsonl".split(" "));
    await user.open(`#play&n=10&q=${JSON.parse(clues).queens.map(([row, column]) => 10 * row + column).join(".")}`);
    const seen = new Set();
    while (seen.size < 3) {
      await user.press("Hint");
      await user.says("open square");
      const [[[row, column]], sentence] = [await user.squares("the hint's square"), await user.text("status")];
      const [isACross, isHard] = ["cross it out", "would force"].map((words) => sentence.includes(words));
      const moves = await user.page.$$eval("[role=gridcell]", (cells) => cells.flatMap((cell) => cell.ariaLabel.match(/(?<=move )\d+/) ?? []));
      assert.deepEqual([moves.length > 0, new Set(moves).size], [isHard, Math.max(0, ...moves)]);
      if (isHard) await user.shoot("hard");
      await user.press(isACross ? "Queen" : "Cross");
      await user.click(row, column, { count: 2 });
      await user.square(row, column, isACross ? "crossed out" : "queen");
      seen.add(`${isACross} ${isHard}`);
    }
  },

  async "on a phone, each answer comes into view, and a second tap does not hit it"(user) {
    const isInView = (part) => user.page.$eval(part, (found) => found.getBoundingClientRect().top >= -1 && found.getBoundingClientRect().bottom <= innerHeight + 1);
    await user.page.setViewport({ width: 320, height: 480 });
    await user.open(SIX);
    await user.says("6 × 6, ");
    const { x, y } = await user.page.$eval("#hint", (button) => (button.scrollIntoView(), button.getBoundingClientRect().toJSON()));
    await user.page.mouse.click(x + 130, y + 35);
    await user.says("open square");
    await user.page.mouse.click(x + 130, y + 35);
    assert.ok((await isInView("#message")) && (await isInView(".pointed")));
    assert.deepEqual(await user.squares("queen"), [[1, 2]]);
    await user.page.select("#level", "expert");
    await user.page.$eval("#keys", (keys) => keys.scrollIntoView());
    await user.pressQuickly("New puzzle", 1);
    await user.says("There is no expert puzzle");
    assert.ok(await isInView("#note"));
    await user.page.select("#level", "easy");
    await user.press("New puzzle");
    await user.until((before) => location.hash !== before, SIX);
    assert.ok(await isInView("#board"));
    await user.open("#explore");
    await user.paste("n = 4");
    await user.says("2 solutions");
    assert.ok(await isInView("#board"));
  },

  async "a held key, a Ctrl-click and fast edits each act once"(user) {
    await user.open("#n=20&q=0.21.42");
    await user.says("attack each other");
    assert.equal((await user.squares("in conflict")).length, 3);
    await user.focus(9, 2);
    for (let repeat = 0; repeat < 2; repeat++) await user.page.keyboard.down("q");
    await user.page.keyboard.up("q");
    await user.square(9, 2, "queen", "in conflict");
    const writes = await user.page.evaluate(async () => {
      const [cells, replace] = [document.querySelectorAll("[role=gridcell]"), history.replaceState.bind(history)];
      let count = 0;
      history.replaceState = (...values) => (count++, replace(...values));
      for (const type of ["contextmenu", "click"]) await cells[399].dispatchEvent(new MouseEvent(type, { bubbles: true, ctrlKey: true }));
      for (let edit = 0; edit < 40; edit++) await cells[398].click();
      return count;
    });
    assert.ok(writes < 20);
    await user.click(20, 1, { button: "right" });
    await user.page.reload();
    await user.until(() => location.hash === "#n=20&q=0.21.42.161&x=399.380");
  },

  async "an aborted search stops, and its worker is used again"(user) {
    await user.open("#watch");
    const started = await user.page.evaluate(async () => {
      const library = await import("./libnqueens/bundle.js");
      let count = 0;
      globalThis.Worker = new Proxy(Worker, { construct: (real, values) => (count++, new real(...values)) });
      library.setPoolSize(1);
      for (let round = 0; round < 5; round++) await library.count(24, { progress: () => true }).catch(() => {});
      return count;
    });
    assert.ok(started < 5, `${started}`);
  },

  async "the whole board fits a phone either way up, in each mode"(user) {
    for (const [hash, text] of [["#play", "medium"], ["#n=32&q=5&x=", "About"], ["#watch&n=12", "0 moves"]]) {
      await user.open(hash);
      await user.says(text);
      for (const [width, height] of [[320, 568], [390, 750], [568, 320], [844, 340]]) {
        await user.page.setViewport({ width, height });
        const { right, bottom } = await user.page.$eval("#board", (board) => board.getBoundingClientRect().toJSON());
        const wide = await user.page.evaluate(() => document.documentElement.scrollWidth);
        assert.ok(Math.max(right, wide) <= width && bottom <= height, `${hash} at ${width} by ${height}: ${right}, ${wide}, ${bottom}`);
        assert.ok(await user.page.$$eval("#message, #caption", (all) => all.every((one) => one.scrollHeight <= one.clientHeight && one.scrollWidth <= one.clientWidth)));
        await user.shoot(`${hash.match(/\w+/)}-${width}`);
      }
    }
  },
};

// Firefox's driver can pretend neither.
async function byTouchInTheDark(user) {
  const brightness = () => user.page.$eval("body", (body) => ["color", "backgroundColor"].map((part) => Number(getComputedStyle(body)[part].match(/\d+/))));
  await user.page.setViewport({ width: 390, height: 750, hasTouch: true, isMobile: true });
  await user.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  await user.open(SIX);
  await user.tap(2, 4);
  await user.page.tap("#blocked");
  await user.tap(3, 1);
  await user.square(2, 4, "queen");
  await user.square(3, 1, "crossed out");
  const [ink, paper] = await brightness();
  assert.ok(ink > 200 && paper < 50);
  await user.press("Hint");
  await user.says("open square");
  await user.shoot("dark");
  await user.open("#play&n=8&q=8.25.42");
  while ((await user.squares("to be crossed out")).length === 0) {
    await user.pressQuickly("Take the step", 1);
    await user.pressQuickly("Hint", 1);
    await user.says("open square");
  }
  const colours = await user.page.$eval(".toCross", (cell) => ["color", "backgroundColor"].map((part) => getComputedStyle(cell)[part]));
  assert.deepEqual(colours, ["rgb(163, 15, 26)", "rgb(255, 255, 255)"], "dark red on white has a contrast of 8 to 1");
}

for (const name of ["chromium", "firefox"]) {
  const browser = await browsers[name]();
  try {
    for (const [claim, scenario] of Object.entries(name === "chromium" ? { ...scenarios, byTouchInTheDark } : scenarios)) {
      const [page, errors] = [await browser.newPage(), []];
      page.on("pageerror", (error) => errors.push(error));
      await page.setViewport(DESKTOP);
      console.log(`${name}: ${claim}`);
      const user = userOf(page, address, shots && join(shots, name));
      try {
        await scenario(user);
        assert.deepEqual(errors, []);
      } catch (failure) {
        console.error("FAILED:", failure);
        await user.shoot(`failed ${claim.slice(0, 20)}`);
        process.exitCode = 1;
      }
      await page.close();
    }
  } finally {
    await browser.close();
  }
}
