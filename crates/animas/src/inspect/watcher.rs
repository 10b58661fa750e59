//! Filling in a report while a step runs.

use alloc::format;
use core::cell::{Cell, RefCell};
use core::fmt;

use super::{Active, Reading, Report};
use crate::{Id, Tick};

/// Fills a [`Report`] during one step.
#[derive(Default)]
pub(crate) struct Watcher {
    report: RefCell<Report>,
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

impl Watcher {
    #[cold]
    pub(crate) fn read(&self, name: &'static str, value: &dyn fmt::Debug) {
        let reading = Reading { name, text: format!("{value:?}"), member: self.member.get() };
        self.report.borrow_mut().probes.push(reading);
    }

    #[cold]
    pub(crate) fn enter(&self, script: &'static str, file: &'static str, at: (&'static str, u32)) {
        let depth = self.depth.replace(self.depth.get() + 1);
        let (awaiting, line) = at;
        let active = Active { script, awaiting, file, line, depth, member: self.member.get() };
        self.report.borrow_mut().active.push(active);
    }

    #[cold]
    pub(crate) fn leave(&self) {
        self.depth.set(self.depth.get() - 1);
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
        let report = &mut *self.report.borrow_mut();
        let active = stretches.iter().flat_map(|(from, to)| &report.active[from.active..to.active]);
        let active = alloc::vec::Vec::from_iter(active.copied());
        report.active.splice(start.active.., active);
        let probes = stretches.iter().flat_map(|(from, to)| &report.probes[from.probes..to.probes]);
        let probes = alloc::vec::Vec::from_iter(probes.cloned());
        report.probes.splice(start.probes.., probes);
    }
}

/// How much had been reported before a part was stepped.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    active: usize,
    probes: usize,
}

impl Tick<'_> {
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
            let mut report = watcher.report.borrow_mut();
            report.active.truncate(mark.active);
            report.probes.truncate(mark.probes);
        }
    }

    /// Withdraws what was reported between two marks, and keeps what came after.
    #[inline]
    pub(crate) fn retract_between(self, from: Mark, to: Mark) {
        if let Some(watcher) = self.watcher {
            let mut report = watcher.report.borrow_mut();
            report.active.drain(from.active..to.active);
            report.probes.drain(from.probes..to.probes);
        }
    }
}
