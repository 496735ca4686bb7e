// Drives the example page in Chromium and in Firefox. Usage: node page.js FOLDER [SCREENSHOTS]

import assert from "node:assert/strict";
import { join } from "node:path";
import * as browsers from "./browsers.js";

const [folder, shots] = process.argv.slice(2);
const address = await browsers.serve(folder);

async function drive(page, name) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const says = (text) => browsers.says(page, text);
  const press = (label) => page.click(`button::-p-text(${label})`);
  const square = (label) => page.waitForSelector(`[role=gridcell][aria-label^="${label}"]`);
  const click = async (label) => (await square(label)).click();
  const paste = (text) => page.$eval("#text", (area, value) => (area.value = value), text);
  const shoot = (shot) => shots && page.screenshot({ path: join(shots, `${name}-${shot}.png`), fullPage: true });

  await page.setViewport({ width: 900, height: 620 });
  await page.goto(`${address}/index.html`);
  await says("92 solutions");
  await click("Row 0, column 3");
  await says("18 solutions");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "x"]) await page.keyboard.press(key);
  await square("Row 2, column 6, blocked");
  await page.reload();
  await square("Row 0, column 3, queen");
  await square("Row 1, column 1, a queen can go here");
  await shoot("hints");
  await press("Next");
  await says("Solution 1 ");
  await press("Next");
  await says("Solution 2 ");
  await press("Heat map");
  await page.waitForSelector('[aria-label^="Row 1, column 1"][aria-label$="solutions"]');
  await shoot("heat");
  await click("Row 1, column 4");
  await square("Row 1, column 4, queen, to blame");
  await page.setViewport({ width: 360, height: 700 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await shoot("phone");

  // A count that would take years must not hold up what follows.
  await page.select("#size", "30");
  await says("At least");
  await press("New puzzle");
  await says("1 solution.");
  await press("Complete");
  await says("Solved");
  await paste("n = 4\n<img src=x onerror=alert(1)>");
  await press("Read");
  await says("may be data");
  await paste("b4 d3 a2 c1");
  await press("Read");
  await square("Row 3, column 2, queen");
  await page.evaluate(() => (location.hash = "<b>no</b>"));
  await says("The address holds no board");
  assert.deepEqual([errors, (await page.$$("img, b")).length], [[], 0]);
}

for (const name of ["chromium", "firefox"]) {
  const browser = await browsers[name]();
  try {
    await drive(await browser.newPage(), name);
  } finally {
    await browser.close();
  }
}
