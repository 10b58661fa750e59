// The plots: a lane for each signal, each kind of event and each script. Only lanes in sight are drawn.

const MOST_LANES = 400;
/** The room at each end of a lane, so that marks on the first and last ticks show whole. */
const INSET = 6;

const page = JSON.parse(document.getElementById("data").textContent);
const trace = new Trace(page.traces[0] ?? {});
const expected = page.traces[1] && new Trace(page.traces[1]);
const [brokenTick, report] = page.failure ?? [];

/** What is looked at. `from` and `to` are the times at the ends of the lanes. */
const view = { tick: 0, from: 0, to: 0, run: null, chosen: null };

const byId = (id) => document.getElementById(id);
const ink = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Where `time` lies in a lane that is `width` wide. */
function xOf(time, width) {
  return INSET + ((time - view.from) / (view.to - view.from)) * (width - 2 * INSET);
}

/** A lane's canvas, cleared, and the things that lanes draw. */
class Pen {
  constructor(canvas) {
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    this.context = canvas.getContext("2d");
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.font = `11px ${getComputedStyle(canvas).fontFamily}`;
    this.context.textBaseline = "middle";
    this.glyph = this.context.measureText("m").width;
  }

  /** Where `tick` of `source` lies. A tick past the last lies at the lane's end. */
  x(tick, source = trace) {
    return tick > source.lastTick ? xOf(source.times.at(-1), this.width) + INSET : xOf(source.times[tick], this.width);
  }

  /** The places in `ticks`, which is sorted, of those in view and of one more at each side. */
  inView(ticks, source = trace) {
    const first = countWhile(ticks, (tick) => source.times[tick] < view.from);
    const end = countWhile(ticks, (tick) => source.times[tick] <= view.to);
    return [Math.max(first - 1, 0), Math.min(end + 1, ticks.length)];
  }

  box(left, right, top, bottom, colour) {
    this.context.fillStyle = colour;
    this.context.fillRect(left, top, Math.max(right - left, 1), bottom - top);
  }

  /** Writes as much of `text` as fits between `left` and `right`. */
  label(text, left, right, colour, y = this.height / 2) {
    const start = Math.max(left, 0) + 3;
    const fits = Math.floor((Math.min(right, this.width) - start - 2) / this.glyph);
    if (fits < Math.min(text.length, 3)) return;
    this.context.fillStyle = colour;
    this.context.fillText(text.length > fits ? `${text.slice(0, fits - 1)}…` : text, start, y);
  }

  /** Calls `draw(left, right, value)` for each stretch of `series`, but for those that others hide. */
  stretches({ ticks, values }, draw, source = trace) {
    const [first, end] = this.inView(ticks, source);
    let covered = -Infinity;
    for (let place = first; place < end; place++) {
      if (values[place] === null || values[place] === false) continue;
      const left = this.x(ticks[place], source);
      const right = this.x(ticks[place + 1] ?? Infinity, source);
      if (right <= covered) continue;
      covered = Math.max(right, left + 1);
      draw(Math.max(left, -1), Math.min(right, this.width + 1), values[place]);
    }
  }

  /** Draws numbers as steps. Of all that fall in one pixel, only the extremes and the last show. */
  curve({ ticks, values }, [low, high], colour, source = trace) {
    const yOf = (value) => this.height - 5 - (high > low ? (value - low) / (high - low) : 0) * (this.height - 10);
    const [first, end] = this.inView(ticks, source);
    const pixelOf = (place) => Math.min(Math.max(Math.round(this.x(ticks[place] ?? Infinity, source)), -2), this.width + 2);
    const path = new Path2D();
    let isDown = false;
    for (let place = first; place < end; ) {
      const x = pixelOf(place);
      let least = Infinity;
      let most = -Infinity;
      let last;
      for (; place < end && pixelOf(place) === x; place++) {
        last = values[place];
        if (!isNumber(last)) continue;
        least = Math.min(least, last);
        most = Math.max(most, last);
      }
      if (least <= most) {
        if (!isDown) path.moveTo(x, yOf(least));
        path.lineTo(x, yOf(least));
        path.lineTo(x, yOf(most));
      }
      isDown = isNumber(last);
      if (!isDown) continue;
      path.lineTo(x, yOf(last));
      path.lineTo(pixelOf(place), yOf(last));
    }
    this.context.strokeStyle = colour;
    this.context.lineWidth = 1.5;
    this.context.lineJoin = "bevel";
    this.context.stroke(path);
  }

