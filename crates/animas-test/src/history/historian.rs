//! Building a history from each step's journal.
//!
//! A running script has no identity, since it is a plain value. So it is known again on the next
//! step by where it waits, and among scripts that wait in the same place, by the order of stepping.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::panic::AssertUnwindSafe;

use animas::__journal::{BranchStep, Journal, Note, Sent, source_of};
use animas::{Active, Id, Reading, Time};

use super::branches::Selectors;
use super::probes::Probes;
use super::wording::{plain_value, tidy};
use super::{Emission, History, Item, Line, Origin, Outcome, Part, Run, Site, Stamp};

/// Where a script waits: its caller, its member and its site.
type Place = (Option<usize>, Option<Id>, usize);

/// A script whose notes are being read.
struct Frame {
    run: usize,
    state: State,
    /// The number of the background task or defer whose notes these are.
    background: Option<usize>,
}

/// What a note that the journal refers to is about.
#[derive(Clone, Copy)]
enum Subject {
    Run(usize),
    Branch(usize),
    Probe(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Awaiting,
    BetweenLines,
    Cancelled,
}

#[derive(Default)]
pub(crate) struct Historian {
    history: History,
    site_numbers: BTreeMap<(u32, &'static str, &'static str, &'static str), usize>,
    /// The runs that wait at each place, in the order of their next steps.
    waiting: BTreeMap<Place, VecDeque<usize>>,
    /// The runs that were last seen at each place, and may yet resume.
    stopped: BTreeMap<Place, Vec<usize>>,
    stack: Vec<Frame>,
    selectors: Selectors,
    probes: Probes,
    /// The runs that have resumed on this tick.
    resumed: BTreeSet<usize>,
    /// The runs that have been cancelled on this tick.
    cancelled: BTreeSet<usize>,
    now: Stamp,
    last_tick: Time,
}

impl Historian {
    /// Reads the journal of a step, whose report has these `probes`.
    pub fn read(&mut self, tick: usize, time: Time, journal: Journal, probes: &[Reading]) {
        self.last_tick = self.now.time;
        self.now = Stamp { tick, time, order: 0 };
        self.stack.clear();
        self.resumed.clear();
        let subjects = Vec::from_iter(journal.notes.into_iter().map(|note| self.read_note(note)));
        let mut runs = Vec::new();
        let mut branches = BTreeSet::new();
        let mut probes = probes.iter();
        for place in journal.waiting.into_iter().chain(journal.parts) {
            match subjects[place] {
                Some(Subject::Run(run)) => runs.push(run),
                Some(Subject::Branch(branch)) => _ = branches.insert(branch),
                Some(Subject::Probe(probe)) => {
                    let member = probes.next().and_then(|reading| reading.member);
                    let owner = self.probes.owner(probe, member, &self.history);
                    self.history.probe_owners.push(owner);
                }
                None => {}
            }
        }
        self.close_tick(runs.into_iter());
        self.selectors.close_tick(&branches, self.now, &mut self.history);
        self.probes.clear();
    }

    fn read_note(&mut self, note: Note) -> Option<Subject> {
        self.now.order += 1;
        match note {
            Note::Start(active, awaits) => {
                let run = self.add_run(active, awaits == 1);
                self.enter(run, State::BetweenLines);
            }
            Note::Step(active) => self.open(active, State::Awaiting),
            Note::Cancel(active) => self.open(active, State::Cancelled),
            Note::Await(variables) => return self.wait(variables).map(Subject::Run),
            Note::Finish => self.set_state(State::BetweenLines),
            Note::Reach(active, late) => self.reach(active, late),
            Note::Return(late) => self.end(late),
            Note::Close => self.close(),
            Note::Event(sent, late) => self.emit(sent, late),
            Note::Probe => return Some(Subject::Probe(self.probes.read(self.current()))),
            Note::Member => self.probes.turn(),
            Note::Background(number) => self.set_background(Some(number)),
            Note::Foreground => self.set_background(None),
            Note::Branch(step, late) => self.open_branch(step, late),
            Note::BranchOver(late) => {
                let end = late.map(|late| self.stamp(late));
                return self.selectors.close(end, &mut self.history).map(Subject::Branch);
            }
        }
        None
    }

