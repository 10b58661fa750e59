//! Tasks: signal functions that end with a result.

pub(crate) mod channel;
pub(crate) mod emit;
pub(crate) mod finally;
pub(crate) mod group;
pub(crate) mod interrupt;
pub(crate) mod loops;
pub(crate) mod many;
pub(crate) mod priority;
pub(crate) mod race;
pub(crate) mod request;
pub(crate) mod sequence;
pub(crate) mod simple;
pub(crate) mod skip;
pub(crate) mod tween;
pub(crate) mod until;
pub(crate) mod wait;

use crate::kernel::visitor::Awaiting;
use crate::{Data, SignalFn, Tick, Time, Visitor};
use Status::{Done, Running};
use finally::Finally;
use sequence::{AndThen, MapOutput, MapResult, Showing};

/// The output of a task: what it shows while it runs, or its result once it has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status<Y, R> {
    /// Still going, with this output.
    Running(Y),
    /// Ended, with this result. The step on which a task ends belongs to its successor.
    Done(R),
}

impl<Y, R> Status<Y, R> {
    /// The output, if the task is running.
    #[inline]
    pub fn running(self) -> Option<Y> {
        match self {
            Running(output) => Some(output),
            Done(_) => None,
        }
    }

    /// The result, if the task has ended.
    #[inline]
    pub fn done(self) -> Option<R> {
        match self {
            Running(_) => None,
            Done(result) => Some(result),
        }
    }

    /// Changes the output of a running task.
    #[inline]
    pub fn map_output<Z>(self, f: impl FnOnce(Y) -> Z) -> Status<Z, R> {
        match self {
            Running(output) => Running(f(output)),
            Done(result) => Done(result),
        }
    }

    /// Changes the result of a task that has ended.
    #[inline]
    pub fn map_result<S>(self, f: impl FnOnce(R) -> S) -> Status<Y, S> {
        match self {
            Running(output) => Running(output),
            Done(result) => Done(f(result)),
        }
    }
}

impl<Y> Status<Y, Never> {
    /// The output of a task that never ends.
    #[inline]
    pub fn output(self) -> Y {
        let Running(output) = self;
        output
    }
}

/// The result of a task that never ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Never {}

/// A signal function that outputs [`Status`]: it runs for a while, then ends with a result.
///
/// Every such signal function is a task. Once it has ended, a task repeats its `Done`, and runs
/// and emits nothing more.
#[doc(alias("runTask", "runTask_", "taskToSF"))]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a task",
    note = "give a signal function an end with `until(event, ..)` or `during(time, ..)`"
)]
#[must_use = "a task does nothing until it is awaited or stepped"]
pub trait Task: SignalFn<Out = Status<<Self as Task>::Yield, <Self as Task>::Result>> {
    /// What it outputs while it runs.
    type Yield: Data;
    /// What it ends with.
    type Result: Data;

    /// Starts `next(result)` at the instant that this ends, on the same input.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let task = wait(secs(1.0)).showing('a').and_then(|()| wait(secs(1.0)).showing('b'));
    /// assert_eq!(trace(task, [(); 3]), [Running('a'), Running('b'), Done(())]);
    /// ```
    #[doc(alias = ">>=")]
    #[inline]
    fn and_then<B, F>(self, next: F) -> AndThen<Self, Self::Result, B, F>
    where
        B: Task<In = Self::In, Yield = Self::Yield>,
        F: Fn(Self::Result) -> B,
    {
        AndThen::new(self, next)
    }

    /// Applies `f` to what the task outputs while it runs.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let task = during(secs(2.0), integral(0.0)).map_output(|x| (x, x / 2.0));
    /// assert_eq!(trace(task, [4.0; 3]), [Running((0.0, 0.0)), Running((4.0, 2.0)), Done(())]);
    /// ```
    #[inline]
    fn map_output<Y, F: Fn(Self::Yield) -> Y>(self, f: F) -> MapOutput<Self, F> {
        MapOutput::new(self, f)
    }

    /// Applies `f` to the task's result.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let task = wait(secs(1.0)).map_result(|()| "up");
    /// assert_eq!(trace(task, [(); 2]), [Running(()), Done("up")]);
    /// ```
    #[inline]
    fn map_result<R, F: Fn(Self::Result) -> R>(self, f: F) -> MapResult<Self, F> {
        MapResult::new(self, f)
    }

