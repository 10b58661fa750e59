// The lanes: one for each part of a rule, script, kind of event and signal.
//
// A lane has an `id`, a `name`, a `style` and `draw(pen)`, which may return a caption. `at(tick)` tells
// what lies there, as a `text` and perhaps a `source` to light, and a click snaps to one of its `marks`.

const seriesOf = (items, valueOf) => ({ ticks: items.map((item) => item.tick), values: items.map(valueOf) });

/** Gives what `make` makes, which is called only once. */
function lazily(make) {
  let made;
  return () => (made ??= make());
}

function signalLane(signal, source = trace) {
  const other = signal.group === "out" && source === trace ? expected?.signalsByName.get(signal.name) : undefined;
  const isCurve = !signal.is_events && signal.values.some(isNumber);
  const style = source === trace ? signal.group : "broken";
  const draw = (pen) => {
    const colour = ink(style);
    if (signal.is_events) return pen.pins(signal, colour, source);
    if (!isCurve) return drawStates(pen, signal, colour, source);
    const range = rangeOf(pen.valuesInView(signal, source), other ? pen.valuesInView(other, expected) : []);
    if (!range) return "";
    if (other) pen.curve(other, range, ink("broken"), expected);
    pen.curve(signal, range, colour, source);
    return [...new Set(range)].map(rounded).join(" to ");
  };
  const at = (tick) => {
    const value = valueAt(signal, source.tickAt(trace.timeOf(tick)));
    return value === null ? undefined : { text: rounded(value) };
  };
  const marks = () => (source === trace ? stepsOf(signal).filter((tick) => valueAt(signal, tick) !== null) : []);
  const owner = signal.role ? `${pathOf(signal.role).join("/")}/` : "";
  const id = source === trace ? owner + signal.name : `expected ${signal.name}`;
  const name = source === trace ? signal.name : id;
  return { id, name, style, isTall: isCurve, draw, at, marks: lazily(marks) };
}

function drawStates(pen, signal, colour, source) {
  const draw = (left, right, value) => {
    if (value === true) return pen.box(left, right, 6, pen.height - 5, colour);
    pen.box(left, left + 1, 3, pen.height - 2, colour);
    pen.label(String(value), left, right, colour);
  };
  pen.stretches(signal, draw, source);
}

/** The lane of `signal`, and that of what was expected if that differs and cannot be drawn behind it. */
function signalLanes(signal) {
  const lane = signalLane(signal);
  const other = signal.group === "out" && !lane.isTall && expected?.signalsByName.get(signal.name);
  const isSame = (part) => other[part].length === signal[part].length && other[part].every((item, place) => item === signal[part][place]);
  return other && !(isSame("ticks") && isSame("values")) ? [lane, signalLane(other, expected)] : [lane];
}

function ruleLane({ signal, depth, is_blamed }, place) {
  const at = (tick) => ({ text: `${signal.name} is ${valueAt(signal, tick)}` });
  return { ...signalLane(signal), id: `rule ${place}`, style: is_blamed ? "broken" : "rule", depth, at };
}

function eventLane(kind, events) {
  const ticks = [...groupBy(events, (event) => event.tick)].map(([tick, all]) => ({ tick, all }));
  const series = lazily(() => seriesOf(ticks, ({ all }) => summary(all)));
  const at = (tick) => {
    const all = onTick(events, tick);
    const lines = all.slice(0, 10).map((event) => `${subjectOf(event)} ${event.text}`.trim());
    if (all.length > lines.length) lines.push(`and ${all.length - lines.length} more`);
    return all.length ? { text: lines.join("\n"), source: all[0] } : undefined;
  };
  const draw = (pen) => pen.pins(series(), ink("event"));
  return { id: kind, name: kind, style: "event", draw, at, marks: () => series().ticks };
}

/** The events of one kind and one tick, on one line. */
function summary(events) {
  const words = (text) => text.replace(/^(! clean-up|\? request|= reply|!)( |$)/, "");
  const texts = [...groupBy(events, (event) => event.text)];
  if (texts.length > FEW) return `${events.length} × ${words(events[0].kind)}`;
  return texts.map(([text, like]) => (like.length > 1 ? `${like.length} × ` : "") + words(text)).join(", ");
}

/** Where `runs`, which do not overlap, stand over time. */
function bandsOf(runs) {
  const series = { ticks: [], values: [] };
  const add = (tick, band) => {
    if (series.ticks.at(-1) !== tick) series.ticks.push(tick);
    series.values[series.ticks.length - 1] = band;
  };
  const spans = runs.flatMap((run) => {
    const moves = sortedSet(run.lines.flatMap((line) => [line, ...line.stages]).map(({ tick }) => tick));
    return run.waiting.map(([start, end]) => ({ run, moves, start, end }));
  });
  for (const { run, moves, start, end } of spans.sort((a, b) => a.start - b.start)) {
    const later = moves.slice(countWhile(moves, (tick) => tick <= start), countWhile(moves, (tick) => tick < end));
    for (const tick of [start, ...later]) add(tick, standing(run, tick));
    if (end <= trace.lastTick) add(end, null);
  }
  return series;
}

