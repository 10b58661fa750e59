// The mouse and fingers on the lanes.
//
// A click or a tap moves the cursor and points at what is there. A mouse drags the cursor, and so does a
// finger on the axis. Elsewhere a finger pans or scrolls, and two zoom.

/** How many pixels a click may wander, or lie from a mark. */
const SLACK = 5;
const sheet = byId("sheet");
/** The pointers that are down: where each began, and where it is. */
const pointers = new Map();
/** The canvas on which the first of them went down, and whether they have moved since. */
let press = null;

/** The time at `x` in the window. */
function timeUnder(x) {
  const { left, width } = byId("track").getBoundingClientRect();
  return view.from + clamp((x - left - INSET) / (width - 2 * INSET), 0, 1) * (view.to - view.from);
}

const secondsPerPixel = () => (view.to - view.from) / (byId("track").clientWidth - 2 * INSET);

function tickUnder(x) {
  const time = timeUnder(x);
  const before = trace.tickAt(time);
  const isNextNearer = before < trace.lastTick && trace.timeOf(before + 1) - time < time - trace.timeOf(before);
  const nearest = before + isNextNearer;
  // At the ends, the nearest tick may be out of view, and the view would run away from the pointer.
  return trace.timeOf(nearest) > view.to ? before : trace.timeOf(nearest) < view.from ? before + 1 : nearest;
}

/** The tick that a pointer on `canvas` means, and what its lane has there. */
function thingUnder(canvas, { clientX, clientY }) {
  const lane = lanesShown.get(canvas);
  const time = timeUnder(clientX);
  const isBelowMarks = lane?.marksAreAtTop && clientY - canvas.getBoundingClientRect().top > 2 * SLACK;
  const marks = (!isBelowMarks && lane?.marks?.()) || [];
  const after = countWhile(marks, (tick) => trace.timeOf(tick) < time);
  const distance = (tick) => Math.abs(trace.timeOf(tick) - time) / secondsPerPixel();
  const near = marks.slice(Math.max(after - 1, 0), after + 1).filter((tick) => distance(tick) <= SLACK);
  const [mark] = near.sort((a, b) => distance(a) - distance(b));
  // A band lasts until the next tick, so its last part is nearer to a tick that it does not have.
  const tick = mark ?? (lane?.path ? trace.tickAt(time) : tickUnder(clientX));
  return { tick, ...lane?.at?.(tick, mark !== undefined) };
}

function clickLane(canvas, pointer) {
  const { tick, source, path } = thingUnder(canvas, pointer);
  if (tick !== view.tick) jumpTo(tick);
  if (source) pointAt(source);
  else if (path) select(path);
}

/** Keeps the times under two fingers under them, as `finger` moves to `x`. */
function pinch(finger, x) {
  const other = [...pointers.values()].find((pointer) => pointer !== finger);
  const [before, after] = [finger.x, x].map((own) => Math.max(Math.abs(own - other.x), 4 * SLACK));
  zoom(before / after, timeUnder(other.x));
}

sheet.onpointerdown = (event) => {
  if (!lanesShown.has(event.target) || event.button !== 0) return;
  if (event.isPrimary) pointers.clear();
  sheet.setPointerCapture(event.pointerId);
  document.activeElement.blur();
  pointers.set(event.pointerId, { start: event.clientX, x: event.clientX });
  press = pointers.size === 1 ? { canvas: event.target, hasMoved: false } : { ...press, hasMoved: true, canvas: null };
};

sheet.onpointermove = (event) => {
  const pointer = pointers.get(event.pointerId);
  if (!pointer) {
    if (lanesShown.has(event.target)) event.target.title = thingUnder(event.target, event).text ?? "";
    return;
  }
  const dragsCursor = event.pointerType !== "touch" || byId("axis").contains(press.canvas);
  if (!press.hasMoved && Math.abs(event.clientX - pointer.start) <= SLACK) return;
  if (!press.hasMoved && dragsCursor) leavePlace();
  press.hasMoved = true;
  if (pointers.size > 1) pinch(pointer, event.clientX);
  else if (dragsCursor) moveTo(tickUnder(event.clientX));
  else look(view.from + (pointer.x - event.clientX) * secondsPerPixel(), view.to - view.from);
  pointer.x = event.clientX;
};

sheet.onpointerup = (event) => {
  if (pointers.delete(event.pointerId) && !press.hasMoved) clickLane(press.canvas, event);
};

sheet.onpointercancel = (event) => pointers.delete(event.pointerId);

sheet.onwheel = (event) => {
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
  if (event.ctrlKey || event.metaKey) zoom(2 ** clamp((event.deltaY * pixels) / 100, -1, 1), timeUnder(event.clientX));
  else if (Math.abs(sideways) >= Math.abs(event.deltaY)) look(view.from + sideways * pixels * secondsPerPixel(), view.to - view.from);
  else return;
  event.preventDefault();
};
