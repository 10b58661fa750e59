// Gives the game its keys, and leaves the rest to the browser.

export function listenToKeys(game) {
  /** Whether a modifier makes this press a shortcut. One that the player has given an action does not. */
  function isShortcut(event) {
    const held = { Alt: event.altKey, Control: event.ctrlKey, Meta: event.metaKey, Shift: event.shiftKey && event.code === "Tab" };
    const isBound = (name) => game.usesKey(`${name}Left`) || game.usesKey(`${name}Right`);
    return Object.keys(held).some((name) => held[name] && !isBound(name));
  }

  addEventListener("keydown", (event) => {
    if (event.target.closest?.("button") || isShortcut(event) || !game.usesKey(event.code)) return;
    event.preventDefault();
    if (!event.repeat) game.setKey(event.code, true);
  });

  addEventListener("keyup", (event) => {
    game.setKey(event.code, false);
    // macOS reports no release of a key while Command is down.
    if (event.key === "Meta" && !game.usesKey(event.code)) game.releaseAll();
  });
}
