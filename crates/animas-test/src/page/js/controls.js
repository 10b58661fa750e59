// The buttons, the keys and the box for a tick, and the start of the page.

const actions = {
  "back": () => moveTo(view.tick - 1),
  "forward": () => moveTo(view.tick + 1),
  "last-change": () => moveToChange(-1),
  "next-change": () => moveToChange(1),
  "zoom-in": () => zoom(0.5),
  "zoom-out": () => zoom(2),
  "zoom-fit": zoomToSelection,
  "zoom-all": () => look(0, duration),
  "clear": () => select([]),
  "to-broken": () => report !== undefined && jumpTo(brokenTick),
};
const keys = {
  "ArrowLeft": ({ shiftKey }) => moveTo(view.tick - (shiftKey ? 10 : 1)),
  "ArrowRight": ({ shiftKey }) => moveTo(view.tick + (shiftKey ? 10 : 1)),
  "ArrowUp": () => moveFocus(-1),
  "ArrowDown": () => moveFocus(1),
  "Home": () => jumpTo(0),
  "End": () => jumpTo(trace.lastTick),
  "Escape": actions["clear"],
  "p": ({ shiftKey }) => moveToChange(-1, shiftKey),
  "n": ({ shiftKey }) => moveToChange(1, shiftKey),
  "+": actions["zoom-in"],
  "=": actions["zoom-in"],
  "-": actions["zoom-out"],
  "f": actions["zoom-fit"],
  "0": actions["zoom-all"],
  "b": actions["to-broken"],
  "t": () => byId("tick").select(),
  "?": () => byId("help").showModal(),
};

/** Moves the focus to the next or the last row of its list. From outside any list, it goes to the tree. */
function moveFocus(direction) {
  const list = document.activeElement.closest(".list") ?? byId("tree");
  const rows = [...list.querySelectorAll(".row")];
  const place = rows.indexOf(document.activeElement);
  const first = list.querySelector(".row.chosen") ?? rows[0];
  (place < 0 ? first : rows[clamp(place + direction, 0, rows.length - 1)])?.focus();
}

/** Goes to the tick in the box, if it holds one. */
function readBox() {
  const text = byId("tick").value.trim();
  if (/^\d+$/.test(text) && Number(text) !== view.tick) jumpTo(Number(text));
  byId("tick").value = view.tick;
}

/** Whether the box keeps `key` for itself. Any other ends the typing. */
function isForBox(key) {
  if (key === "Escape") byId("tick").value = view.tick;
  const endsTyping = key === "Enter" || key === "Escape";
  const isCommand = key.length === 1 && !/\d/.test(key) && key.toLowerCase() in keys;
  if (endsTyping || isCommand) {
    readBox();
    byId("tick").blur();
  }
  return !isCommand;
}

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("help").open) return;
  if (event.target === byId("tick") && isForBox(event.key)) return;
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action(event);
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("tick").onchange = readBox;
byId("tick").onfocus = ({ target }) => target.select();
byId("show-help").onclick = keys["?"];
byId("help").onclick = () => byId("help").close();
for (const tab of byId("tabs").children) {
  tab.onclick = () => {
    document.body.dataset.tab = tab.dataset.tab;
    for (const other of byId("tabs").children) other.ariaPressed = other === tab;
  };
}

function showFailure() {
  const failure = byId("failure");
  const verdicts = report.split("\n").filter((line) => /^(rule broken|at tick|the traces differ)/.test(line));
  failure.querySelector("summary").textContent = verdicts.join("; ") || report.split("\n")[0];
  failure.querySelector("pre").textContent = report;
  byId("to-broken").append(` tick ${brokenTick}`);
  failure.hidden = false;
  byId("broken").hidden = false;
  byId("key-expected").hidden = !expected;
  byId("key-rule").hidden = !trace.rule.length;
}

if (report !== undefined) showFailure();
document.body.classList.toggle("no-scripts", !trace.runs.length);
readAddress();
window.onpopstate = readAddress;
window.onpageshow = () => (byId("tick").value = view.tick);
new ResizeObserver(() => {
  drawLanes();
  placeMarks();
}).observe(byId("track"));
new ResizeObserver(() => scrollToLit(byId("source"))).observe(byId("source"));
matchMedia("(prefers-color-scheme: dark)").onchange = drawLanes;
