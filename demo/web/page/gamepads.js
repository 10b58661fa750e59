// Reads the gamepads. A browser has no events for their buttons, so it is asked on each frame.

export class Gamepads {
  #game;
  /** The pads that the last poll found. */
  #known = [];

  constructor(game) {
    this.#game = game;
  }

  poll() {
    const pads = document.hasFocus() ? connected() : [];
    for (const old of this.#known) {
      // Another pad may have taken its number, while the tab was hidden.
      const isSame = (pad) => pad.index === old.index && pad.mapping === old.mapping;
      if (!pads.some(isSame)) this.#game.releasePad(old.index);
    }
    this.#known = pads;
    for (const { index, mapping, buttons, axes } of pads) {
      this.#game.setButtons(index, mapping === "standard", Float32Array.from(buttons, (button) => button.value));
      this.#game.setStick(index, axes[0] ?? 0, axes[1] ?? 0);
    }
  }
}

function connected() {
  try {
    return navigator.getGamepads().filter((pad) => pad?.connected);
  } catch {
    // A browser may withhold them from a page in a frame, or from one that did not come over HTTPS.
    return [];
  }
}
