//! Filling in a report while a step runs.

use alloc::format;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::fmt;
use core::ops::Range;

use super::journal::{Journal, Note};
use super::{Active, Reading, Report};
use crate::kernel::description::Description;
use crate::{Id, Tick};

/// Fills a [`Report`] during one step.
#[derive(Default)]
pub(crate) struct Watcher {
    report: RefCell<Report>,
    /// Kept only for [`Journal::of`].
    journal: Option<RefCell<Journal>>,
    depth: Cell<usize>,
    pub(crate) member: Cell<Option<Id>>,
}

impl Report {
    /// Watches whatever `step` steps with the tick that it is handed.
    pub fn of<O>(tick: Tick<'_>, step: impl FnOnce(Tick<'_>) -> O) -> (O, Self) {
        let watcher = Watcher::default();
        let mut tick = tick;
        tick.watcher = Some(&watcher);
        let output = step(tick);
        (output, watcher.report.into_inner())
    }
}

impl Journal {
    /// [`Report::of`], with the step's journal too.
    pub fn of<O>(tick: Tick<'_>, step: impl FnOnce(Tick<'_>) -> O) -> (O, Report, Self) {
        let watcher = Watcher { journal: Some(RefCell::default()), ..Watcher::default() };
        let mut tick = tick;
        tick.watcher = Some(&watcher);
        let output = step(tick);
        (output, watcher.report.into_inner(), watcher.journal.unwrap_or_default().into_inner())
    }
}

impl Watcher {
    /// Changes the journal, if one is kept.
    #[cold]
    #[inline(never)]
    pub(super) fn write(&self, change: impl FnOnce(&mut Journal)) {
        if let Some(journal) = &self.journal {
            change(&mut journal.borrow_mut());
        }
    }

    #[cold]
    pub(crate) fn read(&self, name: &'static str, value: &dyn fmt::Debug) {
        let reading = Reading { name, text: format!("{value:?}"), member: self.member.get() };
        self.report.borrow_mut().probes.push(reading);
    }

    /// `script`, at the await numbered `point`.
    pub(super) fn active(&self, script: &'static Description, point: usize) -> Active {
        Active {
            script: script.name,
            awaiting: script.lines[point].text,
            file: script.file,
            line: script.lines[point].line,
            depth: self.depth.get(),
            member: self.member.get(),
            source: &script.source,
        }
    }

    #[cold]
    pub(crate) fn enter(&self, script: &'static Description, point: usize) {
        self.report.borrow_mut().active.push(self.active(script, point));
        self.depth.set(self.depth.get() + 1);
        self.write(|journal| {
            journal.waiting.push(journal.notes.len());
            journal.notes.push(Note::Await);
        });
    }

    #[cold]
    pub(crate) fn leave(&self) {
        self.depth.set(self.depth.get() - 1);
    }

    #[cold]
    fn withdraw_since(&self, mark: Mark) {
        let mut report = self.report.borrow_mut();
        report.active.truncate(mark.active);
        report.probes.truncate(mark.probes);
        self.write(|journal| journal.waiting.truncate(mark.active));
    }

    #[cold]
    fn withdraw(&self, from: Mark, to: Mark) {
        let mut report = self.report.borrow_mut();
        report.active.drain(from.active..to.active);
        report.probes.drain(from.probes..to.probes);
        self.write(|journal| {
            journal.waiting.drain(from.active..to.active);
        });
    }
}

/// For what runs beside a script's lines.
impl Watcher {
    /// Runs `step` as if inside one more script.
    pub(crate) fn one_deeper<O>(&self, step: impl FnOnce() -> O) -> O {
        self.depth.set(self.depth.get() + 1);
        let output = step();
        self.depth.set(self.depth.get() - 1);
        output
    }

    /// Of what was reported since `start`, keeps only these `stretches`, in this order.
    #[cold]
    pub(crate) fn rearrange(&self, start: Mark, stretches: &[(Mark, Mark)]) {
        let active = || stretches.iter().map(|(from, to)| from.active..to.active);
        let probes = stretches.iter().map(|(from, to)| from.probes..to.probes);
        let mut report = self.report.borrow_mut();
        replace_tail(&mut report.active, start.active, active());
        replace_tail(&mut report.probes, start.probes, probes);
        self.write(|journal| replace_tail(&mut journal.waiting, start.active, active()));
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
    active: usize,
    probes: usize,
}

/// What had been reported since a [`Mark`] at some moment, to go back to.
#[derive(Default)]
pub(crate) struct Excerpt {
    active: Vec<Active>,
    probes: Vec<Reading>,
    waiting: Vec<usize>,
    /// The length of the whole journal.
    notes: usize,
}

impl Tick<'_> {
    /// Copies what has been reported since `mark`.
    pub(crate) fn excerpt(self, mark: Mark) -> Excerpt {
        let mut excerpt = Excerpt::default();
        let Some(watcher) = self.watcher else { return excerpt };
        let report = watcher.report.borrow();
        excerpt.active = report.active[mark.active..].to_vec();
        excerpt.probes = report.probes[mark.probes..].to_vec();
        watcher.write(|journal| {
            excerpt.waiting = journal.waiting[mark.active..].to_vec();
            excerpt.notes = journal.notes.len();
        });
        excerpt
    }

    /// Forgets all that has happened since `excerpt` was copied from `mark` on.
    pub(crate) fn go_back_to(self, mark: Mark, excerpt: Excerpt) {
        let Some(watcher) = self.watcher else { return };
        watcher.withdraw_since(mark);
        let mut report = watcher.report.borrow_mut();
        report.active.extend(excerpt.active);
        report.probes.extend(excerpt.probes);
        watcher.write(|journal| {
            journal.waiting.extend(excerpt.waiting);
            journal.notes.truncate(excerpt.notes);
        });
    }

    /// Calls `run`, and puts down what it reports to `member`.
    #[inline]
    pub(crate) fn as_member(self, member: Id, run: impl FnOnce()) {
        let Some(watcher) = self.watcher else { return run() };
        let enclosing = watcher.member.replace(Some(member));
        run();
        watcher.member.set(enclosing);
    }

    #[inline]
    pub(crate) fn mark(self) -> Mark {
        self.watcher.map_or_else(Mark::default, |watcher| {
            let report = watcher.report.borrow();
            Mark { active: report.active.len(), probes: report.probes.len() }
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
