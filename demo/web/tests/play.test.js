// Playing, in Chromium.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { CHROMIUM, browserFor, desktopTrace, fixture } from "./rig.js";

const newPlayer = browserFor(CHROMIUM);

async function inLevel(t, options) {
  const player = await newPlayer(t, options);
  await player.visit();
  await player.startLevel();
  return player;
}

test("keys run, jump and rewind, and the desktop replays what was played", async (t) => {
  const player = await inLevel(t);
  const [start, floor] = await player.now("x", "y");
  await player.hold("ArrowRight", 40);
  await player.hold("Space", 10);
  const [frame, mode, x, y] = await player.now("frame", "mode", "x", "y");
  assert.ok(mode === "jump" && x > start + 20 && y < floor - 20, `${mode} at ${x}, ${y}`);

  await player.hold("Backspace", 30);
  const [earlier, grounded, back] = await player.now("frame", "grounded", "x");
  assert.ok(earlier < frame - 20 && grounded === 1 && back < x, `frame ${earlier} at ${back}`);

  await player.hold("ArrowLeft", 60);
  await player.page.evaluate(() => {
    HTMLAnchorElement.prototype.click = function () {
      window.download = this.href;
    };
  });
  await player.page.$eval("#download", (button) => button.click());
  const recording = await player.page.evaluate(async () => (await fetch(window.download)).text());
  assert.equal(await player.trace(), desktopTrace(recording));
});

test("each campaign's whole trace is the desktop's", async (t) => {
  const player = await newPlayer(t);
  await player.visit();
  const finishes = readdirSync(fixture("play")).filter((name) => name.endsWith("-finish.txt"));
  assert.ok(finishes.length > 0);
  for (const name of [...finishes, "night.txt", "gem.txt", "super.txt"]) {
    const recording = readFileSync(fixture(`play/${name}`), "utf8");
    const ours = (await player.page.evaluate((text) => burr.traceOf(text), recording)).split("\n");
    const theirs = desktopTrace(recording).split("\n");
    for (const [row, expected] of theirs.entries()) assert.equal(ours[row], expected, name);
    assert.equal(ours.length, theirs.length, name);
    if (finishes.includes(name)) assert.ok(ours.some((row) => row.includes(",ending,")), name);
  }
});

test("Tab opens the overlay beside the game", async (t) => {
  const player = await inLevel(t);
  const before = await player.canvas();
  assert.ok(before.width === 640 && before.colours > 100 && before.dark < 0.3, JSON.stringify(before));
  await player.tap("Tab");
  const after = await player.canvas();
  assert.ok(after.width === 1280 && after.dark > 0.7, JSON.stringify(after));
});

/** Plugs in a pad with these buttons down and this tilt, in place of the last. */
function setPad(player, { down = [], axes = [0, 0], mapping = "standard" }) {
  const buttons = Array.from({ length: 17 }, (_, index) => ({ value: Number(down.includes(index)) }));
  const pad = { index: 1, connected: true, mapping, axes, buttons };
  return player.page.evaluate((pad) => void (navigator.getGamepads = () => [null, pad]), pad);
}

test("an emulated pad starts a level, runs and jumps, and holds nothing once it is unplugged", async (t) => {
  const player = await newPlayer(t);
  await player.visit();
  async function expect(pad, frames, columns, values) {
    await setPad(player, pad);
    await player.wait(frames);
    assert.deepEqual(await player.now(...columns), values, JSON.stringify(pad));
  }
  await player.wait(2);
  await expect({ down: [9] }, 40, ["screen"], ["play"]);
  await expect({ axes: [0.3, 0.5] }, 4, ["buttons"], [""]);
  await expect({ axes: [0.9, 0.5] }, 4, ["buttons"], ["right"]);
  await expect({ down: [14] }, 4, ["buttons"], ["left"]);
  await expect({ down: [2], mapping: "" }, 4, ["buttons", "mode"], ["jump", "jump"]);
  await player.page.evaluate(() => void (navigator.getGamepads = () => [null, null]));
  await player.wait(80);
  assert.deepEqual(await player.now("buttons", "grounded"), ["", 1]);
  await expect({ down: [0, 15] }, 4, ["buttons", "mode"], ["right jump", "jump"]);
});

