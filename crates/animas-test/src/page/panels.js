// What is shown for the tick at the cursor: the scripts, the source, the values and the events.

/** The most like scripts that are listed before they fold into one row. */
const FEW = 3;
const MOST_ROWS = 1000;
/** The scripts whose crowds are unfolded. */
const unfolded = new Set();

const note = (text) => element("div", "note", text);

/** Fills `parent` with a row for each of `items`, up to a number that stays quick. */
function fill(parent, items, rowOf) {
  parent.replaceChildren(...items.slice(0, MOST_ROWS).flatMap(rowOf));
  if (items.length > MOST_ROWS) parent.append(note(`and ${items.length - MOST_ROWS} more`));
}

/** The run to show: the chosen one, or while it is not running another of its script, a caller, or the first. */
function runToShow(waiting) {
  const wishes = [...ancestry(view.chosen)];
  for (const wish of wishes) {
    const run = waiting.find((run) => run === wish) ?? waiting.find((run) => run.listing === wish.listing && run.member === wish.member);
    if (run) return run;
  }
  return waiting[0] ?? null;
}

/** The rows of the tree, each caller before what it awaits. */
function treeRows(waiting) {
  const children = groupBy(waiting, (run) => run.parent);
  const shown = new Set(ancestry(view.run));
  const rows = [];
  const add = (parent, indent) => {
    for (const [listing, like] of groupBy(children.get(parent) ?? [], (run) => run.listing)) {
      const isCrowd = like.length > FEW;
      if (isCrowd) rows.push({ listing, count: like.length, indent });
      for (const run of like) {
        if (isCrowd && !unfolded.has(listing) && !shown.has(run)) continue;
        rows.push({ run, indent: indent + isCrowd });
        add(run, indent + isCrowd + 1);
      }
    }
  };
  add(null, 0);
  return rows;
}

function treeButton({ run, listing, count, indent }) {
  const button = element("button", run && run === view.run ? "chosen" : "");
  button.style.paddingLeft = `${12 + 14 * indent}px`;
  if (run) {
    button.title = siteAt(run, view.tick).text;
    button.append(`${nameOf(run)} `, element("span", "", button.title));
    button.onclick = () => choose(run);
  } else {
    button.append(`${unfolded.has(listing) ? "▾" : "▸"} ${count} × ${listing.script}`);
    button.onclick = () => {
      if (!unfolded.delete(listing)) unfolded.add(listing);
      showPanels();
    };
  }
  return button;
}

function showTree(waiting) {
  const tree = byId("tree");
  const focused = [...tree.children].indexOf(document.activeElement);
  fill(tree, treeRows(waiting), treeButton);
  if (!waiting.length) tree.append(note("No script is running."));
  tree.children[focused]?.focus({ preventScroll: true });
}

/** Shows the source of the run in view. Its line is lit, and those that it passed on this tick are marked. */
function showSource() {
  const source = byId("source");
  const { run, tick } = view;
  byId("file").textContent = "";
  if (!run) return source.replaceChildren();
  const site = siteAt(run, tick);
  const { script, file, first_line, text } = run.listing;
  byId("file").textContent = `${file}:${site.line}`;
  const passed = new Set(onTick(run.lines, tick).map((line) => line.site.line));
  const lines = `fn ${script}(..) ${text}`.split(/\r?\n/).map((text, place) => ({ text, number: first_line + place }));
  // A script that another macro wrote may have no source of its own.
  const hasLine = text !== "" && lines.some((line) => line.number === site.line);
  const rows = (hasLine ? lines : [{ text: site.text, number: site.line }]).map(({ text, number }) => {
    const row = element("div", "line", text);
    row.dataset.number = number;
    row.classList.toggle("passed", passed.has(number) && number !== site.line);
    row.classList.toggle("lit", number === site.line);
    return row;
  });
  source.replaceChildren(element("div", "", ...rows));
  const top = source.querySelector(".lit").offsetTop;
  const isInSight = top >= source.scrollTop && top + 40 <= source.scrollTop + source.clientHeight;
  if (!isInSight) source.scrollTop = top - source.clientHeight / 2;
}

function showValues() {
  const text = (value) => (value === null ? "-" : String(value));
  const isInStep = expected?.times[view.tick] === trace.times[view.tick];
  const theirTick = isInStep ? view.tick : expected?.tickAt(trace.times[view.tick]);
  const signals = trace.signalsFor(view.run);
  const onlyExpected = (expected?.signals ?? []).filter(({ group, name }) => group === "out" && !trace.signalsByName.has(name));
  fill(byId("values"), [...signals, ...onlyExpected], ({ name, group }) => {
    const valueIn = (source, tick) => {
      const signal = source.signalsByName.get(name);
      return text(signal ? valueAt(signal, tick) : null);
    };
    const ours = valueIn(trace, view.tick);
    const theirs = expected && group === "out" ? valueIn(expected, theirTick) : ours;
    const value = ours === theirs ? element("div", "", ours) : element("div", "differs", `${ours} (expected ${theirs})`);
    value.dataset.signal = name;
    return [element("div", group, name), value];
  });
}

/** Lists this tick's events and the scripts that returned, with like ones counted. */
function showHappenings() {
  const events = trace.eventsAt(view.tick).map(({ text, run }) => ({ text, run, style: "event" }));
  const returns = trace.runs.filter((run) => run.returns === view.tick).map((run) => ({ text: "returns", run, style: "script" }));
  const groups = groupBy([...events, ...returns], ({ text, run }) => `${run?.listing?.script} ${text}`);
  fill(byId("happenings"), [...groups.values()], (like) => {
    const [{ text, run, style }] = like;
    const sender = !run?.listing ? "" : like.length > 1 ? run.listing.script : nameOf(run);
    const count = like.length > 1 ? `${like.length} × ` : "";
    return element("div", style, count, element("span", "", sender && `${sender} `), text);
  });
}

function showPanels() {
  const waiting = trace.waitingAt(view.tick);
  view.run = runToShow(waiting);
  showTree(waiting);
  showSource();
  showValues();
  showHappenings();
}

function choose(run) {
  view.chosen = run;
  buildLanes();
  showPanels();
}
