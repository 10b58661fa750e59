// The lanes in the document, with their names, folds and pins. Only those in sight are drawn.

const MOST_LANES = 400;
/** The headings and the ids of the lanes that are folded. */
const folded = new Set();
/** The lane of each canvas. */
const lanesShown = new Map();
const inSight = new Set();
const lookout = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) inSight.delete(target);
    if (!isIntersecting || !lanesShown.has(target)) continue;
    inSight.add(target);
    paint(target);
  }
});

function paint(canvas) {
  if (canvas.clientWidth <= 2 * INSET) return;
  const caption = lanesShown.get(canvas).draw(new Pen(canvas));
  if (caption !== undefined) canvas.parentNode.querySelector(".range").textContent = caption;
}

function drawLanes() {
  inSight.forEach(paint);
}

function placeMarks() {
  const width = byId("track").clientWidth;
  const place = (id, tick) => (byId(id).style.translate = `${Math.round(xOf(trace.timeOf(tick), width))}px`);
  place("cursor", view.tick);
  if (report !== undefined) place("broken", Math.min(brokenTick, trace.lastTick));
}

function foldButton(id, label, ...children) {
  const toggle = () => {
    if (!folded.delete(id)) folded.add(id);
    buildLanes();
  };
  const fold = button("fold", toggle, folded.has(id) ? "▸" : "▾", ...children);
  fold.ariaExpanded = !folded.has(id);
  fold.ariaLabel = label;
  fold.dataset.key = `fold ${id}`;
  return fold;
}

function pinButton({ id, name }) {
  const isPinned = view.pins.includes(id);
  const pin = button("pin", () => togglePin(id), isPinned ? "unpin" : "pin");
  pin.ariaLabel = `${pin.textContent} ${name}`;
  pin.dataset.key = `pin ${id}`;
  return pin;
}

function laneRow(lane) {
  const { id, name, style, path, depth = 0 } = lane;
  const label = path ? button("label row", () => select(path), name) : element("span", "label", name);
  label.title = path ? `Select ${name}` : name;
  if (path) label.dataset.key = id;
  const fold = lane.canFold ? foldButton(id, `Scripts under ${name}`) : element("span", "fold");
  const heading = element("div", `name ${style}`, fold, label, pinButton(lane), element("span", "range"));
  heading.style.setProperty("--depth", Math.min(depth, 6));
  heading.classList.toggle("chosen", path !== undefined && id === view.selection?.path.join("/"));
  const canvas = element("canvas", "");
  lanesShown.set(canvas, lane);
  const row = element("div", lane.isTall ? "lane tall" : "lane", heading, canvas);
  row.dataset.lane = id;
  return row;
}

function sectionRows([heading, lanes]) {
  const id = `all ${heading}`;
  const title = element("div", "heading", foldButton(id, heading, ` ${heading}`));
  if (folded.has(id)) return [title];
  const rows = [title, ...lanes.slice(0, MOST_LANES).map(laneRow)];
  return lanes.length > MOST_LANES ? [...rows, note(`and ${lanes.length - MOST_LANES} more`)] : rows;
}

/** Lays out the lanes of the selection. */
function buildLanes() {
  lookout.disconnect();
  lanesShown.clear();
  inSight.clear();
  lanesShown.set(byId("axis").querySelector("canvas"), { draw: drawAxis });
  const all = sections(view.selection);
  const lanes = all.flatMap(([, own]) => own);
  const pinned = view.pins.map((id) => laneCalled(id, lanes)).filter(Boolean);
  replaceKeepingFocus(byId("pinned"), pinned.map((lane) => laneRow({ ...lane, depth: 0 })));
  // Many would leave no room for the others to scroll in.
  byId("pinned").classList.toggle("sticks", pinned.length <= FEW);
  replaceKeepingFocus(byId("lanes"), all.flatMap(sectionRows));
  const covered = byId("axis").offsetHeight + (pinned.length <= FEW ? byId("pinned").offsetHeight : 0);
  byId("plots").style.scrollPaddingTop = `${covered}px`;
  for (const canvas of lanesShown.keys()) lookout.observe(canvas);
}
