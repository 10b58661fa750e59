//! Looking into a step: which line each script is on, and what its probes read.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::fmt;
use core::marker::PhantomData;

use crate::adapter::Tie;
use crate::{Data, Id, SignalFn, Tick};

/// What [`SignalFn::watch`] saw on one step. Parts that ended on the step are left out.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The scripts that are waiting, each before the scripts that it awaits.
    pub active: Vec<Active>,
    /// The probes, in the order that they were stepped.
    pub probes: Vec<Reading>,
}

/// A script, and the `.await` that it is waiting at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Active {
    /// The name of the script's function.
    pub script: &'static str,
    /// The awaited expression, on one line.
    pub awaiting: &'static str,
    /// The script's source file.
    pub file: &'static str,
    /// The line of the `.await`, from 1.
    pub line: u32,
    /// How many scripts enclose this one.
    pub depth: usize,
    /// The member of the innermost [`Crowd`](crate::Crowd) that it runs in, if any.
    pub member: Option<Id>,
}

/// The value that passed through a [`probe`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The probe's name.
    pub name: &'static str,
    /// The value, as `Debug` prints it.
    pub text: String,
    /// The member of the innermost [`Crowd`](crate::Crowd) that it runs in, if any.
    pub member: Option<Id>,
}

impl Reading {
    /// The value, if it is a number.
    pub fn number(&self) -> Option<f64> {
        self.text.parse().ok()
    }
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

    /// The first probe called `name`.
    pub fn probe(&self, name: &str) -> Option<&Reading> {
        self.probes.iter().find(|reading| reading.name == name)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Active { script, awaiting, file, line, depth, .. } in &self.active {
            writeln!(f, "{:1$}{script}: {awaiting} ({file}:{line})", "", depth * 2)?;
        }
        self.probes.iter().try_for_each(|probe| writeln!(f, "{} = {}", probe.name, probe.text))
    }
}

/// Fills a [`Report`] during one step.
#[derive(Default)]
pub(crate) struct Watcher {
    report: RefCell<Report>,
    depth: Cell<usize>,
    pub(crate) member: Cell<Option<Id>>,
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

/// How much had been reported before a part was stepped.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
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

/// Passes its input through, and shows it under `name` when the step is
/// [watched](SignalFn::watch).
///
/// ```
/// # use animas::prelude::*;
/// let mut late = lift(|x: i32| x + 1).then(probe("x")).then(previous(0));
/// let (output, report) = late.watch(Tick::FIRST, 6);
/// assert_eq!((output, report.probe("x").unwrap().number()), (0, Some(7.0)));
/// ```
#[inline]
pub fn probe<T: Data + fmt::Debug>(name: &'static str) -> Probe<T> {
    Probe { name, value: PhantomData }
}

adapter! {
    /// See [`probe`].
    pub struct Probe<T> { code name: &'static str, code value: Tie<T> }
}

impl<T: Data + fmt::Debug> SignalFn for Probe<T> {
    type In = T;
    type Out = T;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, value: T) -> T {
        tick.probe(self.name, &value);
        value
    }
}
