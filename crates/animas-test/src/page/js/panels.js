// What is shown for the tick at the cursor: the running scripts, what happened, and the values.

const MOST_ROWS = 500;
/** The keys of the groups of like rows that are opened. */
const opened = new Set();

/** Fills `list` with the rows of each of `items`, up to a number that stays quick. */
function fill(list, items, rowsOf) {
  const rows = items.slice(0, MOST_ROWS).flatMap(rowsOf);
  if (items.length > MOST_ROWS) rows.push(note(`and ${items.length - MOST_ROWS} more`));
  update(list, rows);
}

function rowButton(key, className, onclick, ...children) {
  const row = button(`row ${className}`, onclick, ...children);
  row.dataset.key = key;
  return row;
}

/** The row that stands for many like ones, and opens them. */
function groupButton(key, className, ...children) {
  const toggle = () => {
    if (!opened.delete(key)) opened.add(key);
    showTick();
  };
  const row = rowButton(key, className, toggle, opened.has(key) ? "▾ " : "▸ ", ...children);
  row.ariaExpanded = opened.has(key);
  return row;
}

/** The rows of the tree, each caller before what it awaits. A crowd is folded, but for what is selected. */
function treeRows(waiting) {
  const children = groupBy(waiting, (run) => run.parent);
  const selected = view.selection?.roles.length <= FEW ? view.selection.roles : [];
  const shown = new Set([...selected, view.lit?.run.role].flatMap(ancestry));
  const rows = [];
  const add = (parent, depth) => {
    for (const [listing, like] of groupBy(children.get(parent) ?? [], (run) => run.listing)) {
      const isCrowd = like.length > FEW;
      const key = `all ${[...pathOf(parent?.role), listing.key].join("/")}`;
      if (isCrowd) rows.push({ key, text: `${like.length} × ${listing.script}`, depth });
      for (const run of like) {
        if (isCrowd && !opened.has(key) && !shown.has(run.role)) continue;
        rows.push({ run, depth: depth + isCrowd });
        add(run, depth + isCrowd + 1);
      }
    }
  };
  add(undefined, 0);
  return rows;
}

function treeButton({ run, key, text, depth }) {
  const row = run ? runButton(run) : groupButton(key, "", text);
  row.style.setProperty("--depth", depth);
  return row;
}

function runButton(run) {
  const path = pathOf(run.role);
  const { text } = standing(run, view.tick);
  const row = rowButton(path.join("/"), "", () => select(path), `${run.role.name} `, element("span", "faint", text));
  row.title = text;
  row.classList.toggle("inside", view.selection?.holds(run) ?? false);
  row.classList.toggle("chosen", view.selection?.roles.includes(run.role) ?? false);
  row.ariaCurrent = row.classList.contains("chosen");
  return row;
}

function showTree(waiting) {
  if (waiting.length) fill(byId("tree"), treeRows(waiting), treeButton);
  else update(byId("tree"), [note("No script is running.")]);
}

/** `all`, with each group of many like happenings under one row. */
function withGroups(all, section) {
  const likeness = ({ sort, kind, run, spots }) => `${section} ${sort} ${kind} ${run?.listing.key} ${spots[0]?.number}`;
  const groups = groupBy(all, likeness);
  return all.flatMap((happening) => {
    const key = likeness(happening);
    const like = groups.get(key);
    if (like.length <= FEW) return [{ happening }];
    if (happening !== like[0]) return [];
    return [{ key, like }, ...(opened.has(key) ? like.map((own) => ({ happening: own, depth: 1 })) : [])];
  });
}

/** `text` with what stands between backticks set as code. */
function withCode(text) {
  return text.split("`").map((piece, place) => (place % 2 ? element("code", "", piece) : piece));
}