    pub fn finish(mut self) -> History {
        for run in &mut self.history.runs {
            if run.outcome == Outcome::Running {
                run.end = self.now;
            }
        }
        Selectors::finish(self.now, &mut self.history);
        self.history
    }

    /// The moment `late` before this tick. A bent clock may claim more than the whole step.
    fn stamp(&self, late: Time) -> Stamp {
        let time = (self.now.time - late).clamp(self.last_tick, self.now.time);
        Stamp { time, ..self.now }
    }

    /// The innermost script whose notes are open.
    fn current(&self) -> Option<usize> {
        self.stack.last().map(|frame| frame.run)
    }

    fn open(&mut self, active: Active, state: State) {
        let run = self.recognise(active);
        if state == State::Cancelled {
            self.history.runs[run].cancelled = Some(self.now.order);
        }
        self.enter(run, state);
    }

    fn enter(&mut self, run: usize, state: State) {
        self.probes.meet(run);
        self.stack.push(Frame { run, state, background: None });
    }

    fn origin(&self) -> Origin {
        let run = self.current();
        let part = self.stack.last().map_or(Part::Start, |frame| {
            let line = self.history.runs[frame.run].lines.len().checked_sub(1);
            frame.background.map(Part::Background).or(line.map(Part::Line)).unwrap_or_default()
        });
        let branch = self.selectors.innermost();
        let branch = branch.filter(|branch| self.history.branches[*branch].origin.run == run);
        Origin { run, part, branch }
    }

    fn open_branch(&mut self, step: BranchStep, late: Time) {
        let (origin, start) = (self.origin(), self.stamp(late));
        if let Some(new) = self.selectors.open(step, origin, start, &mut self.history) {
            self.add(Item::Branch(new));
        }
    }

    /// Gives the script that steps its task, and keeps its `variables` if it has shown them.
    fn wait(&mut self, variables: Vec<Reading>) -> Option<usize> {
        let run = self.current()?;
        if let Some(line) = self.history.runs[run].lines.last_mut()
            && line.variables.is_empty()
        {
            line.variables = variables;
        }
        Some(run)
    }

    fn set_background(&mut self, background: Option<usize>) {
        if let Some(frame) = self.stack.last_mut() {
            frame.background = background;
        }
    }

    fn set_state(&mut self, state: State) {
        if let Some(frame) = self.stack.last_mut() {
            frame.state = state;
        }
    }

    /// The run that waits at `active`. One that began before the trace did is new to us.
    fn recognise(&mut self, active: Active) -> usize {
        let caller = self.current();
        let place = (caller, active.member, self.site(active));
        if let Some(run) = self.waiting.get_mut(&place).and_then(VecDeque::pop_front) {
            return run;
        }
        let Some(run) = self.stopped.get_mut(&place).and_then(Vec::pop) else {
            let run = self.add_run(active, false);
            self.add_line(run, active, self.now);
            return run;
        };
        let resumed = &mut self.history.runs[run];
        resumed.outcome = Outcome::Running;
        // A pause is told once, for the outermost script.
        if !caller.is_some_and(|caller| self.resumed.contains(&caller))
            && let Some(line) = resumed.lines.last_mut()
        {
            line.items.push(Item::Pause(resumed.end, self.now));
        }
        self.resumed.insert(run);
        run
    }

    fn close(&mut self) {
        match self.stack.pop() {
            Some(Frame { run, state: State::Cancelled, .. }) => _ = self.cancelled.insert(run),
            Some(Frame { run, state: State::Awaiting, .. }) => {
                if let Some(place) = self.place_of(run) {
                    self.waiting.entry(place).or_default().push_back(run);
                }
            }
            _ => {}
        }
    }

    /// The script whose code has been running, and the moment at which that code ran.
    fn moving(&mut self, late: Time) -> Option<(usize, Stamp)> {
        let number = self.current()?;
        let mut at = self.stamp(late);
        let run = &mut self.history.runs[number];
        match run.lines.last() {
            Some(line) => at.time = at.time.max(line.start.time),
            None => run.start = at,
        }
        Some((number, at))
    }

