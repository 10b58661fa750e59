// Moving the cursor and the view, by mouse, touch and keys.

const length = Math.max(trace.times.at(-1) ?? 0, 0.001);
/** The closest zoom shows about this many ticks. */
const FEWEST_TICKS = 8;
const TICKS_ROUND_A_FAILURE = 600;
const track = byId("track");

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const timeOf = (tick) => trace.times[tick] ?? 0;

function placeMarks() {
  byId("cursor").style.left = `${xOf(timeOf(view.tick), track.clientWidth)}px`;
  if (report === undefined) return;
  byId("broken").style.left = `${xOf(timeOf(Math.min(brokenTick, trace.lastTick)), track.clientWidth)}px`;
}

/** Shows `span` seconds from `from`, as far as the trace allows. */
function look(from, span) {
  view.from = clamp(from, 0, length - span);
  view.to = view.from + span;
  drawLanes();
  placeMarks();
}

/** Scales the view by `factor`, and keeps `time` where it is. */
function zoom(factor, time = timeOf(view.tick)) {
  const span = view.to - view.from;
  const closest = length * Math.min(FEWEST_TICKS / trace.times.length, 1);
  const scaled = clamp(span * factor, closest, length);
  look(time - ((time - view.from) / span) * scaled, scaled);
}

function moveTo(tick) {
  view.tick = clamp(Math.round(tick), 0, trace.lastTick);
  const time = timeOf(view.tick);
  const span = view.to - view.from;
  if (time < view.from || time > view.to) look(time - span / 2, span);
  byId("tick").value = view.tick;
  byId("time").textContent = `${time.toFixed(3)} s`;
  placeMarks();
  showPanels();
}

/** Moves to the next or the last change: of the chosen script if there is one, and else of anything. */
function moveToChange(direction) {
  const ticks = view.chosen && view.run ? changesOf(view.run) : trace.changes;
  const place = direction > 0 ? countWhile(ticks, (tick) => tick <= view.tick) : countWhile(ticks, (tick) => tick < view.tick) - 1;
  moveTo(ticks[place] ?? direction * Infinity);
}

function changesOf(run) {
  return [run.lines[0].tick - 1, ...run.lines.map((line) => line.tick), run.waiting.at(-1)[1]];
}

function timeUnder(pointer) {
  const { left, width } = track.getBoundingClientRect();
  return view.from + clamp((pointer.clientX - left - INSET) / (width - 2 * INSET), 0, 1) * (view.to - view.from);
}

function scrub(pointer) {
  const time = timeUnder(pointer);
  const before = trace.tickAt(time);
  const isNextNearer = before < trace.lastTick && timeOf(before + 1) - time < time - timeOf(before);
  const nearest = before + isNextNearer;
  // At the ends, the nearest tick may be out of view, and the view would run away from the pointer.
  moveTo(timeOf(nearest) > view.to ? before : timeOf(nearest) < view.from ? before + 1 : nearest);
}

const actions = {
  "back": () => moveTo(view.tick - 1),
  "forward": () => moveTo(view.tick + 1),
  "last-change": () => moveToChange(-1),
  "next-change": () => moveToChange(1),
  "zoom-in": () => zoom(0.5),
  "zoom-out": () => zoom(2),
  "zoom-all": () => look(0, length),
};
const keys = {
  "ArrowLeft": ({ shiftKey }) => moveTo(view.tick - (shiftKey ? 10 : 1)),
  "ArrowRight": ({ shiftKey }) => moveTo(view.tick + (shiftKey ? 10 : 1)),
  "Home": () => moveTo(0),
  "End": () => moveTo(trace.lastTick),
  "p": actions["last-change"],
  "n": actions["next-change"],
  "+": actions["zoom-in"],
  "=": actions["zoom-in"],
  "-": actions["zoom-out"],
  "0": actions["zoom-all"],
};

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("tick").onchange = ({ target }) => moveTo(Number(target.value));
document.onkeydown = (event) => {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target === byId("tick")) return;
  event.preventDefault();
  action(event);
};
track.onpointerdown = (event) => {
  track.setPointerCapture(event.pointerId);
  byId("tick").blur();
  scrub(event);
};
track.onpointermove = (event) => {
  if (track.hasPointerCapture(event.pointerId)) scrub(event);
};
track.onwheel = (event) => {
  const span = view.to - view.from;
  const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
  if (event.ctrlKey || event.metaKey) zoom(2 ** clamp(event.deltaY / 100, -1, 1), timeUnder(event));
  else if (Math.abs(sideways) >= Math.abs(event.deltaY)) look(view.from + (sideways / track.clientWidth) * span, span);
  else return;
  event.preventDefault();
};
new ResizeObserver(() => zoom(1)).observe(track);
matchMedia("(prefers-color-scheme: dark)").onchange = drawLanes;

if (report !== undefined) {
  const failure = byId("failure");
  const verdicts = report.split("\n").filter((line) => /^(rule broken|at tick|the traces differ)/.test(line));
  failure.querySelector("summary").textContent = verdicts.join("; ") || report.split("\n")[0];
  failure.querySelector("pre").textContent = report;
  if (expected) byId("axis").firstChild.append(element("span", "differs", "— expected"));
  failure.hidden = false;
  byId("broken").hidden = false;
}
// With no scripts, the values have the room.
if (!trace.runs.length) {
  byId("scripts-panel").hidden = true;
  byId("source-panel").hidden = true;
  byId("values-panel").style.gridColumn = "1 / -1";
}
byId("tick").max = trace.lastTick;
look(0, length);
buildLanes();
moveTo(brokenTick ?? 0);
// In a long trace, the ticks round a failure would be too close to tell apart.
if (report !== undefined && trace.times.length > TICKS_ROUND_A_FAILURE) {
  const span = (length * TICKS_ROUND_A_FAILURE) / trace.times.length;
  look(timeOf(view.tick) - span / 2, span);
}
