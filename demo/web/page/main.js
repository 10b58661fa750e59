// Loads the game, and runs it once for each of the display's frames.

import init, { Game, traceOf } from "./burr.js";
import { Gamepads } from "./gamepads.js";
import { listenToKeys } from "./keyboard.js";
import { Screen } from "./screen.js";
import { Speakers } from "./speakers.js";
import { TouchButtons } from "./touch.js";

const find = (selector) => document.querySelector(selector);

/** Starts the game. If that breaks later, `fail` is called with a message for the player. */
export async function start(fail) {
  const { memory } = await load();
  const game = new Game(new URLSearchParams(location.search).get("campaign"));
  // For the browser's console.
  globalThis.burr = { game, traceOf };

  const stage = find("#stage");
  const screen = new Screen(find("canvas"), memory);
  const gamepads = new Gamepads(game);
  const touch = new TouchButtons(game, stage);
  const speakers = new Speakers(game);
  listenToKeys(game);
  pauseWhenLeft(game);
  offerTools(game, stage);
  find("#status").hidden = true;
  stage.focus({ preventScroll: true });

  let last;
  function turn(now) {
    try {
      gamepads.poll();
      game.advance(now - (last ?? now));
      last = now;
      speakers.fill();
      screen.show(game.draw());
      touch.label();
      stage.style.setProperty("--window", `${game.windowWidth()}px`);
      showStorageFailure(game.storageFailure());
      requestAnimationFrame(turn);
    } catch (error) {
      console.error(error);
      fail(`Burr has stopped: ${error.message}. Reload the page to go on from the last save.`);
    }
  }
  requestAnimationFrame(turn);
}

async function load() {
  if (!globalThis.WebAssembly) throw new Error("this browser has no WebAssembly, or it is turned off");
  const bar = find("progress");
  bar.hidden = false;
  find("#message").textContent = "Loading Burr…";
  const response = await fetch(new URL("burr_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status} for burr_bg.wasm`);
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  // As bytes, so that it does not matter which type the host gives the file.
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  if (!WebAssembly.validate(bytes)) {
    throw new Error("burr_bg.wasm is damaged, or this browser is too old to have WebAssembly SIMD");
  }
  return init({ module_or_path: bytes });
}

function pauseWhenLeft(game) {
  // A key that comes up in another window sends nothing here.
  addEventListener("blur", () => game.releaseAll());
  addEventListener("pagehide", () => game.pause());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) game.pause();
  });
  // In full screen, the browser keeps Esc to itself.
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) game.pause();
  });
}

function offerTools(game, stage) {
  find("#tools").hidden = false;
  find("#full-screen").hidden = !document.fullscreenEnabled;
  find("#full-screen").addEventListener("click", () => stage.requestFullscreen());
  find("#download").addEventListener("click", () => downloadRecording(game));
  // Otherwise the next jump would press the button again.
  find("#tools").addEventListener("click", () => stage.focus({ preventScroll: true }));
}

function downloadRecording(game) {
  try {
    const link = document.createElement("a");
    link.href = `data:text/plain,${encodeURIComponent(game.recording())}`;
    link.download = "burr-recording.txt";
    link.click();
  } catch (error) {
    alert(`There is no recording: ${error.message}.`);
  }
}

function showStorageFailure(failure = "") {
  const notice = find("#storage");
  if (notice.textContent === failure) return;
  notice.textContent = failure;
  notice.hidden = !failure;
}
