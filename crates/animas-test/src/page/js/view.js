// What is looked at. Every change of it goes through here.

const page = JSON.parse(document.getElementById("data").textContent);
const trace = new Trace(page.traces[0] ?? {});
const expected = page.traces[1] && new Trace(page.traces[1]);
const [brokenTick, report] = page.failure ?? [];
const happenings = happeningsOf(trace);
const duration = Math.max(trace.timeOf(trace.lastTick), 0.001);

/** The closest zoom shows about this many ticks. */
const FEWEST_TICKS = 8;

const view = {
  tick: 0,
  /** The times at the ends of the lanes. */
  from: 0,
  to: duration,
  selection: null,
  /** The happening, cause or band that was clicked on this tick, whose source is lit. */
  lit: null,
  /** The ids of the lanes that stand at the top. */
  pins: [],
  /** The ticks that P and N step through. */
  changes: [],
  /** Those of the selection's own, without what is under it. */
  ownChanges: [],
};

/** Shows `span` seconds from `from`, as far as the trace allows. */
function look(from, span) {
  const shown = clampSpan(span);
  view.from = clamp(from, 0, duration - shown);
  view.to = view.from + shown;
  drawLanes();
  placeMarks();
  noteAddress();
}

function clampSpan(span) {
  return clamp(span, duration * Math.min(FEWEST_TICKS / trace.times.length, 1), duration);
}

const isInView = (time) => time >= view.from - 1e-6 && time <= view.to + 1e-6;

/** Scales the view by `factor` about `time`: by default the cursor if that is in view, and else the middle. */
function zoom(factor, time = isInView(trace.timeOf(view.tick)) ? trace.timeOf(view.tick) : (view.from + view.to) / 2) {
  const span = view.to - view.from;
  const scaled = clampSpan(span * factor);
  look(time - ((time - view.from) / span) * scaled, scaled);
}

/** Zooms to all the runs of the selection. */
function zoomToSelection() {
  const ticks = view.selection ? rangeOf(view.selection.runs.flatMap((run) => [run.start, run.end])) : [0, trace.lastTick];
  const [from, to] = ticks.map((tick) => trace.timeOf(tick));
  const span = clampSpan((to - from) * 1.1);
  look((from + to - span) / 2, span);
}

function moveTo(tick) {
  view.tick = clamp(Math.round(tick), 0, trace.lastTick);
  view.lit = null;
  const time = trace.timeOf(view.tick);
  const span = view.to - view.from;
  if (!isInView(time)) look(time - span / 2, span);
  showTick();
}

/** Moves to `tick`, so that Back returns from there. */
function jumpTo(tick) {
  if (tick !== view.tick) leavePlace();
  moveTo(tick);
}

/** Moves to the next or the last change: of the selection if there is one, and else of anything. */
function moveToChange(direction, isShallow = false) {
  const changes = isShallow && view.selection ? view.ownChanges : view.changes;
  const isBefore = direction > 0 ? (tick) => tick <= view.tick : (tick) => tick < view.tick;
  const tick = changes[countWhile(changes, isBefore) - (direction < 0)];
  if (tick !== undefined) return moveTo(tick);
  const change = `no ${direction > 0 ? "later" : "earlier"} change`;
  byId("notice").textContent = view.selection ? `${view.selection.name} has ${change}.` : `There is ${change}.`;
}

function setSelection(path) {
  const selection = Selection.at(trace, path);
  const own = selection ? happenings.filter(({ run }) => selection.holds(run)) : happenings;
  const signals = selection ? [] : trace.signals;
  view.selection = selection;
  view.changes = sortedSet([...own.map(({ tick }) => tick), ...signals.flatMap(stepsOf)]);
  const roles = new Set(selection?.roles);
  view.ownChanges = sortedSet(own.filter(({ run }) => roles.has(run?.role)).map(({ tick }) => tick));
  buildLanes();
  byId("plots").scrollTop = 0;
  showSelection();
}

/** Selects what `path` names, or nothing if it is empty, and lights `lit`. */
function select(path, lit = null) {
  if (String(path) !== String(view.selection?.path ?? [])) {
    leavePlace();
    setSelection(path);
  }
  view.lit = lit;
  showTick();
  byId("tree").querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

/** Lights `source` and selects its script. Under a selected character, that takes a second click. */
function pointAt(source) {
  if (!source.run) return;
  const { selection, lit } = view;
  const isAgain = lit?.run === source.run && lit.spots[0] === source.spots[0] && lit.line === source.line;
  const stays = selection?.roles.length === 1 && selection.holds(source.run) && !isAgain;
  select(stays ? selection.path : pathOf(source.run.role), source);
}

function togglePin(id) {
  view.pins = view.pins.includes(id) ? view.pins.filter((pin) => pin !== id) : [...view.pins, id];
  buildLanes();
  noteAddress();
}