test("no key sticks when the focus goes, and a hidden tab pauses", async (t) => {
  const player = await inLevel(t);
  await player.page.keyboard.down("ArrowRight");
  await player.wait(4);
  assert.deepEqual(await player.now("buttons"), ["right"]);
  await player.page.evaluate(() => dispatchEvent(new Event("blur")));
  await player.wait(4);
  assert.deepEqual(await player.now("buttons"), [""]);

  const other = await player.page.browserContext().newPage();
  await other.bringToFront();
  await player.until(() => document.hidden);
  await other.close();
  await player.page.bringToFront();
  await player.until(() => !document.hidden);
  const paused = await player.now("frame");
  await player.wait(20);
  assert.deepEqual(await player.now("frame"), paused);
  await player.hold("Space", 4);
  assert.deepEqual(await player.now("mode"), ["jump"]);
});

test("the browser keeps its shortcuts", async (t) => {
  const player = await inLevel(t);
  const isTaken = (press) =>
    player.page.evaluate((press) => !document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...press })), press);
  const browsers = [
    { code: "KeyR", ctrlKey: true },
    { code: "KeyW", metaKey: true },
    { code: "ArrowLeft", altKey: true },
    { code: "Tab", shiftKey: true },
    { code: "F5" },
    { code: "F11" },
    { code: "F12" },
  ];
  for (const press of browsers) assert.equal(await isTaken(press), false, JSON.stringify(press));
  await player.wait(4);
  assert.deepEqual(await player.now("buttons"), [""]);
  for (const code of ["Space", "ArrowDown", "Backspace", "Tab"]) assert.equal(await isTaken({ code }), true, code);
});

test("by the real clock, the game runs and its sound starts at the first press", async (t) => {
  const player = await newPlayer(t, { hasRealClock: true });
  await player.page.evaluateOnNewDocument(() => {
    window.loudest = 0;
    window.contexts = 0;
    window.AudioContext = class extends AudioContext {
      number = ++window.contexts;
    };
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  });
  // Puppeteer's `evaluate` counts as a press, so until the real one this asks by other means.
  const session = await player.page.createCDPSession();
  const ask = async (expression) => (await session.send("Runtime.evaluate", { expression })).result.value;
  await player.page.goto(`${player.origin}/burr/`);
  const hasPlayed = `globalThis.burr?.game.trace().split("\\n").length > 20 || /cannot|stopped/.test(message.textContent)`;
  while (!(await ask(hasPlayed))) await new Promise((done) => setTimeout(done, 50));
  assert.equal(await ask("contexts"), 0);
  await player.page.keyboard.press("Enter");
  await player.until(() => loudest > 0.01 && burr.game.trace().includes(",play,"));
});

test("on a phone, two fingers run and jump, upright and on its side", async (t) => {
  for (const [width, height] of [[390, 700], [844, 340]]) {
    const player = await newPlayer(t, { viewport: { width, height, isMobile: true, hasTouch: true } });
    await player.visit();
    const boxes = await player.page.$$eval("#touch > *, canvas", (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    for (const box of boxes) {
      assert.ok(box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height + 0.5 && box.height >= 44, JSON.stringify(box));
    }
    async function touch(selector, across = 0.5) {
      const box = await player.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
      const finger = await player.page.touchscreen.touchStart(box.x + box.width * across, box.y + box.height / 2);
      await player.wait(6);
      return finger;
    }
    await (await touch("[data-action=jump]")).end();
    await player.wait(40);
    const fingers = [await touch("#stick", 0.9), await touch("[data-action=jump]")];
    assert.deepEqual(await player.now("buttons", "mode"), ["right jump", "jump"]);
    for (const finger of fingers) await finger.end();
    await player.wait(4);
    assert.deepEqual(await player.now("buttons"), [""]);
    await (await touch("[data-action=pause]")).end();
    assert.deepEqual(await player.now("screen"), ["pause"]);
  }
});
