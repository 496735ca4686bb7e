// The installed package under each common tool, with no configuration. It runs in a copy of project/.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { chromium, freePort, says, serve } from "./browsers.js";

const [SAID, SHOWN] = ["counted 92 and 352", "counted 92 and 352 and 724"];
const NEXT = "node_modules/next/dist/bin/next";
const VITE = "node_modules/vite/bin/vite.js";
process.env.NEXT_TELEMETRY_DISABLED = "1";
const run = (command) => execFileSync("sh", ["-c", command], { stdio: "pipe" }).toString().trim();
const [browser, files] = [await chromium(), await serve(".")];
after(() => browser.close());

async function shows(address, text) {
  const page = await browser.newPage();
  await page.goto(address, { timeout: 120_000 });
  await says(page, text);
  await page.close();
}

/** Starts a tool's server on a free port, and looks at each page. */
async function serves(words, pages, text) {
  const port = await freePort();
  const server = spawn("node", [...words.split(" "), "--port", port], { stdio: "ignore" });
  const ended = once(server, "exit");
  try {
    const address = `http://localhost:${port}`;
    while (server.exitCode === null && !(await fetch(`${address}/${pages[0]}`).catch(() => null))) await setTimeout(200);
    for (const page of pages) await shows(`${address}/${page}`, text);
  } finally {
    server.kill();
    await ended;
  }
}

test("Node, tsx and esbuild for Node", () => {
  for (const name of ["server.mjs", "server.ts"]) copyFileSync("server.js", name);
  const bundled = (format) => `npx esbuild server.js --bundle --platform=node --format=${format} | node --input-type=${format === "esm" ? "module" : "commonjs"}`;
  for (const command of ["node server.mjs", "node required.cjs", "npx tsx server.ts", bundled("cjs"), bundled("esm")]) assert.equal(run(command), SAID, command);
});

test("esbuild for the browser", async () => {
  run("npx esbuild main.js --bundle --format=esm --outdir=bundled && npx esbuild own.js --bundle --outdir=bundled && cp index.html bundled");
  await shows(`${files}/bundled/index.html`, SHOWN);
});

test("Vite", async () => {
  run(`node ${VITE} build --base ./`);
  await shows(`${files}/dist/index.html`, SHOWN);
  await serves(VITE, ["index.html"], SHOWN);
});

test("Next.js", async () => {
  run(`node ${NEXT} build`);
  for (const mode of ["start", "dev"]) await serves(`${NEXT} ${mode} --hostname localhost`, ["server", "client"], SAID);
});