  /** Writes `text` on a patch of paper, so that it can be read over a curve. */
  caption(text, y) {
    this.context.globalAlpha = 0.8;
    this.box(INSET, INSET + text.length * this.glyph + 6, y - 6, y + 6, ink("paper"));
    this.context.globalAlpha = 1;
    this.label(text, INSET, this.width, ink("faint"), y);
  }

  bounds([low, high]) {
    const short = (number) => String(Number(number.toPrecision(6)));
    if (high > low) this.caption(short(high), 13);
    this.caption(short(low), this.height - 13);
  }

  /** The values of `series` that are in view. */
  valuesInView({ ticks, values }, source = trace) {
    const [first, end] = this.inView(ticks, source);
    return values.slice(first, source.times[ticks[end - 1]] > view.to ? end - 1 : end);
  }

  /** Draws a pin for each event, with its text where there is room. */
  pins({ ticks, values }, colour) {
    const [first, end] = this.inView(ticks);
    const pins = [];
    for (let place = first; place < end; place++) {
      const x = this.x(ticks[place]);
      if (values[place] !== null && !(x - pins.at(-1)?.x < 1)) pins.push({ x, text: String(values[place]) });
    }
    pins.forEach(({ x, text }, place) => {
      this.box(x - 0.5, x + 0.5, 6, this.height, colour);
      this.box(x - 2.5, x + 2.5, 4, 9, colour);
      if (x >= 0) this.label(text.replace(/^! ?/, ""), x + 3, (pins[place + 1]?.x ?? this.width) - 3, colour);
    });
  }
}

/** The least and the greatest number in any of `lists`. */
function rangeOf(...lists) {
  let low = Infinity;
  let high = -Infinity;
  for (const list of lists) {
    for (const value of list) {
      if (isNumber(value) && value < low) low = value;
      if (isNumber(value) && value > high) high = value;
    }
  }
  return low <= high ? [low, high] : null;
}

function signalLane(signal) {
  const other = signal.group === "out" ? expected?.signalsByName.get(signal.name) : undefined;
  const isCurve = signal.values.some(isNumber);
  const draw = (pen) => {
    const colour = ink(signal.group);
    if (signal.is_events) return pen.pins(signal, colour);
    if (isCurve) {
      const range = rangeOf(pen.valuesInView(signal), other ? pen.valuesInView(other, expected) : []);
      if (!range) return;
      if (other) pen.curve(other, range, ink("broken"), expected);
      pen.curve(signal, range, colour);
      return pen.bounds(range);
    }
    pen.stretches(signal, (left, right, value) => {
      if (value === true) return pen.box(left, right, 6, pen.height - 5, colour);
      pen.box(left, left + 1, 3, pen.height - 2, colour);
      pen.label(String(value), left, right, colour);
    });
  };
  return { name: signal.name, style: signal.group, isTall: isCurve, draw };
}

function eventLane(kind, events) {
  const series = { ticks: events.map((event) => event.tick), values: events.map((event) => event.text) };
  return { name: kind, style: "event", draw: (pen) => pen.pins(series, ink("event")) };
}

/** The await at which `runs`, which do not overlap, stand over time. */
function sitesOver(runs) {
  const series = { ticks: [], values: [] };
  const spans = runs.flatMap((run) => run.waiting.map(([start, end]) => ({ run, start, end })));
  const add = (tick, site) => {
    if (series.ticks.at(-1) !== tick) series.ticks.push(tick);
    series.values[series.ticks.length - 1] = site;
  };
  for (const { run, start, end } of spans.sort((a, b) => a.start - b.start)) {
    add(start, siteAt(run, start));
    const first = countWhile(run.lines, (line) => line.tick <= start);
    const last = countWhile(run.lines, (line) => line.tick < end);
    for (const line of run.lines.slice(first, last)) add(line.tick, line.site);
    if (end <= trace.lastTick) add(end, null);
  }
  return series;
}

