// What happened on each tick, and why.
//
// A happening has a `tick`, an `order` within that, a `sort`, the `run` that it is about and a `text`.
// Like a cause, it says what to light in the source: `spots`, and the `line` whose variables go with them.

const quoted = (code) => `\`${code}\``;

/** Every happening of `trace`. On each tick the events come first, and then the rest as they happened. */
function happeningsOf(trace) {
  const sending = new Set(trace.events.map((event) => event.line));
  // A line that only sends an event is told by that event.
  const isTold = (line) => line.end > line.tick || !sending.has(line);
  const all = [
    ...trace.events.map(eventHappening),
    ...trace.runs.flatMap(runHappenings),
    ...trace.branches.flatMap(branchHappenings),
    ...trace.runs.flatMap((run) => run.lines).filter(isTold).map(lineHappening),
  ];
  return all.sort((a, b) => byTick(a, b) || a.order - b.order || (b.sort === "stop") - (a.sort === "stop"));
}

function eventHappening(event) {
  const hint = event.has_value ? undefined : "To see its value, name its type in the trace's with_events.";
  return { ...event, order: -1, sort: "event", spots: event.spot ? [event.spot] : [], hint };
}

function lineHappening(line) {
  const { run, spot, tick, order } = line;
  const verb = line === run.lines[0] ? "starts at" : line.end > tick ? "goes on to" : "passes";
  return { tick, order, sort: "line", run, line, spots: [spot], kind: verb, text: `${verb} ${quoted(spot.text)}` };
}

function runHappenings(run) {
  const tell = (tick, order, sort, text, cause) => ({ ...standing(run, tick), tick, order, sort, kind: text, text, cause });
  const told = [];
  run.waiting.forEach(([start, end], place) => {
    if (place > 0) told.push(tell(start, 0, "line", "resumes"));
    if (end < run.end) told.push(tell(end, 0, "stop", "is paused"));
  });
  if (run.fate === "ended") told.push(tell(run.end, run.order, "end", "returns"));
  if (isStopped(run)) told.push(tell(run.end, run.order, "stop", "is stopped", causeOfStop(run)));
  return told;
}

function branchHappenings(branch) {
  const task = branch.name + (branch.spot ? `, ${quoted(branch.spot.text)}` : "");
  const [first, last] = branch.orders;
  const tell = (tick, order, sort, verb, cause) => {
    const words = { kind: `${verb} ${branch.name}`, text: `${verb} ${task}` };
    return { ...sourceOf(branch), ...words, member: branch.member, tick, order, sort, cause };
  };
  const reason = branch.condition && { ...sourceOf(branch), text: `as ${quoted(branch.condition)} holds` };
  const told = [tell(branch.start, first, "branch", "takes", reason)];
  if (branch.is_script) return told;
  if (branch.fate === "ended") told.push(tell(branch.end, last, "end", "finishes"));
  if (branch.fate === "stopped") told.push(tell(branch.end, last, "stop", "stops", causeOutside(branch, branch)));
  return told;
}

function sourceOf(branch) {
  const spot = spotOf(branch);
  return { run: branch.origin.run, line: branch.origin.line, spots: spot ? [spot] : [] };
}

const isStopped = (run) => run.fate === "stopped" || run.fate === "left";

function causeOfStop(run) {
  const cause = causeOutside(run, run.branch);
  if (cause) return cause;
  const { line, spot } = run.origin;
  const because = (text) => ({ run: run.parent, line, spots: spot ? [spot] : [], text });
  if (run.fate === "left") return because("as it is no longer stepped");
  if (isMember(run)) return because("by a despawn, or by the task round it");
  return because(spot ? `by ${quoted(spot.text)}` : "from outside any script");
}

/** What stopped a run or a branch, if that was a higher branch than `branch`, or its caller's moving on. */
function causeOutside({ origin: { run: caller, line, spot }, end }, branch) {
  const higher = ancestry(branch).find((outer) => outer.stoppedBy && outer.end === end)?.stoppedBy;
  if (higher) {
    const condition = higher.condition ? `, as ${quoted(higher.condition)} holds` : "";
    return { ...sourceOf(higher), text: `by ${higher.name}${condition}` };
  }
  if (!caller) return undefined;
  if (isStopped(caller) && caller.end === end) {
    const first = causeOfStop(caller);
    return first.isPassedDown ? first : { ...first, text: `with ${caller.role.name}, ${first.text}`, isPassedDown: true };
  }
  const because = (text) => ({ run: caller, line, spots: spot ? [spot] : [], text });
  if (line) return line.end === end ? because(`as ${quoted(spot.text)} ends`) : undefined;
  if (endOf(caller) === end) return because(`as ${caller.role.name} returns`);
  return onTick(caller.lines, end).length ? because(`as ${caller.role.name} ends it`) : undefined;
}

/** Who a happening is about. A member of a crowd need not be a script. */
function subjectOf({ run, member = null }) {
  const other = member !== null && member !== run?.member ? `#${member}` : "";
  return [run && fullNameOf(run), other].filter(Boolean).join(" › ");
}

/** The ticks on which a signal changes, other than from one number to another. */
function stepsOf({ ticks, values }) {
  return ticks.filter((_, place) => !isNumber(values[place]) || !isNumber(values[place - 1]));
}
