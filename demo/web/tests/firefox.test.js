// A short run in Firefox.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FIREFOX, browserFor, desktopTrace, fixture } from "./rig.js";

const newPlayer = browserFor(FIREFOX);

test("Firefox jumps, reloads, continues, opens the overlay and replays as the desktop does", async (t) => {
  const player = await newPlayer(t);
  await player.visit();
  await player.startLevel();
  await player.hold(" ", 6);
  const [frame, mode] = await player.now("frame", "mode");
  assert.equal(mode, "jump");

  await player.visit();
  await player.tap("Enter");
  await player.hold("ArrowRight", 4);
  assert.deepEqual(await player.now("frame", "mode"), [frame + 4, "jump"]);
  await player.tap("Tab");
  const canvas = await player.canvas();
  assert.ok(canvas.colours > 100 && canvas.dark > 0.7, JSON.stringify(canvas));

  const recording = readFileSync(fixture("play/night.txt"), "utf8");
  assert.ok((await player.page.evaluate((text) => burr.traceOf(text), recording)) === desktopTrace(recording));
});