/** How many of `runs` are waiting over time. */
function countsOver(runs) {
  const steps = new Map([[0, 0]]);
  for (const [start, end] of runs.flatMap((run) => run.waiting)) {
    steps.set(start, (steps.get(start) ?? 0) + 1);
    if (end <= trace.lastTick) steps.set(end, (steps.get(end) ?? 0) - 1);
  }
  const ticks = [...steps.keys()].sort((a, b) => a - b);
  let count = 0;
  return { ticks, values: ticks.map((tick) => (count += steps.get(tick))) };
}

/** A band of the script's lines. Where several of it run at once, their number, or the band of the one in view. */
function scriptLane(listing, runs, depth) {
  const counts = countsOver(runs);
  const [, most] = rangeOf(counts.values);
  const alone = most <= 1 && sitesOver(runs);
  const draw = (pen) => {
    const own = [...ancestry(view.chosen)].find((run) => run.listing === listing);
    const sites = alone || (own && sitesOver([own]));
    if (!sites) {
      const colour = ink("rule");
      pen.stretches(counts, (left, right, count) => pen.box(Math.floor(left), Math.ceil(right), (pen.height - 2) * (1 - count / most) + 2, pen.height, colour));
      return pen.caption(`up to ${most} at once`, pen.height / 2);
    }
    const lightness = ink("band-lightness");
    const colour = ink("text");
    pen.stretches(sites, (left, right, site) => {
      pen.box(left, right - 1, 2, pen.height - 2, `hsl(${(site.number * 137.5 + 210) % 360} 70% ${lightness})`);
      pen.label(site.text, left, right, colour);
    });
  };
  return { name: " ".repeat(Math.min(depth, 6)) + listing.script, style: "script", draw };
}

function* ancestry(run) {
  for (; run; run = run.parent) yield run;
}

function drawAxis(pen) {
  const least = ((view.to - view.from) * 70) / pen.width;
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = [1, 2, 5, 10].map((step) => step * power).find((gap) => gap >= least);
  const decimals = Math.max(-Math.floor(Math.log10(gap) + 1e-9), 0);
  const colour = ink("faint");
  for (let mark = Math.ceil(view.from / gap); mark * gap <= view.to; mark++) {
    const x = xOf(mark * gap, pen.width);
    const text = `${(mark * gap).toFixed(decimals)} s`;
    if (x + (text.length + 1) * pen.glyph > pen.width) continue;
    pen.box(x, x + 1, 6, pen.height, colour);
    pen.label(text, x + 1, pen.width, colour);
  }
}

/** A lane for each script, under that of the script which first awaited it. */
function scriptLanes() {
  const scripts = [...groupBy(trace.runs, (run) => run.listing)];
  const callees = groupBy(scripts, ([, runs]) => runs[0].parent?.listing);
  const under = (caller, depth) =>
    (callees.get(caller) ?? []).flatMap(([listing, runs]) => [scriptLane(listing, runs, depth), ...under(listing, depth + 1)]);
  return under(undefined, 0);
}

const fixedLanes = [
  ...scriptLanes(),
  ...[...groupBy(trace.events, (event) => event.kind)].map(([kind, events]) => eventLane(kind, events)),
];
const painters = new Map([[byId("axis").querySelector("canvas"), drawAxis]]);
const inSight = new Set();
const lookout = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) inSight.delete(target);
    if (!isIntersecting || !painters.has(target)) continue;
    inSight.add(target);
    paint(target);
  }
});

function paint(canvas) {
  if (canvas.clientWidth > 2 * INSET) painters.get(canvas)(new Pen(canvas));
}

function drawLanes() {
  inSight.forEach(paint);
}

/** Lays out the lanes, with the probes of the chosen script's member. */
function buildLanes() {
  for (const canvas of byId("lanes").querySelectorAll("canvas")) {
    lookout.unobserve(canvas);
    painters.delete(canvas);
    inSight.delete(canvas);
  }
  const signals = trace.signalsFor(view.chosen);
  const rows = [...fixedLanes, ...signals.slice(0, MOST_LANES).map(signalLane)].map(({ name, style, isTall, draw }) => {
    const canvas = element("canvas", "");
    const label = element("div", `name ${style}`, name);
    label.title = name;
    painters.set(canvas, draw);
    return element("div", isTall ? "lane tall" : "lane", label, canvas);
  });
  if (signals.length > MOST_LANES) rows.push(element("div", "note", `and ${signals.length - MOST_LANES} more signals`));
  byId("lanes").replaceChildren(...rows);
  for (const canvas of painters.keys()) lookout.observe(canvas);
}
