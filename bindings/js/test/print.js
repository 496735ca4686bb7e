// Prints a worksheet of 36 puzzles and its answers to PDF, and counts the pages and the boards on them.
// Usage: node print.js FOLDER. The PDF files stay in that folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, firefox, serve } from "./browsers.js";

const folder = process.argv[2];
const title = '<b>Week 3</b> & "more" </svg>';
const nqueens = (words, input) => execFileSync(process.env.NQUEENS, words, { input });
const puzzles = nqueens("generate 10 --level easy,medium --limit 36 --format jsonl".split(" "));
for (const command of ["show", "find"]) writeFileSync(join(folder, `${command}.html`), nqueens([command, "-", "--format", "html", "--title", title], puzzles));

// Each board has a frame at its top, and one at its bottom. Those are the longest black lines on a page.
function framesOn(pdf, page) {
  const picture = execFileSync("pdftoppm", ["-f", page, "-l", page, "-gray", "-r", "150", pdf], { maxBuffer: 1e8 });
  const [header, width] = picture.toString("latin1", 0, 30).match(/^P5\s(\d+)\s\d+\s255\s/);
  const row = (y) => picture.subarray(header.length + y * width, header.length + (y + 1) * width);
  const longLines = (y) => [...row(y)].map((grey) => (grey < 90 ? "#" : " ")).join("").match(/#{230,}/g)?.length ?? 0;
  const counts = Array.from({ length: (picture.length - header.length) / width }, (_, y) => longLines(y));
  return counts.filter((count, y) => count === 3 && counts[y - 1] !== 3).length * 3;
}

const address = await serve(folder);
for (const launch of [chromium, firefox]) {
  const browser = await launch();
  try {
    const tab = await browser.newPage();
    for (const [sheet, format] of [["show", "A4"], ["show", "Letter"], ["find", "A4"], ["find", "Letter"]]) {
      const pdf = join(folder, `${launch.name}-${sheet}-${format}.pdf`);
      await tab.goto(`${address}/${sheet}.html`);
      await tab.pdf({ path: pdf, format });
      const pages = execFileSync("pdftotext", [pdf, "-"], { encoding: "utf8" }).split("\f").slice(0, -1);
      assert.equal(pages.length, 3, pdf);
      for (const [index, text] of pages.entries()) {
        const numbers = Array.from(text.matchAll(/(\d+)\. ?(easy|medium)/g), ([, number]) => Number(number)).sort((one, other) => one - other);
        assert.deepEqual(numbers, Array.from({ length: 12 }, (_, place) => 12 * index + place + 1), pdf);
        assert.ok([title, "Name", `Page ${index + 1}`].every((words) => text.includes(words)), `${pdf}: ${text}`);
        assert.equal(framesOn(pdf, String(index + 1)), 2 * 12, `${pdf}, page ${index + 1}`);
      }
    }
    console.log(`${launch.name}: a worksheet prints whole on A4 and on Letter`);
  } finally {
    await browser.close();
  }
}