/** How many of `runs` are waiting over time. */
function countsOf(runs) {
  const steps = new Map([[0, 0]]);
  for (const [start, end] of runs.flatMap((run) => run.waiting)) {
    steps.set(start, (steps.get(start) ?? 0) + 1);
    if (end <= trace.lastTick) steps.set(end, (steps.get(end) ?? 0) - 1);
  }
  const ticks = sortedSet(steps.keys());
  let count = 0;
  return { ticks, values: ticks.map((tick) => (count += steps.get(tick))) };
}

/** A band for each line of `roles`, or their number if several run at once. A line that takes no time is a wedge. */
function scriptLane(path, roles) {
  const contents = lazily(() => {
    const runs = runsOf(roles);
    const counts = countsOf(runs);
    const [, most] = rangeOf(counts.values);
    const instants = runs.flatMap((run) => run.lines.filter((line) => line.end === line.tick)).sort(byTick);
    return { counts, most, instants, wedges: seriesOf(instants, () => true), bands: most <= 1 && bandsOf(runs) };
  });
  const draw = (pen) => {
    const { counts, most, bands, wedges } = contents();
    if (bands) drawBands(pen, bands);
    else drawCounts(pen, counts, most);
    pen.wedges(wedges, ink("text"));
  };
  const at = (tick, isSnapped) => {
    const { counts, bands, instants } = contents();
    const passed = isSnapped ? onTick(instants, tick) : [];
    const texts = new Set(passed.map((line) => line.spot.text));
    if (passed.length) return { text: [...texts].join("\n"), source: { run: passed[0].run, line: passed[0], spots: [passed[0].spot] } };
    if (!bands) return valueAt(counts, tick) ? { text: `${valueAt(counts, tick)} running`, path } : undefined;
    const band = valueAt(bands, tick);
    return band ? { text: `${fullNameOf(band.run)}: ${band.text}`, source: band } : undefined;
  };
  const marks = () => contents().wedges.ticks;
  return { id: path.join("/"), name: nameOfRoles(roles), style: "script", depth: path.length - 1, path, draw, at, marks, marksAreAtTop: true };
}

function drawBands(pen, bands) {
  const [lightness, colour] = [ink("band-lightness"), ink("text")];
  pen.stretches(bands, (left, right, { spots, text }) => {
    pen.box(left, right - 1, 2, pen.height - 2, `hsl(${(spots[0].number * 137.5 + 210) % 360} 70% ${lightness})`);
    pen.label(text, left, right, colour);
  });
}

function drawCounts(pen, counts, most) {
  const colour = ink("count");
  pen.stretches(counts, (left, right, count) => {
    pen.box(Math.floor(left), Math.ceil(right), (pen.height - 2) * (1 - count / most) + 2, pen.height, colour);
  });
  pen.label(`up to ${most} at once`, INSET, pen.width, ink("text"));
}

/** The lanes of what `roles`, which are at `path`, await. Many roles of one script share a lane. */
function lanesUnder(path, roles) {
  const scripts = groupBy(roles.flatMap((role) => role.children), (role) => role.listing);
  return [...scripts].flatMap(([listing, like]) => {
    const isApart = roles.length === 1 && like.length <= FEW;
    const shares = isApart ? like.map((role) => [role.segment, [role]]) : [[listing.key, like]];
    return shares.flatMap(([segment, own]) => lanesFrom([...path, segment], own));
  });
}

function lanesFrom(path, roles) {
  const canFold = roles.some((role) => role.children.length);
  const lane = { ...scriptLane(path, roles), canFold };
  return folded.has(lane.id) ? [lane] : [lane, ...lanesUnder(path, roles)];
}

/** The selection's callers, itself and all under it, or with none, every script. */
function scriptLanes(selection) {
  if (!selection) return lanesUnder([], [trace.root]);
  const callers = selection.levels.slice(0, -1).map((roles, place) => scriptLane(selection.path.slice(0, place + 1), roles));
  return [...callers, ...lanesFrom(selection.path, selection.roles)];
}

function eventLanes(selection) {
  const events = happenings.filter(({ sort, run }) => sort === "event" && (!selection || selection.holds(run)));
  return [...groupBy(events, (event) => event.kind)].map(([kind, like]) => eventLane(kind, like));
}

/** Each heading, with the lanes under it. */
function sections(selection) {
  const signals = groupBy([...trace.signals, ...(selection?.probes() ?? [])], (signal) => signal.group);
  const ofGroup = (group) => (signals.get(group) ?? []).flatMap(signalLanes);
  const all = [
    ["the rule", trace.rule.map(ruleLane)],
    ["scripts", scriptLanes(selection)],
    ["events", eventLanes(selection)],
    ["inputs", ofGroup("in")],
    ["outputs", ofGroup("out")],
    ["probes", ofGroup("probe")],
  ];
  return all.filter(([, lanes]) => lanes.length);
}

/** The lane with this `id`, if it is among `lanes`, or is a script's or a member's probe. */
function laneCalled(id, lanes) {
  const shown = lanes.find((lane) => lane.id === id);
  const path = id.split("/");
  const script = Selection.at(trace, path);
  if (script) return scriptLane(path, script.roles);
  const probe = Selection.at(trace, path.slice(0, -1))?.probes().find((signal) => signal.name === path.at(-1));
  return shown ?? (probe && signalLane(probe));
}
