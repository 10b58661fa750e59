// The stick and the buttons of a touch screen. To the game they are one more pad.

/** Its number, which no real pad has. */
const PAD = 1000;
/** The share of the stick's radius at which it is fully tilted. */
const REACH = 0.6;

export class TouchButtons {
  #game;
  #buttons;

  constructor(game, stage) {
    this.#game = game;
    this.#buttons = stage.querySelectorAll("[data-action]");
    const panel = stage.querySelector("#touch");
    const show = () => {
      panel.hidden = false;
      stage.classList.add("touched");
      game.expectPad();
    };
    if (matchMedia("(pointer: coarse)").matches) show();
    stage.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch") show();
    });
    // A long press would open a menu.
    panel.addEventListener("contextmenu", (event) => event.preventDefault());

    const stick = stage.querySelector("#stick");
    follow(stick, (finger) => game.setStick(PAD, ...tiltOf(stick, finger)));
    for (const button of this.#buttons) {
      follow(button, (finger) => game.setAction(PAD, button.dataset.action, finger !== null));
    }
  }

  /** Writes on each button what the game's hints call it. */
  label() {
    for (const button of this.#buttons) {
      const label = button.querySelector("small");
      const name = this.#game.buttonName(button.dataset.action) ?? "not set";
      if (label.textContent !== name) label.textContent = name;
    }
  }
}

/** Reports each move of the last finger that came down on `element`, wherever it goes, and `null` when it lifts. */
function follow(element, report) {
  let finger = null;
  element.addEventListener("pointerdown", (event) => {
    finger = event.pointerId;
    element.setPointerCapture(finger);
    element.classList.add("down");
    report(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId === finger) report(event);
  });
  for (const end of ["pointerup", "pointercancel"]) {
    element.addEventListener(end, (event) => {
      if (event.pointerId !== finger) return;
      finger = null;
      element.classList.remove("down");
      report(null);
    });
  }
}

function tiltOf(stick, finger) {
  if (finger === null) return [0, 0];
  const { left, top, width } = stick.getBoundingClientRect();
  const radius = width / 2;
  const x = finger.clientX - left - radius;
  const y = finger.clientY - top - radius;
  const full = Math.max(radius * REACH, Math.hypot(x, y));
  return [x / full, y / full];
}
