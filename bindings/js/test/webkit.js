// Tries the example page in WebKit, the engine of Safari. Puppeteer cannot drive it, so this speaks WebDriver.
// Usage: node webkit.js FOLDER

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { freePort, serve } from "./browsers.js";

const [page, port] = [`${await serve(process.argv[2])}/index.html`, await freePort()];
// WebKit's own sandbox does not start as root.
const sandbox = process.getuid() === 0 ? { WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" } : {};
const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore", env: { ...process.env, ...sandbox } });
const ended = once(driver, "exit");

async function send(path, body, method = "POST") {
  const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) })).json();
  assert.ok(!value?.error, JSON.stringify(value));
  return value;
}

async function until(test, describe) {
  for (let tries = 0; !(await test().catch(() => false)); tries++) {
    if (tries === 600) assert.fail(await describe());
    await setTimeout(100);
  }
}

try {
  await until(() => send("/status", undefined, "GET"), async () => "the driver did not start");
  const session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
  const run = (script) => send(`${session}/execute/sync`, { script, args: [] });
  const text = () => run("return document.body.innerText");
  const says = (wanted) => until(async () => (await text()).includes(wanted), async () => `the page does not say "${wanted}", but: ${await text()}`);
  const open = async (hash) => {
    for (const url of ["about:blank", page + hash]) await send(`${session}/url`, { url });
  };
  const press = (id) => run(`document.getElementById("${id}").click()`);
  try {
    console.log("webkit: a puzzle is dealt, rated and hinted");
    await open("");
    await says("10 × 10, medium");
    await press("hint");
    await says("open square");

    console.log("webkit: a large board is estimated, and its count is stopped");
    await open("#n=30&q=7");
    await says("give or take");
    await press("count");
    await says("Counting");
    await press("stop");
    await press("complete");
    await says("Solved");

    console.log("webkit: hundreds of quick edits reach the address");
    await open("#n=8");
    await says("92 solutions");
    await run(`return (async () => {
      addEventListener("error", () => (window.hasFailed = true));
      for (let edit = 0; edit < 301; edit++) await document.querySelectorAll("[role=gridcell]")[3].click();
    })()`);
    await says("18 solutions");
    await until(() => run(`return location.hash === "#n=8&q=3&x=" && !window.hasFailed`), () => run("return location.hash"));

    console.log("webkit: Watch finds a solution");
    await open("#watch&n=4");
    await says("0 moves");
    await press("run");
    await says("Solution 1, after 12 moves");
  } finally {
    await send(session, undefined, "DELETE");
  }
} finally {
  driver.kill();
  await ended;
}
