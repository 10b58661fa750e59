// What is kept between visits, in Chromium. The keys and their texts are a format: see docs/platforms.md.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CHROMIUM, browserFor, desktopSave, desktopTrace, fixture } from "./rig.js";

const newPlayer = browserFor(CHROMIUM);
const MOTION = ["frame", "mode", "x", "y", "vx", "vy"];

test("after a reload in mid-jump, Continue goes on as if there had been none", async (t) => {
  const ends = [];
  for (const reloads of [false, true]) {
    const player = await newPlayer(t);
    await player.visit();
    await player.startLevel();
    await player.hold("ArrowRight", 20);
    await player.hold("Space", 6);
    if (reloads) {
      await player.visit();
      assert.deepEqual(await player.now("screen"), ["title"]);
      await player.tap("Enter");
    }
    await player.hold("ArrowRight", 6);
    ends.push(await player.now(...MOTION));
  }
  assert.equal(ends[0][1], "jump");
  assert.deepEqual(ends[1], ends[0]);
});

test("a game is saved as it is played, and Quit leads to a title that offers it", async (t) => {
  const player = await newPlayer(t);
  await player.visit("?campaign=2");
  await player.startLevel();
  assert.equal(await player.stored("burr/continue-2.sav"), null);
  await player.hold("ArrowRight", 150);
  assert.match(atob(await player.stored("burr/continue-2.sav")), /^burr-save 1\n/);
  const [x] = await player.now("x");
  await player.tap("Escape", "ArrowUp", "Enter");
  assert.match(await player.note(), /close this tab/);
  await player.tap("Enter", "ArrowRight");
  assert.ok((await player.now("x"))[0] >= x);
});

test("the options are kept", async (t) => {
  const player = await newPlayer(t);
  await player.visit();
  await player.wait(2);
  await player.tap("ArrowDown", "Enter", "ArrowLeft", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "Quote", "Escape");
  await player.visit();
  assert.match(await player.stored("burr/options.txt"), /music 6\n[^]*key left Apostrophe\n/);
  await player.wait(2);
  await player.startLevel();
  await player.hold("Quote", 4);
  assert.deepEqual(await player.now("buttons"), ["left"]);
});

test("the desktop's frozen files open, and its saved game goes on as it does there", async (t) => {
  const player = await newPlayer(t);
  const save = fixture("saves/second-finish/release-3.sav");
  await player.store({
    "burr/options.txt": readFileSync(fixture("data/options-v1.txt"), "utf8"),
    "burr/progress.txt": readFileSync(fixture("data/progress-v2.txt"), "utf8"),
    "burr/continue-2.sav": readFileSync(save, "base64"),
  });
  await player.visit("?campaign=2");
  assert.equal(await player.note(), "");
  assert.match(await player.page.evaluate(() => burr.game.recording()), /gems 5\n[^]*best 2-3 4100\n/);
  await player.tap("Enter");
  await player.hold("KeyL", 30);
  const rows = (await player.trace()).trimEnd().split("\n").slice(1);
  assert.ok(rows.length >= 29 && rows.at(-1).endsWith(",play,right"), rows.at(-1));

  const recording = await player.page.evaluate(() => burr.game.recording());
  assert.deepEqual(desktopTrace(recording).trimEnd().split("\n").slice(-rows.length), rows);
});

test("a best time is added to what another tab has stored meanwhile", async (t) => {
  const player = await newPlayer(t);
  const recording = readFileSync(fixture("play/meadow.txt"), "utf8");
  const finish = desktopTrace(recording).split("\n").findIndex((row) => row.includes(",results,"));
  await player.store({ "burr/continue-1.sav": desktopSave(recording, finish - 10).toString("base64") });
  await player.visit("?campaign=1");
  await player.page.evaluate(() => localStorage.setItem("burr/progress.txt", "burr-progress 2\nbest 2-1 3700\n"));
  await player.tap("Enter");
  await player.hold("ArrowRight", 20);
  await player.visit();
  assert.match(await player.stored("burr/progress.txt"), /best 1 \d+\nbest 2-1 3700\n/);
});

test("what cannot be read is moved aside, and nothing is lost", async (t) => {
  const player = await newPlayer(t);
  const damaged = { "burr/options.txt": "music 3", "burr/progress.txt": "burr-progress 99", "burr/continue-2.sav": "YnVyci1zYXZlIDEK" };
  await player.store({ ...damaged, "burr/options.txt.1": "older" });
  await player.visit("?campaign=2");
  const note = await player.note();
  for (const [key, aside] of [["burr/options.txt", 2], ["burr/progress.txt", 1], ["burr/continue-2.sav", 1]]) {
    assert.ok(note.includes(`it is kept as ${key}.${aside}`), note);
    assert.deepEqual([await player.stored(key), await player.stored(`${key}.${aside}`)], [null, damaged[key]]);
  }
  await player.startLevel();
});

test("with no storage, the game says so and plays on", async (t) => {
  const player = await newPlayer(t);
  await player.page.evaluateOnNewDocument(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  await player.visit();
  assert.match(await player.note(), /not being saved: the browser denies/);
  await player.startLevel();
  await player.wait(150);
  assert.match(await player.text("#storage"), /not being saved: the browser denies/);
  await player.hold("Space", 4);
  assert.deepEqual(await player.now("mode"), ["jump"]);
});

test("with full storage, the game says so, and saves again once there is room", async (t) => {
  const player = await newPlayer(t);
  await player.visit("?campaign=2");
  await player.page.evaluate(() => {
    for (let size = 1 << 23, number = 0; size >= 1; number++) {
      try {
        localStorage.setItem(number, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await player.startLevel();
  await player.wait(150);
  assert.match(await player.note(), /storage is full/);
  assert.match(await player.text("#storage"), /storage is full/);
  await player.page.evaluate(() => localStorage.clear());
  await player.wait(185);
  assert.equal(await player.text("#storage"), "");
  assert.notEqual(await player.stored("burr/continue-2.sav"), null);
});
