// The page round the game, in Chromium.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { CHROMIUM, SITE, browserFor } from "./rig.js";

const newPlayer = browserFor(CHROMIUM);

test("the folder is at most 2 MB compressed", (t) => {
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(path.join(SITE, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total <= 2_000_000, `${total} bytes`);
});

test("the progress bar counts the module's bytes, and nothing comes from another host", async (t) => {
  const player = await newPlayer(t);
  const origins = new Set();
  player.page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await player.visit();
  const { length } = readFileSync(path.join(SITE, "burr_bg.wasm"));
  assert.deepEqual(await player.page.$eval("progress", (bar) => [bar.value, bar.max]), [length, length]);
  assert.deepEqual([...origins], [player.origin]);
});

test("a game that cannot start says why", async (t) => {
  const player = await newPlayer(t);
  async function expect(address, message) {
    await player.page.goto(address);
    await player.until(() => /cannot/.test(document.querySelector("#message").textContent));
    assert.match(await player.text("#message"), message);
  }
  await expect(pathToFileURL(path.join(SITE, "index.html")).href, /Serve this folder over HTTP/);
  await expect(`${player.origin}/burr/?campaign=0`, /the campaigns are 1 to/);
  await expect(`${player.origin}/broken/`, /answered 404 for burr_bg.wasm/);
  await player.page.evaluateOnNewDocument(() => delete window.WebAssembly);
  await expect(`${player.origin}/burr/`, /no WebAssembly/);
  assert.match(player.errors.pop(), /404/);
});

test("the canvas has a whole number of pixels for each of the game's, and no fewer than the display", async (t) => {
  const player = await newPlayer(t);
  await player.visit();
  for (const [width, height, deviceScaleFactor, scale] of [[640, 480, 1, 1], [700, 900, 1, 2], [1000, 900, 1.5, 3], [390, 700, 3, 2]]) {
    await player.page.setViewport({ width, height, deviceScaleFactor });
    await player.wait(1);
    const canvas = await player.canvas();
    assert.deepEqual([canvas.width, canvas.height], [640 * scale, 360 * scale]);
  }
});

test("full screen fills the display, and the keys still play", async (t) => {
  const player = await newPlayer(t, { viewport: { width: 800, height: 450 } });
  await player.visit();
  const isFull = () => document.querySelector("canvas").clientWidth === innerWidth;
  assert.equal(await player.page.evaluate(isFull), false);
  await player.page.$eval("#full-screen", (button) => {
    button.focus();
    button.click();
  });
  await player.until(isFull);
  await player.startLevel();
});
