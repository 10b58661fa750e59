//! Tasks: signal functions that end with a result.

pub(crate) mod channel;
pub(crate) mod emit;
mod ending;
pub(crate) mod finally;
pub(crate) mod group;
pub(crate) mod instant;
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

pub use crate::kernel::status::{Never, Status};
pub use instant::{InstantSwitches, MAX_INSTANT_SWITCHES};

use crate::{Data, SignalFn};
use ending::Ending;
use finally::Finally;
use sequence::{AndThen, MapOutput, MapResult, Showing};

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
