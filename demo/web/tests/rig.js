// Serves the built folder, and plays it in a browser.
//
// SITE names that folder, and BURR the desktop's program. CHROMIUM and FIREFOX name the browsers,
// if those are not `chromium` and `firefox-esr` on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import puppeteer from "puppeteer-core";

export const SITE = process.env.SITE ?? assert.fail("set SITE to the folder that demo/web/build wrote");
/** How long to wait for anything. Only a failure takes this long. */
const PATIENCE = 300_000;
const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** The path of a file under demo/tests. */
export const fixture = (name) => path.join(import.meta.dirname, "../../tests", name);

/** The trace that the desktop's program gives for the text of a recording. */
export const desktopTrace = (recording) => replay(recording, "--trace", "-").toString();

/** The game that it saves after so many frames of that. */
export const desktopSave = (recording, frames) => replay(recording, "--frames", String(frames), "--save", "-");

function replay(recording, ...flags) {
  const burr = process.env.BURR ?? assert.fail("set BURR to the desktop's program");
  const folder = mkdtempSync(path.join(tmpdir(), "burr-"));
  try {
    const file = path.join(folder, "recording.txt");
    writeFileSync(file, recording);
    return execFileSync(burr, ["replay", file, ...flags], { maxBuffer: 1 << 28 });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function program(name) {
  const folders = process.env.PATH.split(path.delimiter);
  return folders.map((folder) => path.resolve(folder, name)).find(existsSync) ?? assert.fail(`${name} is not installed`);
}

// Neither browser can look up any host.
export const CHROMIUM = () => ({
  executablePath: program(process.env.CHROMIUM ?? "chromium"),
  args: [
    "--disable-gpu",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
});
export const FIREFOX = () => ({
  browser: "firefox",
  executablePath: program(process.env.FIREFOX ?? "firefox-esr"),
  extraPrefsFirefox: { "network.dns.disabled": true },
});

/** Serves the site in a subfolder, as most hosts would. Under /broken/, the module is missing. */
function serve(request, response) {
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  // The page names its own icon. A browser asks for this one only where `store` opens a bare file.
  if (pathname === "/favicon.ico") return response.writeHead(204).end();
  const file = path.join(SITE, pathname.endsWith("/") ? "index.html" : path.basename(pathname));
  if (!existsSync(file) || pathname === "/broken/burr_bg.wasm") return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" });
  response.end(readFileSync(file));
}

/** Runs a browser for the tests of one file. Gives a function that makes a new player in it. */
export function browserFor(options) {
  const server = createServer(serve);
  let browser;
  before(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    browser = await puppeteer.launch({ ...options(), timeout: PATIENCE, protocolTimeout: PATIENCE });
  });
  after(async () => {
    await browser?.close();
    server.close();
  });

  /** The test fails if the player's console shows an error or a warning that the test has not taken out of `errors`. */
  return async (test, { viewport = { width: 640, height: 480 }, hasRealClock = false } = {}) => {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    const player = new Player(page, `http://127.0.0.1:${server.address().port}`);
    test.after(async () => {
      await context.close();
      assert.deepEqual(player.errors, []);
    });
    page.setDefaultTimeout(PATIENCE);
    await page.setViewport(viewport);
    if (!hasRealClock) await page.evaluateOnNewDocument(stopTheClock);
    return player;
  };
}

/** In the page: the display's frames come only when a test asks, so a slow machine plays as a fast one does. */
function stopTheClock() {
  let now = 0;
  const waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.showFrame = (milliseconds) => {
    now += milliseconds;
    for (const callback of waiting.splice(0)) callback(now);
  };
}

class Player {
  errors = [];

  constructor(page, origin) {
    this.page = page;
    this.origin = origin;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      if (["error", "warn"].includes(message.type())) this.errors.push(message.text());
    });
  }

  /** Opens the page, or opens it again, and waits for the game. */
  async visit(query = "") {
    await this.page.goto(`${this.origin}/burr/${query}`);
    await this.until(() => globalThis.burr || /cannot/.test(document.querySelector("#message").textContent));
    assert.ok(await this.page.evaluate(() => document.querySelector("#status").hidden), await this.text("#message"));
    await this.wait(1);
  }

  /** Stores these entries, from a page that does not run the game. */
  async store(entries) {
    await this.page.goto(`${this.origin}/burr/icon.svg`);
    await this.page.evaluate((entries) => void Object.assign(localStorage, entries), entries);
  }

  stored(key) {
    return this.page.evaluate((key) => localStorage.getItem(key), key);
  }

  until(condition, ...values) {
    return this.page.waitForFunction(condition, { polling: 50 }, ...values);
  }

  /** Lets so many of the game's frames pass, with a picture after every fourth and the last. */
  wait(frames) {
    return this.page.evaluate((frames) => {
      for (let left = frames; left > 0; left -= 4) window.showFrame?.((Math.min(left, 4) * 1000) / 60 + 1e-3);
    }, frames);
  }

  async tap(...keys) {
    for (const key of keys) await this.hold(key, 2).then(() => this.wait(2));
  }

  async hold(key, frames) {
    await this.page.keyboard.down(key);
    await this.wait(frames);
    await this.page.keyboard.up(key);
  }

  /** From the title to standing in the first level. */
  async startLevel() {
    await this.tap("Enter");
    await this.wait(40);
    assert.deepEqual(await this.now("screen", "grounded"), ["play", 1]);
  }

  /** These columns of the trace's last row. */
  async now(...columns) {
    const rows = (await this.trace()).trimEnd().split("\n");
    const [names, values] = [rows[0].split(","), rows.at(-1).split(",")];
    return columns.map((column) => values[names.indexOf(column)]).map((value) => (/^-?\d/.test(value) ? Number(value) : value));
  }

  trace() {
    return this.page.evaluate(() => burr.game.trace());
  }

  note() {
    return this.page.evaluate(() => burr.game.note() ?? "");
  }

  text(selector) {
    return this.page.$eval(selector, (element) => (element.checkVisibility() ? element.textContent : ""));
  }

  /** The canvas's size, how many colours it has, and what share of its right third is dark. */
  canvas() {
    return this.page.$eval("canvas", (canvas) => {
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
      copy.drawImage(canvas, 0, 0);
      const colours = new Set(new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer)).size;
      const right = copy.getImageData((width * 2) / 3, 0, width / 3, height).data;
      const greens = right.filter((_, index) => index % 4 === 1);
      return { width, height, colours, dark: greens.filter((green) => green < 64).length / greens.length };
    });
  }
}
