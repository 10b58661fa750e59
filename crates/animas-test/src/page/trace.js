// The trace, unpacked, and what can be asked of it. Nothing here touches the document.

/** How many items at the start of a sorted list pass `test`. */
function countWhile(list, test) {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

class Trace {
  constructor({ steps = [], signals = [], listings = [], sites = [], runs = [], events = [] }) {
    this.times = [];
    for (const [count, length] of steps) {
      const start = this.times.at(-1) ?? 0;
      for (let step = 1; step <= count; step++) this.times.push(start + step * length);
    }
    this.lastTick = Math.max(this.times.length - 1, 0);

    const order = ["in", "out", "probe"];
    this.signals = signals.sort((a, b) => order.indexOf(a.group) - order.indexOf(b.group));
    for (const signal of signals) {
      let tick = 0;
      signal.ticks = signal.gaps.map((gap) => (tick += gap));
    }
    this.signalsByName = new Map(signals.map((signal) => [signal.name, signal]));
    this.signalsByMember = groupBy(signals, (signal) => signal.member);

    this.sites = sites.map(([listing, line, text], number) => ({ listing: listings[listing], line, text, number }));
    for (const run of runs) {
      run.parent = runs[run.parent] ?? null;
      run.lines = run.lines.map(([site, tick]) => ({ site: this.sites[site], tick, run }));
      run.listing = run.lines[0]?.site.listing;
    }
    this.runs = runs.filter((run) => run.listing);
    this.events = events.map(([tick, run, kind, text]) => ({ tick, run: runs[run] ?? null, kind, text }));

    const changes = new Set(this.events.map((event) => event.tick));
    for (const run of this.runs) {
      for (const line of run.lines) changes.add(line.tick);
      for (const [, end] of run.waiting) changes.add(Math.min(end, this.lastTick));
    }
    for (const signal of signals.filter((signal) => !signal.values.some(isNumber))) {
      for (const tick of signal.ticks) changes.add(tick);
    }
    /** The ticks on which something other than a number changes. */
    this.changes = [...changes].sort((a, b) => a - b);
  }

  /** The last tick at or before `time`, give or take rounding. */
  tickAt(time) {
    return Math.max(countWhile(this.times, (own) => own <= time + 1e-7) - 1, 0);
  }

  /** The signals of no member, and those of the member that `run` belongs to. */
  signalsFor(run) {
    const members = new Set([null, run?.member ?? null]);
    return [...members].flatMap((member) => this.signalsByMember.get(member) ?? []);
  }

  waitingAt(tick) {
    return this.runs.filter((run) => isWaiting(run, tick));
  }

  eventsAt(tick) {
    return onTick(this.events, tick);
  }
}

const isNumber = (value) => typeof value === "number";

/** Those of `items`, which are in order of their ticks, that lie on `tick`. */
function onTick(items, tick) {
  return items.slice(countWhile(items, (item) => item.tick < tick), countWhile(items, (item) => item.tick <= tick));
}

function valueAt(signal, tick) {
  return signal.values[countWhile(signal.ticks, (own) => own <= tick) - 1] ?? null;
}

function isWaiting(run, tick) {
  const span = run.waiting[countWhile(run.waiting, ([start]) => start <= tick) - 1];
  return span !== undefined && tick < span[1];
}

/** The await at which `run` stands at the end of `tick`. */
function siteAt(run, tick) {
  return run.lines[countWhile(run.lines, (line) => line.tick <= tick) - 1].site;
}

/** A run's script, and its member if it is the first script of one. */
function nameOf(run) {
  return run.listing.script + (isMember(run) ? ` #${run.member}` : "");
}

function isMember(run) {
  return run.member !== null && run.member !== run.parent?.member;
}
