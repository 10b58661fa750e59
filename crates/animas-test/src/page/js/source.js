// The source and the variables of what is selected, or was clicked.

/** The listing whose lines are in the document. */
let listingShown = null;

/** What to show: a `listing`, the `places` to light in it, and what to say of them. */
function sourceToShow(waiting) {
  const { lit, selection, tick } = view;
  if (lit) return { listing: lit.run.listing, name: fullNameOf(lit.run), places: [lit] };
  const runs = selection ? selection.runs.filter((run) => isWaiting(run, tick)) : waiting.slice(0, 1);
  const places = runs.map((run) => standing(run, tick));
  if (runs.length === 1) return { listing: runs[0].listing, name: fullNameOf(runs[0]), places };
  if (!selection) return { places };
  const { listing } = selection.roles[0];
  if (runs.length) return { listing, name: `${runs.length} × ${listing.script}`, places };
  const ending = selection.runs.findLast((run) => endOf(run) === tick);
  const name = selection.roles.length === 1 ? fullNameOf(selection.runs[0]) : selection.name;
  return { listing, name, places: ending ? [standing(ending, tick)] : [], isOver: true, status: absence(selection, tick) };
}

/** Says that `selection` is not running at `tick`, and where it was last and is next. */
function absence({ name, runs }, tick) {
  const link = (to) => (to === tick ? "this tick" : rowButton("tick", "link", () => jumpTo(to), `tick ${to}`));
  const starts = runs.flatMap((run) => [run.start, ...run.waiting.map(([start]) => start)]);
  const [next] = rangeOf(starts.filter((start) => start > tick)) ?? [];
  if (runs.some((run) => run.start <= tick && tick < endOf(run))) {
    return [`${name} is paused.`, ...(next === undefined ? [] : [" It resumes on ", link(next), "."])];
  }
  const over = runs.filter((run) => endOf(run) <= tick);
  const last = over.reduce((latest, run) => (run.end >= latest.end ? run : latest), over[0]);
  const before = last ? [` It ${last.fate === "ended" ? "returned" : "was stopped"} on `, link(last.end), "."] : [];
  const after = next === undefined ? [] : [` It starts${last ? " again" : ""} on `, link(next), "."];
  return [`${name} is not running.`, ...before, ...after];
}

/** The lines of `listing`. A script that another macro wrote may have none of its own, but only `spots`. */
function linesOf(listing, spots) {
  const texts = `fn ${listing.script}(..) ${listing.text}`.split(/\r?\n/);
  const lines = texts.map((text, place) => ({ text, number: listing.first_line + place }));
  const hasSpot = ({ last }) => lines.some(({ number }) => number === last);
  if (listing.text !== "" && spots.every(hasSpot)) return { lines, isWhole: true };
  return { lines: [...new Set(spots)].map((spot) => ({ text: spot.text, number: spot.last })), isWhole: false };
}

/** `code`, with a place to wrap before each call of a chain and after each bracket. */
function breakable(code) {
  return code.split(/(?<=\))(?=\.)|(?<=\()(?!\))/).flatMap((piece, place) => (place ? [element("wbr", ""), piece] : [piece]));
}

function listSource(listing, spots) {
  const { lines, isWhole } = listing ? linesOf(listing, spots) : { lines: [] };
  if (isWhole && listing === listingShown) return;
  listingShown = isWhole ? listing : null;
  const rows = lines.map(({ text, number }) => {
    const row = element("div", "line", ...breakable(text));
    row.dataset.number = number;
    row.style.setProperty("--indent", text.replaceAll("\t", "    ").search(/\S|$/));
    return row;
  });
  byId("source").replaceChildren(...rows);
}

function showSource(waiting) {
  const { listing, name = "Source", places, isOver = false, status = [] } = sourceToShow(waiting);
  const spots = [...new Set(places.flatMap((place) => place.spots))];
  const awaits = [...new Set(places.map((place) => place.line?.spot))].filter(Boolean);
  const passed = [...new Set(places.flatMap(({ run }) => onTick(run.lines, view.tick)).map((line) => line.spot))];
  setText("script", name);
  setText("file", listing ? listing.file + (spots.length ? `:${spots[0].first}` : "") : "");
  byId("file").title = byId("file").textContent;
  replaceKeepingFocus(byId("status"), status);
  showVariables(places.length === 1 ? places[0].line : undefined);
  listSource(listing, spots);
  const source = byId("source");
  for (const row of source.children) {
    const isIn = ({ first, last }) => first <= row.dataset.number && row.dataset.number <= last;
    row.classList.toggle("lit", spots.some(isIn));
    row.classList.toggle("within", awaits.some(isIn));
    row.classList.toggle("passed", passed.some(isIn) && !awaits.some(isIn));
  }
  source.classList.toggle("over", isOver);
  scrollToLit(source);
}

function scrollToLit(source) {
  const lit = [...source.querySelectorAll(".lit")];
  if (!lit.length) return;
  const top = lit[0].offsetTop;
  const bottom = lit.at(-1).offsetTop + lit.at(-1).offsetHeight;
  if (top >= source.scrollTop && bottom <= source.scrollTop + source.clientHeight) return;
  source.scrollTop = top - Math.max((source.clientHeight - (bottom - top)) / 2, 0);
}

/** Shows the variables at `line`, and marks those that the line before it had with another value. */
function showVariables(line) {
  const before = line?.tick === view.tick ? line.run.lines[line.run.lines.lastIndexOf(line) - 1] : undefined;
  const rows = (line?.variables ?? []).map((variable) => {
    const [name, text] = variable;
    const short = text.includes('"') ? text : text.replace(/-?\d+\.\d{6,}(?![\de])/g, (number) => rounded(Number(number)));
    const value = Object.assign(element("div", "", short), { title: text === "_" ? "Its type is not known to be Debug." : text });
    value.dataset.variable = name;
    value.onclick = () => byId("variables").classList.toggle("whole");
    const hasChanged = before?.variables.some(([own]) => own === name) && !before.variables.includes(variable);
    value.classList.toggle("changed", Boolean(hasChanged));
    return [element("div", "faint", name), value];
  });
  update(byId("variables"), rows.flat());
}
