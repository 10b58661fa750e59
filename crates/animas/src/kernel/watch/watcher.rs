//! Filling in a report while a step runs.

use alloc::format;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::fmt;
use core::ops::Range;

use super::journal::{Journal, Note};
use super::{Active, Reading, Report};
use crate::kernel::description::Description;
use crate::{Id, Tick, Time};

/// Fills a [`Report`] during one step.
#[derive(Default)]
pub(crate) struct Watcher {
    found: RefCell<Found>,
    /// Kept only for [`Journal::of`].
    notes: Option<RefCell<Vec<Note>>>,
    pub(super) reads_variables: bool,
    /// The variables of the script that is about to be reported, each after its number.
    pub(super) variables: RefCell<Vec<(usize, Reading)>>,
    depth: Cell<usize>,
    member: Cell<Option<Id>>,
}

/// What still runs, of all that has been stepped.
#[derive(Default)]
struct Found {
    scripts: Vec<Waiting>,
    parts: Vec<Part>,
}

#[derive(Clone)]
struct Waiting {
    active: Active,
    variables: Vec<Reading>,
    /// The index of its note, if there is a journal.
    note: usize,
}

/// A probe or, in a journal, a branch of a `priority`.
#[derive(Clone)]
struct Part {
    reading: Option<Reading>,
    /// The index of its note, if there is a journal.
    note: usize,
}

impl Report {
    /// Watches whatever `step` steps with the tick that it is handed. It reads no variables, which
    /// take longer to print than most scripts do to step.
    pub fn of<O>(tick: Tick<'_>, step: impl FnOnce(Tick<'_>) -> O) -> (O, Self) {
        let watcher = Watcher::default();
        (watcher.watch(tick, step), watcher.found.into_inner().into_report())
    }

    /// The same, with each script's [variables](Self::variables).
    pub(crate) fn with_variables<O>(tick: Tick<'_>, step: impl FnOnce(Tick<'_>) -> O) -> (O, Self) {
        let watcher = Watcher { reads_variables: true, ..Watcher::default() };
        (watcher.watch(tick, step), watcher.found.into_inner().into_report())
    }
}

impl Journal {
    /// [`Report::of`], with the step's journal too, which holds the scripts' variables.
    pub fn of<O>(tick: Tick<'_>, step: impl FnOnce(Tick<'_>) -> O) -> (O, Report, Self) {
        let recorder = Recorder::default();
        let output = recorder.0.watch(tick, step);
        let (report, journal) = recorder.finish();
        (output, report, journal)
    }
}

/// Keeps one journal of the steps of several programs, each as a member of a crowd.
pub struct Recorder(Watcher);

impl Default for Recorder {
    fn default() -> Self {
        let notes = Some(RefCell::default());
        Self(Watcher { notes, reads_variables: true, ..Watcher::default() })
    }
}

impl Recorder {
    /// Watches whatever `step` steps with the tick that it is handed.
    pub fn watch(&self, member: u64, tick: Tick<'_>, step: impl FnOnce(Tick<'_>)) {
        self.0.watch(tick, |tick| tick.as_member(Id(member), || step(tick)));
    }

    /// All that it has seen.
    pub fn finish(self) -> (Report, Journal) {
        let found = self.0.found.into_inner();
        let journal = Journal {
            notes: self.0.notes.unwrap_or_default().into_inner(),
            waiting: found.scripts.iter().map(|script| script.note).collect(),
            parts: found.parts.iter().map(|part| part.note).collect(),
        };
        (Report { variables: Vec::new(), ..found.into_report() }, journal)
    }
}

impl Found {
    fn into_report(self) -> Report {
        let scripts = self.scripts.into_iter().map(|script| (script.active, script.variables));
        let (active, variables) = scripts.unzip();
        let probes = self.parts.into_iter().filter_map(|part| part.reading).collect();
        Report { active, probes, variables }
    }
}

