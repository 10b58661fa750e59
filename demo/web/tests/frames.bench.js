// Measures a frame in Chromium, over the first level of the latest campaign. It asserts no time.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CHROMIUM, browserFor, fixture } from "./rig.js";

const newPlayer = browserFor(CHROMIUM);
const FRAMES = 900;

/** In the page: holds the keys of each row of a trace for one frame. */
function play(rows) {
  const keys = { left: "ArrowLeft", right: "ArrowRight", down: "ArrowDown", jump: "Space" };
  for (const row of rows) {
    const held = row.split(",").at(-1).split(" ");
    for (const [button, code] of Object.entries(keys)) burr.game.setKey(code, held.includes(button));
    showFrame(1000 / 60);
    // A canvas puts off its work until something reads it.
    document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1);
  }
}

for (const hasOverlay of [false, true]) {
  test(hasOverlay ? "with the overlay" : "the game alone", async (t) => {
    const player = await newPlayer(t, { viewport: { width: 1280, height: 800 } });
    await player.visit();
    const recording = readFileSync(fixture("play/third-finish.txt"), "utf8");
    const trace = await player.page.evaluate((text) => burr.traceOf(text), recording);
    const rows = trace.split("\n").filter((row) => row.includes(",play,")).slice(0, FRAMES);
    await player.startLevel();
    if (hasOverlay) await player.tap("Tab");

    const session = await player.page.createCDPSession();
    await session.send("Performance.enable");
    const spent = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
    const before = await spent();
    await player.page.evaluate(play, rows);
    t.diagnostic(`${((((await spent()) - before) * 1000) / FRAMES).toFixed(1)} ms of the main thread for each frame`);
    assert.ok((await player.now("x"))[0] > 1000);
    // Chromium advises against reading a canvas so often.
    player.errors = player.errors.filter((error) => !error.includes("willReadFrequently"));
  });
}
