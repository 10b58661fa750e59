//! Tasks that end on the clock, and carry their overshoot.

use core::marker::PhantomData;

use super::Ending;
use super::Status::{self, Done, Running};
use crate::kernel::child::{Ended, finish_child};
use crate::kernel::declare::Phantom;
use crate::kernel::survey::Awaiting;
use crate::{At, Data, Input, SignalFn, Task, Tick, Time, Visitor};

/// The time left, in one word: zero or more while running, `-1 - overshoot` on the step that it
/// ends, and `i64::MIN` after that.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Countdown(i64);

impl Countdown {
    #[inline]
    #[track_caller]
    pub(crate) fn new(duration: Time, combinator: &str) -> Self {
        Self(duration.non_negative(combinator).as_flicks())
    }

    /// Counts `tick`, and gives the time left unless it has run out.
    #[inline]
    pub(crate) fn advance(&mut self, tick: Tick<'_>) -> Option<Time> {
        let passed = (tick.dt() + tick.carried()).as_flicks();
        if self.0 > passed {
            self.0 -= passed;
            return Some(Time::from_flicks(self.0));
        }
        self.0 = if self.0 < 0 { i64::MIN } else { self.0 - passed - 1 };
        None
    }

    #[inline]
    pub(crate) fn visit_parts(self, visitor: &mut Visitor<'_>) {
        if self.0 >= 0 {
            visitor.note(Awaiting::Timer(Time::from_flicks(self.0)));
        }
    }

    #[inline]
    pub(crate) fn overshoot(self) -> Option<Time> {
        (i64::MIN < self.0 && self.0 < 0).then(|| Time::from_flicks(-1 - self.0))
    }
}

/// A task that ends on the first step at or after `duration`.
///
/// What it overshoots is taken off the next timed task, so ten waits of 110 ms take 1.1 s at any
/// tick rate. It outputs `()`; use [`showing`](Task::showing) or [`during`] to output more.
///
/// # Panics
///
/// If `duration` is negative.
///
/// ```
/// # use animas::prelude::*;
/// let task = wait(secs(1.5)).showing('a').and_then(|()| wait(secs(1.5)).showing('b'));
/// assert_eq!(trace(task, [(); 4]), [Running('a'), Running('a'), Running('b'), Done(())]);
/// ```
#[doc(alias = "sleep")]
#[inline]
#[track_caller]
pub fn wait<I: Input>(duration: Time) -> Wait<I> {
    Wait { countdown: Countdown::new(duration, "wait"), input: PhantomData }
}

adapter! {
    /// See [`wait`].
    pub struct Wait<I> { timer countdown: Countdown, code input: Phantom<I> }
}

impl<I: Input> SignalFn for Wait<I> {
    type In = I;
    type Out = Status<(), ()>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Self::Out {
        if self.countdown.advance(tick).is_some() { Running(()) } else { Done(()) }
    }

    forward_overshoot!(countdown);
    forward_parts!(countdown);
}

/// A [`wait`] that runs the signal function `activity` meanwhile. The activity is not stepped on
/// the step that ends the wait. Carried overshoot shortens the wait, but the activity starts at its
/// own time zero.
///
/// # Panics
///
/// If `duration` is negative.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(during(secs(2.0), previous(0)), [1, 2, 3]), [Running(0), Running(1), Done(())]);
/// ```
#[inline]
#[track_caller]
pub fn during<S: SignalFn>(duration: Time, activity: S) -> During<S> {
    During { countdown: Countdown::new(duration, "during"), activity }
}

adapter! {
    /// See [`during`].
    pub struct During<S> { timer countdown: Countdown, part activity: S }
}

impl<S: SignalFn> SignalFn for During<S> {
    type In = S::In;
    type Out = Status<S::Out, ()>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> Self::Out {
        match self.countdown.advance(tick) {
            Some(_) => Running(self.activity.step(tick, input)),
            None => {
                self.activity.cancel(tick);
                Done(())
            }
        }
    }

    forward_overshoot!(countdown);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.countdown.visit_parts(visitor);
        visitor.visit_background(&mut self.activity);
    }
}

/// Runs `task`, and ends with `Some` of its result, or with `None` once `limit` has passed.
///
/// The task's last step stops at the limit, so it does nothing that was due later. It still sees that
/// step's input, and wins if it ends on it.
///
/// # Panics
///
/// If `limit` is negative.
///
/// ```
/// # use animas::prelude::*;
/// let press = || timeout(secs(2.0), until(on_input(edge()), constant(())));
/// assert_eq!(trace(press(), [false; 3]), [Running(()), Running(()), Done(None)]);
/// assert_eq!(trace(press(), [false, false, true])[2], Done(Some(())));
/// ```
#[doc(alias = "timeOut")]
#[inline]
#[track_caller]
pub fn timeout<T: Task>(limit: Time, task: T) -> Timeout<T, T::Result> {
    Timeout { countdown: Countdown::new(limit, "timeout"), task, ending: Ending::NOT_YET }
}

adapter! {
    /// See [`timeout`].
    pub struct Timeout<T, R> { timer countdown: Countdown, part task: T, data ending: Ending<Option<R>> }
}

impl<Y: Data, R: Data, T: SignalFn<Out = Status<Y, R>>> SignalFn for Timeout<T, R> {
    type In = T::In;
    type Out = Status<Y, Option<R>>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.ending.step(tick, || {
            self.countdown.advance(tick);
            // The task's step stops at the limit, which is `past_limit` ago if it has come.
            let past_limit = self.countdown.overshoot();
            let until_limit = past_limit.map_or(tick, |past| tick.shortened(past));
            match self.task.step(until_limit, input) {
                Running(output) if past_limit.is_none() => Running(output),
                Running(_) => {
                    self.task.cancel(tick);
                    Done(Ended { result: None, overshoot: past_limit })
                }
                Done(result) => {
                    let ended = finish_child(&mut self.task, tick, Some(result));
                    let unused = past_limit.unwrap_or(Time::ZERO);
                    Done(Ended { overshoot: ended.overshoot.map(|own| own + unused), ..ended })
                }
            }
        })
    }

    forward_overshoot!(ending);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.ending.visit(visitor, |visitor| {
            self.countdown.visit_parts(visitor);
            self.task.visit_parts(visitor);
        });
    }
}
