// The address, which holds the view, so that a reload, Back and a link all return to it.

const TICKS_ROUND_A_FAILURE = 600;

/** Such as `#tick=842&select=guard.0/fight&zoom=13.5-15`. */
function address() {
  const parts = [`tick=${view.tick}`];
  if (view.selection) parts.push(`select=${view.selection.path.map(encodeURIComponent).join("/")}`);
  const isZoomed = view.to - view.from < duration * (1 - 1e-9);
  if (isZoomed) parts.push(`zoom=${[view.from, view.to].map((time) => Number(time.toFixed(6))).join("-")}`);
  parts.push(...view.pins.map((id) => `pin=${encodeURIComponent(id)}`));
  return `#${parts.join("&")}`;
}

/** How often the address has been written in the last ten seconds. */
let recentWrites = 0;
let isWriteDue = false;

function writeAddress() {
  isWriteDue = false;
  if (location.hash === address()) return;
  history.replaceState(null, "", address());
  recentWrites++;
  setTimeout(() => recentWrites--, 10_000);
}

/** Has the address follow the view. Browsers refuse more than 100 writes in ten seconds, so a drag lags. */
function noteAddress() {
  if (isWriteDue) return;
  isWriteDue = true;
  if (recentWrites < 40) queueMicrotask(writeAddress);
  else setTimeout(writeAddress, 350);
}

/** Whether this click or key has already left a place in the browser's history. */
let hasLeft = false;

/** Leaves the present view in the browser's history, before it changes. */
function leavePlace() {
  if (hasLeft) return;
  hasLeft = true;
  writeAddress();
  history.pushState(null, "", address());
  queueMicrotask(() => {
    hasLeft = false;
    writeAddress();
  });
}

/** Shows the view that the address holds. What it leaves out is as on opening the page. */
function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const path = parts.get("select")?.split("/") ?? [];
  const tick = /^\d+$/.test(parts.get("tick")) ? Number(parts.get("tick")) : undefined;
  const [from, to] = (parts.get("zoom") ?? "").split("-").map(Number);
  view.pins = [...new Set(parts.getAll("pin"))];
  view.tick = Math.min(tick ?? brokenTick ?? 0, trace.lastTick);
  view.lit = null;
  setSelection(path);
  // In a long trace, the ticks round a failure would be too close to tell apart.
  const isAtFailure = tick === undefined && report !== undefined;
  const span = isAtFailure ? clampSpan((duration * TICKS_ROUND_A_FAILURE) / trace.times.length) : duration;
  if (from < to) look(from, to - from);
  else look(trace.timeOf(view.tick) - span / 2, span);
  showTick();
  if (path.length && !view.selection) byId("notice").textContent = `This trace has no ${path.join("/")}.`;
  if (tick > trace.lastTick) byId("notice").textContent = `This trace ends at tick ${trace.lastTick}.`;
}
