// What a user of the example page does and sees, by the names that a screen reader would give.

import assert from "node:assert/strict";
import * as browsers from "./browsers.js";

const cell = (row, column) => `[role=row]:nth-child(${row}) > [role=gridcell]:nth-child(${column})`;

export function userOf(page, address, shots) {
  const until = (test, ...values) => page.waitForFunction(test, { timeout: 30_000, polling: 20 }, ...values);
  const control = async (label) => {
    const all = await page.evaluateHandle((wanted) => [...document.querySelectorAll("button, a, label")].filter((one) => one.checkVisibility() && one.innerText.trim() === wanted), label);
    assert.equal(await all.evaluate((found) => found.length), 1, `controls called ${label}`);
    return all.evaluateHandle((found) => found[0]);
  };
  return {
    page,
    until,
    async open(hash) {
      await page.goto("about:blank");
      await page.goto(`${address}/index.html${hash}`);
    },
    says: (text) => browsers.says(page, text),
    text: (id) => page.$eval(`#${id}`, (found) => found.textContent),
    // The address may lag behind fast changes. The link to the present mode never does.
    async hash() {
      await until(() => location.hash === document.querySelector("nav [aria-current=page]").hash);
      return page.evaluate(() => location.hash);
    },
    press: async (label) => (await control(label)).click(),
    // The address of the link that Copy link gives.
    async copiedLink() {
      await page.evaluate(() => Object.defineProperty(navigator.clipboard, "writeText", { value: async (text) => (globalThis.copied = text), configurable: true }));
      await this.press("Copy link");
      await this.says("The link is copied");
      return page.evaluate(() => new URL(globalThis.copied).hash);
    },
    // All before the page can answer any.
    pressQuickly: async (label, times) => (await control(label)).evaluate(async (button, count) => {
      for (let press = 0; press < count; press++) await button.click();
    }, times),
    click: (row, column, options) => page.click(cell(row, column), options),
    tap: (row, column) => page.tap(cell(row, column)),
    focus: (row, column) => page.focus(cell(row, column)),
    async keys(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async paste(text) {
      await page.$eval("#text", (area, value) => (area.value = value), text);
      await this.press("Read");
    },
    async square(row, column, ...traits) {
      const label = [`row ${row}, column ${column}`, ...traits].join(", ");
      await until((where, wanted) => document.querySelector(where)?.ariaLabel === wanted, cell(row, column), label).catch(async () => {
        assert.equal(await page.$eval(cell(row, column), (found) => found.ariaLabel), label);
      });
    },
    // The squares with a trait, each as [row, column].
    async squares(trait) {
      const labels = await page.$$eval("[role=gridcell]", (cells) => cells.map((found) => found.ariaLabel));
      return labels.filter((label) => label.split(", ").includes(trait)).map((label) => label.match(/\d+/g).slice(0, 2).map(Number));
    },
    buttonPlaces: () => page.$$eval(".row > button", (all) => all.filter((one) => one.checkVisibility()).map((one) => [one.id, one.offsetLeft, one.offsetTop])),
    shoot: (name) => shots && page.screenshot({ path: `${shots}-${name}.png` }),
  };
}
