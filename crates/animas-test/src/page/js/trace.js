// The trace, unpacked. Nothing here touches the document.
//
// listing  a script's source
// spot     the lines of an await, a background task, a defer or a branch
// run      one script, from its start to its end
// line     one visit of a run to an await
// branch   one branch of a `priority`, from its start to its end
// role     all the runs of one script in one place, such as the `attack` of guard #0
// series   values, each with the tick from which it holds

class Trace {
  constructor({ steps = [], signals = [], rule = [], scripts = {} }) {
    this.times = [];
    for (const [count, length] of steps) {
      const start = this.times.at(-1) ?? 0;
      for (let step = 1; step <= count; step++) this.times.push(start + step * length);
    }
    this.lastTick = Math.max(this.times.length - 1, 0);
    this.linkScripts(scripts);
    /** The role that stands for the whole program. */
    this.root = cast(this.runs);
    this.linkSignals(signals);
    this.rule = rule.map((part) => ({ ...part, signal: withTicks(part.signal) }));
  }

  /** Turns each index into what it stands for. */
  linkScripts({ listings = [], spots = [], variables = [], messages = [], runs = [], branches = [], events = [] }) {
    for (const namesakes of groupBy(listings, (listing) => listing.script).values()) {
      namesakes.forEach((listing, place) => (listing.key = listing.script + (place ? `-${place + 1}` : "")));
    }
    spots.forEach((spot, number) => Object.assign(spot, { listing: listings[spot.listing], number }));
    const origin = ({ caller }) => {
      const run = runs[caller?.run];
      return { run, line: run?.lines[caller.line], spot: spots[caller?.spot] };
    };
    for (const run of runs) {
      run.listing = listings[run.listing];
      run.lines = run.lines.map(([spot, tick, order, kept]) => {
        return { run, spot: spots[spot], tick, order, variables: kept.map((index) => variables[index]), stages: [] };
      });
      run.lines.forEach((line, place) => (line.end = run.lines[place + 1]?.tick ?? endOf(run)));
      run.origin = origin(run);
      run.parent = run.origin.run;
      run.branch = branches[run.branch];
    }
    for (const branch of branches) {
      branch.origin = origin(branch);
      branch.spot = spots[branch.spot];
      branch.parent = branches[branch.branch];
      branch.stoppedBy = branches[branch.stopped_by];
    }
    const inLines = branches.filter(({ origin, member }) => origin.line && member === origin.run.member);
    for (const [line, own] of groupBy(inLines, (branch) => branch.origin.line)) line.stages = stagesOf(own);
    this.runs = runs;
    this.branches = branches;
    this.events = events.map(([tick, message, sender, line, spot, member]) => {
      const run = runs[sender];
      return { tick, ...messages[message], run, line: run?.lines[line], spot: spots[spot], member };
    });
  }

  /** A member's probe comes in a piece for each of its runs, and those are joined. */
  linkSignals(signals) {
    const order = ["in", "out", "probe"];
    signals.sort((a, b) => order.indexOf(a.group) - order.indexOf(b.group));
    this.signals = [];
    for (const [role, own] of groupBy(signals.map(withTicks), (signal) => this.runs[signal.run]?.role)) {
      for (const pieces of groupBy(own, (signal) => signal.name).values()) {
        const [ticks, values] = ["ticks", "values"].map((part) => pieces.flatMap((piece) => piece[part]));
        (role ?? this).signals.push({ ...pieces[0], ticks, values, role });
      }
    }
    this.signalsByName = new Map(this.signals.map((signal) => [signal.name, signal]));
  }

  timeOf(tick) {
    return this.times[tick] ?? 0;
  }

  /** The last tick at or before `time`, give or take rounding. */
  tickAt(time) {
    return Math.max(countWhile(this.times, (own) => own <= time + 1e-7) - 1, 0);
  }
}

function withTicks(signal) {
  let tick = 0;
  return { ...signal, ticks: signal.gaps.map((gap) => (tick += gap)) };
}

function valueAt(series, tick) {
  return series.values[countWhile(series.ticks, (own) => own <= tick) - 1] ?? null;
}

/** The tick on which a run or a branch is over. */
function endOf({ fate, end }) {
  return fate === "running" ? Infinity : end;
}

/** Each tick on which the running ones among `branches` change, with the innermost of them. */
function stagesOf(branches) {
  const starting = groupBy(branches, (branch) => branch.start);
  let running = [];
  return sortedSet(branches.flatMap((branch) => [branch.start, endOf(branch)])).filter(Number.isFinite).map((tick) => {
    running = [...running, ...(starting.get(tick) ?? [])].filter((branch) => tick < endOf(branch));
    return { tick, branches: running.filter((outer) => !running.some((inner) => inner.parent === outer)) };
  });
}

function isWaiting(run, tick) {
  const span = run.waiting[countWhile(run.waiting, ([start]) => start <= tick) - 1];
  return span !== undefined && tick < span[1];
}

/** The nearest source to `branch`: its own, or that of what it runs in. */
function spotOf(branch) {
  return ancestry(branch).find((outer) => outer.spot)?.spot ?? branch.origin.spot;
}

/** Where `run` stands at the end of `tick`: its line, and the spots and the text of what runs there. */
function standing(run, tick) {
  const line = lastBy(run.lines, tick);
  if (!line) return { run, spots: [], text: "" };
  const branches = lastBy(line.stages, tick)?.branches ?? [];
  if (!branches.length) return { run, line, spots: [line.spot], text: line.spot.text };
  const texts = branches.map((branch) => branch.spot?.text ?? `${spotOf(branch).text}: ${branch.name}`);
  return { run, line, spots: branches.map(spotOf), text: texts.join(" and ") };
}

/** Whether `run` is the outermost script of a member of a crowd. */
function isMember(run) {
  return run.member !== null && run.member !== run.parent?.member;
}

/** Gives each of `runs` its role, and returns the role above them all. */
function cast(runs) {
  const newRole = (parent, listing) => ({ parent, listing, runs: [], children: [], signals: [], namesakes: new Map() });
  const root = newRole();
  const roles = [root];
  for (const run of runs) {
    const parent = run.parent?.role ?? root;
    const label = run.listing.key + (isMember(run) ? `.${run.member}` : "");
    if (!parent.namesakes.has(label)) parent.namesakes.set(label, []);
    const namesakes = parent.namesakes.get(label);
    run.role = namesakes.find((role) => follows(run, role.runs.at(-1)));
    if (!run.role) {
      run.role = newRole(parent, run.listing);
      for (const list of [namesakes, parent.children, roles]) list.push(run.role);
    }
    run.role.runs.push(run);
  }
  for (const [label, namesakes] of roles.flatMap((role) => [...role.namesakes])) {
    namesakes.forEach((role, place) => {
      const [run] = role.runs;
      const isAlone = namesakes.length === 1;
      role.segment = isAlone ? label : `${label}~${place + 1}`;
      role.name = run.listing.script + (isMember(run) ? ` #${run.member}` : isAlone ? "" : ` (${place + 1})`);
    });
  }
  return root;
}

/** Whether `run` takes over the role of `last`. A new crowd numbers its members afresh. */
function follows(run, last) {
  const isSameCrowd = last.parent === run.parent && last.origin.line === run.origin.line;
  return endOf(last) <= run.start && (isSameCrowd || !isMember(run));
}

/** The name of a run's role, after that of the member that it runs in. */
function fullNameOf(run) {
  const member = ancestry(run).find(isMember);
  return member && member !== run ? `${member.role.name} › ${run.role.name}` : run.role.name;
}