    fn reach(&mut self, active: Active, late: Time) {
        if let Some((run, at)) = self.moving(late) {
            self.add_line(run, active, at);
            self.set_state(State::Awaiting);
        }
    }

    fn end(&mut self, late: Time) {
        if let Some((run, at)) = self.moving(late) {
            let run = &mut self.history.runs[run];
            run.end = at;
            run.outcome = Outcome::Ended;
        }
    }

    fn emit(&mut self, sent: Sent, late: Time) {
        let value = plain_value(&*sent.value);
        let (at, origin) = (self.stamp(late), self.origin());
        self.add(Item::Event(self.history.events.len()));
        let sent = AssertUnwindSafe(sent).into();
        self.history.events.push(Emission { sent, at, origin, value });
    }

    /// Marks the runs that are `still_waiting`, and stops the others.
    fn close_tick(&mut self, still_waiting: impl Iterator<Item = usize>) {
        let tick = self.now.tick;
        let mut over = std::mem::take(&mut self.cancelled);
        for run in still_waiting.filter(|run| !over.contains(run)) {
            let spans = &mut self.history.runs[run].waiting;
            match spans.last_mut() {
                Some(span) if span.end >= tick => span.end = tick + 1,
                _ => spans.push(tick..tick + 1),
            }
        }
        self.waiting.retain(|place, queue| {
            let is_waiting = |run: &usize| {
                self.history.runs[*run].waiting.last().is_some_and(|span| span.end > tick)
            };
            // In reverse, so that they resume in the order of their steps.
            for &run in queue.iter().rev().filter(|run| !is_waiting(run)) {
                self.stopped.entry(*place).or_default().push(run);
                over.insert(run);
            }
            queue.retain(is_waiting);
            !queue.is_empty()
        });
        // A caller comes before what it awaits.
        for run in over {
            self.stop(run);
        }
    }

    fn stop(&mut self, number: usize) {
        let mut end = self.history.time_of_stop(self.history.runs[number].origin, self.now);
        let run = &mut self.history.runs[number];
        end.time = end.time.max(run.last_move().time);
        run.end = end;
        run.outcome = Outcome::Stopped;
    }

    fn place_of(&self, run: usize) -> Option<Place> {
        let run = &self.history.runs[run];
        Some((run.origin.run, run.member, run.lines.last()?.site))
    }

    fn site(&mut self, at: Active) -> usize {
        let sites = &mut self.history.sites;
        *self.site_numbers.entry((at.line, at.script, at.awaiting, at.file)).or_insert_with(|| {
            sites.push(Site { at, text: tidy(at.awaiting) });
            sites.len() - 1
        })
    }

    fn add_run(&mut self, active: Active, is_one_line: bool) -> usize {
        let number = self.history.runs.len();
        self.add(Item::Run(number));
        self.history.runs.push(Run {
            script: active.script,
            description: source_of(active).0,
            member: active.member,
            origin: self.origin(),
            is_one_line,
            is_background: self.stack.last().is_some_and(|frame| frame.state != State::Awaiting),
            before: Vec::new(),
            lines: Vec::new(),
            waiting: Vec::new(),
            start: self.now,
            end: self.now,
            outcome: Outcome::Running,
            cancelled: None,
        });
        number
    }

    fn add_line(&mut self, run: usize, active: Active, start: Stamp) {
        let site = self.site(active);
        let line =
            Line { site, start, variables: Vec::new(), items: Vec::new(), after: Vec::new() };
        self.history.runs[run].lines.push(line);
    }

    /// Files `item` under the line that is being stepped, or after it.
    fn add(&mut self, item: Item) {
        let Some(Frame { run, state, .. }) = self.stack.last() else {
            return self.history.top.push(item);
        };
        let run = &mut self.history.runs[*run];
        match run.lines.last_mut() {
            None => run.before.push(item),
            Some(line) if *state == State::Awaiting => line.items.push(item),
            Some(line) => line.after.push(item),
        }
    }
}