    /// Outputs `value` while the task runs.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// assert_eq!(trace(wait(secs(1.0)).showing("idle"), [(); 2]), [Running("idle"), Done(())]);
    /// ```
    #[inline]
    fn showing<Y: Data>(self, value: Y) -> Showing<Self, Y> {
        Showing::new(self, value)
    }

    /// [Emits](crate::emit) `event` exactly once, on the step that this task ends for any reason: by
    /// itself, or because something above it [cancels](SignalFn::cancel) it. Clean-up inside the task
    /// comes first.
    ///
    /// A task that was never stepped emits nothing. Nor does dropping, cloning, saving or loading.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let talk = timeout(secs(1.0), wait(secs(3.0)).finally("unlock"));
    /// let heard = talk.collecting::<&str>().map(|(_, events)| events.join(" "));
    /// assert_eq!(trace(heard, [(); 4]), ["", "unlock", "", ""]);
    /// ```
    #[doc(alias("defer", "on_cancel", "cleanup"))]
    #[inline]
    fn finally<E: Data + 'static>(self, event: E) -> Finally<Self, E, Self::Result> {
        Finally::new(self, event)
    }
}

impl<Y: Data, R: Data, S: SignalFn<Out = Status<Y, R>>> Task for S {
    type Yield = Y;
    type Result = R;
}

/// How many tasks may end, or loops turn, in a row without any time passing.
/// One more panics, naming the loop, where it would otherwise hang.
pub const MAX_INSTANT_SWITCHES: u32 = 100_000;

/// Counts switches that take no time.
#[derive(Debug, Default)]
pub struct Spin(u32);

impl Spin {
    /// Counts one switch, and tells whether that is too many.
    #[inline]
    pub(crate) fn exceeded(&mut self) -> bool {
        self.0 += 1;
        self.0 > MAX_INSTANT_SWITCHES
    }

    /// The tick for the task after one that ended with `overshoot`. Using up carried time is
    /// progress, so a loop of short waits may catch up with a step of any length.
    #[inline]
    pub(crate) fn successor<'a>(&mut self, tick: Tick<'a>, overshoot: Option<Time>) -> Tick<'a> {
        let next = tick.successor(overshoot);
        if next.carried() < tick.carried() {
            self.0 = 0;
        }
        next
    }
}

/// Reports a loop that takes no time.
#[cold]
pub(crate) fn panic_instant_loop(name: &str, file: &str, line: u32) -> ! {
    panic!(
        "`{name}` at {file}:{line} switched {MAX_INSTANT_SWITCHES} times with no time passing; \
         make each turn of the loop await something that lasts, such as `wait` or `one_step`"
    )
}

/// What a composite task does on a step: run on, or end with a result and an overshoot.
pub(crate) type Outcome<Y, R> = Status<Y, (R, Option<Time>)>;

/// Remembers a task's result, so that it repeats its `Done` without running again.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ending<R> {
    result: Option<R>,
    #[cfg_attr(feature = "serde", serde(skip))]
    overshoot: Option<Time>,
}

impl<R: Clone> Ending<R> {
    pub(crate) const NOT_YET: Self = Self { result: None, overshoot: None };

    /// Calls `run`, unless an earlier call ended the task.
    #[inline]
    pub(crate) fn step<Y>(
        &mut self,
        tick: Tick<'_>,
        run: impl FnOnce() -> Outcome<Y, R>,
    ) -> Status<Y, R> {
        if let Some(result) = &self.result {
            self.overshoot = None;
            return Done(result.clone());
        }
        let mark = tick.mark();
        run().map_result(|(result, overshoot)| {
            tick.retract(mark);
            *self = Self { result: Some(result.clone()), overshoot };
            result
        })
    }

    /// Calls `visit`, unless the task has ended, which cancelled its parts.
    #[inline]
    pub(crate) fn visit(&self, visitor: &mut Visitor<'_>, visit: impl FnOnce(&mut Visitor<'_>)) {
        if self.result.is_none() {
            visitor.note(Awaiting::Parts);
            visit(visitor);
        }
    }

    #[inline]
    pub(crate) fn overshoot(&self) -> Option<Time> {
        self.overshoot
    }
}
