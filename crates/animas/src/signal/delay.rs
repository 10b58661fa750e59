//! Showing a signal later, and changing how it starts.

use alloc::collections::VecDeque;
use core::marker::PhantomData;
use core::mem::replace;

use crate::kernel::declare::Phantom;
use crate::{At, Batch, Data, Decoupled, Event, Runner, SignalFn, Tick, Time};

/// Outputs the last step's input; `initial` on the first sample.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(previous(0), [1, 2, 3]), [0, 1, 2]);
/// ```
#[doc(alias("pre", "iPre", "fby"))]
#[inline]
pub fn previous<T: Data>(initial: T) -> Previous<T> {
    Previous { last: initial }
}

adapter! {
    /// See [`previous`].
    pub struct Previous<T> { data last: T }
}

impl<T: Data> SignalFn for Previous<T> {
    type In = T;
    type Out = T;

    #[inline]
    fn step(&mut self, _: Tick<'_>, input: T) -> T {
        replace(&mut self.last, input)
    }
}

impl<T: Data> Decoupled for Previous<T> {
    #[inline]
    fn peek(&self, _: Tick<'_>) -> T {
        self.last.clone()
    }
}

/// Values that wait for a fixed time, each with the instant that it is due.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Queue<T> {
    now: Time,
    waiting: VecDeque<(Time, T)>,
}

impl<T> Queue<T> {
    fn new() -> Self {
        Self { now: Time::ZERO, waiting: VecDeque::new() }
    }

    /// Advances by `dt`, adds `value` to wait for `delay`, and gives what is due, oldest first.
    fn advance(&mut self, dt: Time, delay: Time, value: Option<T>) -> impl Iterator<Item = T> {
        self.now += dt;
        let now = self.now;
        self.waiting.extend(value.map(|value| (now + delay, value)));
        core::iter::from_fn(move || Some(self.waiting.pop_front_if(|(due, _)| *due <= now)?.1))
    }
}

/// Outputs the input as it was `by` ago; `initial` until then.
///
/// It keeps every sample of that span, and allocates until its queue has grown to hold them.
///
/// # Panics
///
/// If `by` is negative.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(delay(secs(2.0), 0), [1, 2, 3, 4]), [0, 0, 1, 2]);
/// ```
#[track_caller]
pub fn delay<T: Data>(by: Time, initial: T) -> Delay<T> {
    Delay { by: by.non_negative("delay"), queue: Queue::new(), shown: initial }
}

adapter! {
    /// See [`delay`].
    pub struct Delay<T> { code by: Time, data queue: Queue<T>, data shown: T }
}

impl<T: Data> SignalFn for Delay<T> {
    type In = T;
    type Out = T;

    fn step(&mut self, tick: Tick<'_>, input: T) -> T {
        if let Some(due) = self.queue.advance(tick.dt(), self.by, Some(input)).last() {
            self.shown = due;
        }
        self.shown.clone()
    }
}

/// Delays each event by `by`. A long step can make several due at once, so the output is a batch.
///
/// # Panics
///
/// If `by` is negative.
///
/// ```
/// # use animas::prelude::*;
/// let echo = delay_events(secs(2.0)).map(Batch::into_first);
/// let inputs = [Fired('a'), Fired('b'), Quiet, Quiet];
/// assert_eq!(trace(echo, inputs), [Quiet, Quiet, Fired('a'), Fired('b')]);
/// ```
#[doc(alias("delayEvent", "delayEventCat"))]
#[track_caller]
pub fn delay_events<T: Data>(by: Time) -> DelayEvents<T> {
    DelayEvents { by: by.non_negative("delay_events"), queue: Queue::new() }
}

adapter! {
    /// See [`delay_events`].
    pub struct DelayEvents<T> { code by: Time, data queue: Queue<T> }
}

impl<T: Data> SignalFn for DelayEvents<T> {
    type In = Event<T>;
    type Out = Batch<T>;

    fn step(&mut self, tick: Tick<'_>, event: Event<T>) -> Batch<T> {
        self.queue.advance(tick.dt(), self.by, event.value()).collect()
    }
}

/// Outputs `value` in place of the first sample, and the input from then on.
///
/// `initially(Quiet)` drops an event on the first sample.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(initially(9), [1, 2, 3]), [9, 2, 3]);
/// ```
#[doc(alias("-->", ">--", "notYet"))]
#[inline]
pub fn initially<T: Data>(value: T) -> Initially<T> {
    Initially { value, started: false }
}

adapter! {
    /// See [`initially`].
    pub struct Initially<T> { code value: T, data started: bool }
}

impl<T: Data> SignalFn for Initially<T> {
    type In = T;
    type Out = T;

    #[inline]
    fn step(&mut self, _: Tick<'_>, input: T) -> T {
        if replace(&mut self.started, true) { input } else { self.value.clone() }
    }
}

/// Applies `f` to the first sample, and passes the rest through.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(map_first(|x: i32| -x), [1, 2, 3]), [-1, 2, 3]);
/// ```
#[doc(alias("-=>", ">=-"))]
#[inline]
pub fn map_first<T: Data, F: Fn(T) -> T>(f: F) -> MapFirst<T, F> {
    MapFirst { f, started: false, value: PhantomData }
}

adapter! {
    /// See [`map_first`].
    pub struct MapFirst<T, F> { code f: F, data started: bool, code value: Phantom<T> }
}

impl<T: Data, F: Data + Fn(T) -> T> SignalFn for MapFirst<T, F> {
    type In = T;
    type Out = T;

    #[inline]
    fn step(&mut self, _: Tick<'_>, input: T) -> T {
        if replace(&mut self.started, true) { input } else { (self.f)(input) }
    }
}

/// Outputs `value` on the first sample, and starts `sf` on the second.
///
/// ```
/// # use animas::prelude::*;
/// let clock = start_with(-1.0, time().map(Time::as_secs_f64));
/// assert_eq!(trace(clock, [(); 3]), [-1.0, 0.0, 1.0]);
/// ```
#[doc(alias = "-:>")]
#[inline]
pub fn start_with<O: Data, S: SignalFn<Out = O>>(value: O, sf: S) -> StartWith<O, S> {
    StartWith { value, started: false, inner: Runner::new(sf) }
}

adapter! {
    /// See [`start_with`].
    pub struct StartWith<O, S> { code value: O, data started: bool, part inner: Runner<S> }
}

impl<O: Data, S: SignalFn<Out = O>> SignalFn for StartWith<O, S> {
    type In = S::In;
    type Out = O;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> O {
        if replace(&mut self.started, true) {
            self.inner.step(tick, input)
        } else {
            self.value.clone()
        }
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}