impl Watcher {
    fn watch<O>(&self, tick: Tick<'_>, step: impl FnOnce(Tick<'_>) -> O) -> O {
        let mut tick = tick;
        tick.watcher = Some(self);
        step(tick)
    }

    #[inline]
    pub(super) fn has_journal(&self) -> bool {
        self.notes.is_some()
    }

    /// Adds a note to the journal, if one is kept, and gives its index.
    #[cold]
    #[inline(never)]
    pub(crate) fn write(&self, note: impl FnOnce() -> Note) -> usize {
        let Some(notes) = &self.notes else { return 0 };
        let mut notes = notes.borrow_mut();
        notes.push(note());
        notes.len() - 1
    }

    #[inline]
    pub(crate) fn member(&self) -> Option<Id> {
        self.member.get()
    }

    /// Puts down what is reported from now on to `member`.
    #[cold]
    #[inline(never)]
    pub(crate) fn turn_to(&self, member: Option<Id>) {
        self.member.set(member);
        self.write(|| Note::Member);
    }

    #[cold]
    pub(crate) fn read(&self, name: &'static str, value: &dyn fmt::Debug) {
        let reading = Reading { name, text: format!("{value:?}"), member: self.member() };
        let note = self.write(|| Note::Probe);
        self.found.borrow_mut().parts.push(Part { reading: Some(reading), note });
    }

    /// Notes that a branch has had its step, and when it ended, if it has.
    #[cold]
    #[inline(never)]
    pub(super) fn note_branch_over(&self, end: Option<Time>) {
        let note = self.write(|| Note::BranchOver(end));
        if self.has_journal() && end.is_none() {
            self.found.borrow_mut().parts.push(Part { reading: None, note });
        }
    }

    /// `script`, at the await numbered `point`.
    pub(super) fn active(&self, script: &'static Description, point: usize) -> Active {
        Active {
            script: script.name,
            awaiting: script.lines[point].text,
            file: script.file,
            line: script.lines[point].line,
            depth: self.depth.get(),
            member: self.member(),
            description: script,
            point: point as u32,
        }
    }

    /// Reports `script`, with the variables that have just been read, and goes inside it.
    #[cold]
    pub(crate) fn enter(&self, script: &'static Description, point: usize) {
        let mut numbered = self.variables.take();
        numbered.sort_by_key(|(number, _)| *number);
        let mut variables = Vec::from_iter(numbered.into_iter().map(|(_, reading)| reading));
        let note = self.write(|| Note::Await(core::mem::take(&mut variables)));
        let active = self.active(script, point);
        self.found.borrow_mut().scripts.push(Waiting { active, variables, note });
        self.depth.set(self.depth.get() + 1);
    }

    #[cold]
    pub(crate) fn leave(&self) {
        self.depth.set(self.depth.get() - 1);
    }

    #[cold]
    fn withdraw_since(&self, mark: Mark) {
        let mut found = self.found.borrow_mut();
        found.scripts.truncate(mark.scripts);
        found.parts.truncate(mark.parts);
    }

    #[cold]
    fn withdraw(&self, from: Mark, to: Mark) {
        let mut found = self.found.borrow_mut();
        found.scripts.drain(from.scripts..to.scripts);
        found.parts.drain(from.parts..to.parts);
    }
}

/// For what runs beside a script's lines.
impl Watcher {
    /// Calls `run` for the script's background task or defer of this `number`.
    #[cold]
    pub(crate) fn in_background<O>(&self, number: usize, run: impl FnOnce() -> O) -> O {
        self.write(|| Note::Background(number));
        self.depth.set(self.depth.get() + 1);
        let output = run();
        self.leave();
        self.write(|| Note::Foreground);
        output
    }

    /// Of what was reported since `start`, keeps only these `stretches`, in this order.
    #[cold]
    pub(crate) fn rearrange(&self, start: Mark, stretches: &[(Mark, Mark)]) {
        let scripts = stretches.iter().map(|(from, to)| from.scripts..to.scripts);
        let parts = stretches.iter().map(|(from, to)| from.parts..to.parts);
        let mut found = self.found.borrow_mut();
        replace_tail(&mut found.scripts, start.scripts, scripts);
        replace_tail(&mut found.parts, start.parts, parts);
    }
}

/// Replaces the items from `start` on with those in `ranges`.
fn replace_tail<T: Clone>(
    items: &mut Vec<T>,
    start: usize,
    ranges: impl Iterator<Item = Range<usize>>,
) {
    let kept: Vec<T> = ranges.flat_map(|range| &items[range]).cloned().collect();
    items.splice(start.., kept);
}

/// How much had been reported before a part was stepped.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    scripts: usize,
    parts: usize,
}

/// What had been reported since a [`Mark`] at some moment, to go back to.
#[derive(Default)]
pub(crate) struct Excerpt {
    found: Found,
    /// The length of the whole journal.
    notes: usize,
}

impl Tick<'_> {
    /// Copies what has been reported since `mark`.
    pub(crate) fn excerpt(self, mark: Mark) -> Excerpt {
        let Some(watcher) = self.watcher else { return Excerpt::default() };
        let found = watcher.found.borrow();
        Excerpt {
            found: Found {
                scripts: found.scripts[mark.scripts..].to_vec(),
                parts: found.parts[mark.parts..].to_vec(),
            },
            notes: watcher.notes.as_ref().map_or(0, |notes| notes.borrow().len()),
        }
    }

    /// Forgets all that has happened since `excerpt` was copied from `mark` on.
    pub(crate) fn go_back_to(self, mark: Mark, excerpt: Excerpt) {
        let Some(watcher) = self.watcher else { return };
        watcher.withdraw_since(mark);
        let mut found = watcher.found.borrow_mut();
        found.scripts.extend(excerpt.found.scripts);
        found.parts.extend(excerpt.found.parts);
        if let Some(notes) = &watcher.notes {
            notes.borrow_mut().truncate(excerpt.notes);
        }
    }

    /// Calls `run`, and puts down what it reports to `member`.
    #[inline]
    pub(crate) fn as_member(self, member: Id, run: impl FnOnce()) {
        let Some(watcher) = self.watcher else { return run() };
        let enclosing = watcher.member();
        watcher.turn_to(Some(member));
        run();
        watcher.turn_to(enclosing);
    }

    #[inline]
    pub(crate) fn mark(self) -> Mark {
        self.watcher.map_or_else(Mark::default, |watcher| {
            let found = watcher.found.borrow();
            Mark { scripts: found.scripts.len(), parts: found.parts.len() }
        })
    }

    /// Withdraws what was reported since `mark`, by a part that has turned out to be over.
    #[inline]
    pub(crate) fn retract(self, mark: Mark) {
        if let Some(watcher) = self.watcher {
            watcher.withdraw_since(mark);
        }
    }

    /// Withdraws what was reported between two marks, and keeps what came after.
    #[inline]
    pub(crate) fn retract_between(self, from: Mark, to: Mark) {
        if let Some(watcher) = self.watcher {
            watcher.withdraw(from, to);
        }
    }
}
