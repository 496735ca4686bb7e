// What the browser tests share: a server for a folder, and the two browsers.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { launch } from "puppeteer-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

// While `isDown` is true of a path, that file is not found.
export async function serve(folder, isDown = () => false) {
  const server = createServer(async (request, response) => {
    const path = join(folder, new URL(request.url, "http://localhost").pathname);
    const body = isDown(path) ? null : await readFile(path).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening).unref());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export const chromium = () => launch({ executablePath: process.env.CHROMIUM, args: ["--no-sandbox"] });
export const firefox = () => launch({ executablePath: process.env.FIREFOX, browser: "firefox" });

export async function says(page, text) {
  await page.waitForFunction((wanted) => document.body?.innerText.includes(wanted), { timeout: 90_000, polling: 50 }, text).catch(async () => {
    throw new Error(`the page does not say "${text}", but: ${await page.evaluate(() => document.body.innerText)}`);
  });
}
