//! The smallest tasks.

use core::marker::PhantomData;
use core::mem::replace;

use super::Status::{self, Done, Running};
use crate::kernel::declare::Phantom;
use crate::kernel::survey::Awaiting;
use crate::{At, Data, Event, Input, Never, SignalFn, Task, Tick, Visitor};

/// A task that ends at once with `result`.
///
/// ```
/// # use animas::prelude::*;
/// let task = ready(2.0).and_then(|t| wait(secs(t)));
/// assert_eq!(trace(task, [(); 3]), [Running(()), Running(()), Done(())]);
/// ```
#[doc(alias = "return")]
#[inline]
pub fn ready<I: Input, Y: Data, R: Data>(result: R) -> Ready<I, Y, R> {
    Ready { result, types: PhantomData }
}

adapter! {
    /// See [`ready`].
    pub struct Ready<I, Y, R> { code result: R, code types: Phantom<(I, Y)> }
}

impl<I: Input, Y: Data, R: Data> SignalFn for Ready<I, Y, R> {
    type In = I;
    type Out = Status<Y, R>;

    #[inline]
    fn step(&mut self, _: Tick<'_>, _: At<'_, I>) -> Self::Out {
        Done(self.result.clone())
    }
}

/// A task that ends at once with `f(input)`. In a script, `input!()` does the same.
///
/// ```
/// # use animas::prelude::*;
/// let task = read_input(|t: f64| secs(t)).and_then(wait);
/// assert_eq!(trace(task, [2.0, 9.0, 9.0]), [Running(()), Running(()), Done(())]);
/// ```
#[doc(alias = "snapT")]
#[inline]
pub fn read_input<I: Input, Y: Data, R, F: Fn(At<'_, I>) -> R>(f: F) -> ReadInput<I, Y, R, F> {
    ReadInput { f, result: None, types: PhantomData }
}

adapter! {
    /// See [`read_input`].
    pub struct ReadInput<I, Y, R, F> { code f: F, data result: Option<R>, code types: Phantom<(I, Y)> }
}

impl<I: Input, Y: Data, R: Data, F: Data + Fn(At<'_, I>) -> R> SignalFn for ReadInput<I, Y, R, F> {
    type In = I;
    type Out = Status<Y, R>;

    #[inline]
    fn step(&mut self, _: Tick<'_>, input: At<'_, I>) -> Self::Out {
        Done(self.result.get_or_insert_with(|| (self.f)(input)).clone())
    }
}

/// A task that outputs `value` for one step, and ends on the next.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(one_step('a'), [(); 2]), [Running('a'), Done(())]);
/// ```
#[doc(alias = "yield")]
#[inline]
pub fn one_step<I: Input, Y: Data>(value: Y) -> OneStep<I, Y> {
    OneStep { value, shown: false, ended: false, input: PhantomData }
}

adapter! {
    /// See [`one_step`].
    pub struct OneStep<I, Y> { code value: Y, data shown: bool, code ended: bool, code input: Phantom<I> }
}

impl<I: Input, Y: Data> SignalFn for OneStep<I, Y> {
    type In = I;
    type Out = Status<Y, ()>;

    #[inline]
    fn step(&mut self, _: Tick<'_>, _: At<'_, I>) -> Self::Out {
        self.ended = replace(&mut self.shown, true);
        if self.ended { Done(()) } else { Running(self.value.clone()) }
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        if !self.ended {
            visitor.note(Awaiting::Step);
        }
    }
}

/// A task that runs the signal function `activity`, and never ends.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(endless(previous(0)), [1, 2]), [Running(0), Running(1)]);
/// ```
#[doc(alias = "constT")]
#[inline]
pub fn endless<S: SignalFn>(activity: S) -> Endless<S> {
    Endless { activity }
}

adapter! {
    /// See [`endless`].
    pub struct Endless<S> { part activity: S }
}

impl<S: SignalFn> SignalFn for Endless<S> {
    type In = S::In;
    type Out = Status<S::Out, Never>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> Self::Out {
        Running(self.activity.step(tick, input))
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        visitor.note(Awaiting::Parts);
        visitor.visit_background(&mut self.activity);
    }
}

/// Runs `task`, and outputs `(its output while it runs, an event on the one step that it ends)`.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(
///     trace(with_end(one_step('a')), [(); 3]),
///     [(Some('a'), Quiet), (None, Fired(())), (None, Quiet)],
/// );
/// ```
#[inline]
pub fn with_end<T: Task>(task: T) -> WithEnd<T> {
    WithEnd { task, ended: false }
}

adapter! {
    /// See [`with_end`].
    pub struct WithEnd<T> { part task: T, data ended: bool }
}

impl<T: Task> SignalFn for WithEnd<T> {
    type In = T::In;
    type Out = (Option<T::Yield>, Event<T::Result>);

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        match self.task.step(tick, input) {
            Running(output) => (Some(output), Event::Quiet),
            Done(result) => {
                let had_ended = replace(&mut self.ended, true);
                (None, Event::Fired(result).gate(!had_ended))
            }
        }
    }

    forward_overshoot!(task);
    forward_parts!(task);
}