function happeningRows({ heading, remark, key, like, happening, depth = 0 }) {
  if (remark) return note(remark);
  if (heading) return element("h3", "", heading);
  const words = ({ sort }, text) => (sort === "event" ? [text] : withCode(text));
  if (like) {
    const [first] = like;
    const text = like.every((own) => own.text === first.text) ? first.text : first.kind;
    const sender = element("span", "who", first.run ? `${first.run.listing.script} ` : "");
    return groupButton(key, first.sort, `${like.length} × `, sender, ...words(first, text));
  }
  const rowOf = (source, className, ...children) => {
    const row = rowButton(`${className} ${subjectOf(happening)} ${happening.text}`, className, () => pointAt(source), ...children);
    row.classList.toggle("chosen", source === view.lit);
    row.style.setProperty("--depth", depth + (source !== happening));
    row.title = source.hint ?? "";
    return row;
  };
  const { sort, text, cause } = happening;
  const subject = subjectOf(happening);
  const row = rowOf(happening, sort, element("span", "who", subject && `${subject} `), ...words(happening, text));
  return cause ? [row, rowOf(cause, "cause", ...withCode(cause.text))] : row;
}

/** Lists this tick's happenings, those of the selection first. */
function showHappenings() {
  const { selection, tick } = view;
  const all = onTick(happenings, tick);
  const own = selection ? all.filter(({ run }) => selection.holds(run)) : all;
  const others = selection ? all.filter(({ run }) => !selection.holds(run)) : [];
  const elsewhere = others.length ? [{ heading: "Elsewhere" }, ...withGroups(others, "others")] : [];
  const here = own.length ? withGroups(own, "own") : [{ remark: `Nothing happens${selection ? ` in ${selection.name}` : ""}.` }];
  fill(byId("happenings"), [...here, ...elsewhere], happeningRows);
}

function showValues(waiting) {
  const isInStep = expected?.times[view.tick] === trace.times[view.tick];
  const theirTick = isInStep ? view.tick : expected?.tickAt(trace.timeOf(view.tick));
  const probes = view.selection?.probes(waiting.map((run) => run.role)) ?? [];
  const present = probes.filter((signal) => valueAt(signal, view.tick) !== null);
  const missing = (expected?.signals ?? []).filter(({ group, name }) => group === "out" && !trace.signalsByName.has(name));
  const signals = [...present, ...trace.signals, ...missing.map((signal) => ({ ...signal, ticks: [] }))];
  fill(byId("values"), signals, (signal) => {
    const ours = valueAt(signal, view.tick);
    const other = expected?.signalsByName.get(signal.name);
    const theirs = expected && signal.group === "out" ? (other ? valueAt(other, theirTick) : null) : ours;
    const value = valueCell(ours ?? "-", theirs ?? "-");
    value.dataset.signal = signal.name;
    return [element("div", signal.group, signal.name), value];
  });
}

/** A value, rounded unless that would hide how it differs from what was expected. */
function valueCell(ours, theirs) {
  if (ours === theirs) return Object.assign(element("div", "", rounded(ours)), { title: ours });
  const show = rounded(ours) === rounded(theirs) ? String : rounded;
  return element("div", "broken", `${show(ours)} (expected ${show(theirs)})`);
}

/** Names the selection in the header, after its callers, and in the page's title. */
function showSelection() {
  const { selection } = view;
  const crumbs = (selection?.levels ?? []).map((roles, place) => {
    const path = selection.path.slice(0, place + 1);
    return rowButton(path.join("/"), "crumb", () => select(path), nameOfRoles(roles));
  });
  replaceKeepingFocus(byId("selection"), crumbs);
  byId("selection").scrollLeft = byId("selection").scrollWidth;
  byId("clear").hidden = !selection;
  byId("invitation").hidden = Boolean(selection) || !trace.runs.length;
  const file = location.pathname.split("/").at(-1).replace(/\.html?$/, "");
  const name = new URLSearchParams(`name=${file.replace(/[+&]/g, encodeURIComponent)}`).get("name");
  document.title = [selection?.name, name, report === undefined ? "animas trace" : "animas failure"].filter(Boolean).join(" · ");
}

function showTick() {
  const waiting = trace.runs.filter((run) => isWaiting(run, view.tick));
  placeMarks();
  byId("tick").value = view.tick;
  byId("time").textContent = `${trace.timeOf(view.tick).toFixed(3)} s`;
  setText("notice", "");
  showTree(waiting);
  showHappenings();
  showValues(waiting);
  showSource(waiting);
  noteAddress();
}
