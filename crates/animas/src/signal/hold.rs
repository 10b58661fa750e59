//! Signals that remember: holding values, and folding inputs into state.

use core::marker::PhantomData;

use crate::kernel::declare::Phantom;
use crate::{At, Data, Decoupled, Event, Input, SignalFn, Tick, Time};

/// Outputs the latest event's value, from the step that it arrives; `initial` before any.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(hold(0), [Quiet, Fired(7), Quiet, Fired(9)]), [0, 7, 7, 9]);
/// ```
#[inline]
pub fn hold<T: Data>(initial: T) -> Hold<T> {
    Hold { latest: initial }
}

adapter! {
    /// See [`hold`].
    pub struct Hold<T> { data latest: T }
}

impl<T: Data> SignalFn for Hold<T> {
    type In = Event<T>;
    type Out = T;

    #[inline]
    fn step(&mut self, _: Tick<'_>, event: Event<T>) -> T {
        if let Event::Fired(value) = event {
            self.latest = value;
        }
        self.latest.clone()
    }
}

/// Like [`hold`], but shows each value from the step after it arrives, so it can be fed back.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(hold_delayed(0), [Quiet, Fired(7), Quiet, Fired(9)]), [0, 0, 7, 7]);
/// ```
#[doc(alias = "dHold")]
#[inline]
pub fn hold_delayed<T: Data>(initial: T) -> HoldDelayed<T> {
    HoldDelayed { hold: hold(initial) }
}

adapter! {
    /// See [`hold_delayed`].
    pub struct HoldDelayed<T> { part hold: Hold<T> }
}

impl<T: Data> SignalFn for HoldDelayed<T> {
    type In = Event<T>;
    type Out = T;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, event: Event<T>) -> T {
        let before = self.peek(tick);
        self.hold.step(tick, event);
        before
    }
}

impl<T: Data> Decoupled for HoldDelayed<T> {
    #[inline]
    fn peek(&self, _: Tick<'_>) -> T {
        self.hold.latest.clone()
    }
}

/// Follows the input while it is `Some`, and keeps the last value while it is `None`.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(track_and_hold(0), [None, Some(1), Some(2), None]), [0, 1, 2, 2]);
/// ```
#[doc(alias("trackAndHold", "dTrackAndHold"))]
#[inline]
pub fn track_and_hold<T: Data>(initial: T) -> TrackAndHold<T> {
    TrackAndHold { hold: hold(initial) }
}

adapter! {
    /// See [`track_and_hold`].
    pub struct TrackAndHold<T> { part hold: Hold<T> }
}

impl<T: Data> SignalFn for TrackAndHold<T> {
    type In = Option<T>;
    type Out = T;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: Option<T>) -> T {
        self.hold.step(tick, input.into())
    }
}

/// Folds every input into a state, and outputs the new state.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(fold(2, i32::max), [1, 5, 3]), [2, 5, 5]);
/// ```
#[doc(alias = "sscan")]
#[inline]
pub fn fold<S: Data, T: Clone, F: Fn(S, T) -> S>(initial: S, f: F) -> Fold<S, T, F> {
    Fold { state: initial, f, input: PhantomData }
}

adapter! {
    /// See [`fold`].
    pub struct Fold<S, T, F> { data state: S, code f: F, code input: Phantom<T> }
}

impl<S: Data, T: Clone, F: Data + Fn(S, T) -> S> SignalFn for Fold<S, T, F> {
    type In = T;
    type Out = S;

    #[inline]
    fn step(&mut self, _: Tick<'_>, input: T) -> S {
        self.state = (self.f)(self.state.clone(), input);
        self.state.clone()
    }
}

/// Calls `f(&mut state, dt, input)` on every step, and outputs what it returns.
///
/// The state is saved with the program, so this is the short way to write a signal function by hand.
///
/// ```
/// # use animas::prelude::*;
/// let fuel = scan(3.0, |fuel, dt, burning: bool| {
///     *fuel -= if burning { dt.as_secs_f64() } else { 0.0 };
///     *fuel
/// });
/// assert_eq!(trace(fuel, [true, true, false, true]), [3.0, 2.0, 2.0, 1.0]);
/// ```
#[doc(alias = "sscanPrim")]
#[inline]
pub fn scan<S: Data, T: Clone, O, F: Fn(&mut S, Time, T) -> O>(state: S, f: F) -> Scan<S, T, F> {
    Scan { state, f, input: PhantomData }
}

adapter! {
    /// See [`scan`].
    pub struct Scan<S, T, F> { data state: S, code f: F, code input: Phantom<T> }
}

impl<S: Data, T: Clone, O: Data, F: Data + Fn(&mut S, Time, T) -> O> SignalFn for Scan<S, T, F> {
    type In = T;
    type Out = O;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: T) -> O {
        (self.f)(&mut self.state, tick.dt(), input)
    }
}

/// Folds each event's value into a state, and fires with the new state.
///
/// ```
/// # use animas::prelude::*;
/// let score = accumulate(10, |sum, points: i32| sum + points);
/// assert_eq!(trace(score, [Fired(1), Quiet, Fired(5)]), [Fired(11), Quiet, Fired(16)]);
/// ```
#[doc(alias("accum", "accumBy"))]
#[inline]
pub fn accumulate<S: Data, T: Clone, F: Fn(S, T) -> S>(initial: S, f: F) -> Accumulate<S, T, F> {
    Accumulate { fold: fold(initial, f) }
}

adapter! {
    /// See [`accumulate`].
    pub struct Accumulate<S, T, F> { part fold: Fold<S, T, F> }
}

impl<S: Data, T: Clone, F: Data + Fn(S, T) -> S> SignalFn for Accumulate<S, T, F> {
    type In = Event<T>;
    type Out = Event<S>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, event: Event<T>) -> Event<S> {
        event.map(|value| self.fold.step(tick, value))
    }
}

/// Folds each event's value into a state, and outputs the state on every step.
///
/// ```
/// # use animas::prelude::*;
/// let score = accumulate_hold(10, |sum, points: i32| sum + points);
/// assert_eq!(trace(score, [Quiet, Fired(1), Quiet, Fired(5)]), [10, 11, 11, 16]);
/// ```
#[doc(alias("accumHold", "accumHoldBy", "dAccumHold", "dAccumHoldBy"))]
#[inline]
pub fn accumulate_hold<S, T, F>(initial: S, f: F) -> AccumulateHold<S, T, F>
where
    S: Data,
    T: Clone,
    F: Fn(S, T) -> S,
{
    AccumulateHold { fold: fold(initial, f) }
}

adapter! {
    /// See [`accumulate_hold`].
    pub struct AccumulateHold<S, T, F> { part fold: Fold<S, T, F> }
}

impl<S: Data, T: Clone, F: Data + Fn(S, T) -> S> SignalFn for AccumulateHold<S, T, F> {
    type In = Event<T>;
    type Out = S;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, event: Event<T>) -> S {
        match event {
            Event::Fired(value) => self.fold.step(tick, value),
            Event::Quiet => self.fold.state.clone(),
        }
    }
}

/// Calls `f(&mut state, value)` on each event, and fires with what it returns, if anything.
///
/// ```
/// # use animas::prelude::*;
/// let extra_life = accumulate_filter(0, |rings: &mut u32, more: u32| {
///     *rings += more;
///     (*rings >= 100).then(|| *rings -= 100)
/// });
/// assert_eq!(trace(extra_life, [Fired(60), Fired(60), Fired(60)]), [Quiet, Fired(()), Quiet]);
/// ```
#[doc(alias = "accumFilter")]
#[inline]
pub fn accumulate_filter<S, T, O, F>(state: S, f: F) -> AccumulateFilter<S, T, F>
where
    S: Data,
    T: Clone,
    F: Fn(&mut S, T) -> Option<O>,
{
    AccumulateFilter { state, f, input: PhantomData }
}

adapter! {
    /// See [`accumulate_filter`].
    pub struct AccumulateFilter<S, T, F> { data state: S, code f: F, code input: Phantom<T> }
}

impl<S: Data, T: Clone, O: Data, F> SignalFn for AccumulateFilter<S, T, F>
where
    F: Data + Fn(&mut S, T) -> Option<O>,
{
    type In = Event<T>;
    type Out = Event<O>;

    #[inline]
    fn step(&mut self, _: Tick<'_>, event: Event<T>) -> Event<O> {
        event.filter_map(|value| (self.f)(&mut self.state, value))
    }
}

/// Steps a state by a rule: outputs `rule(state, dt, input)`, which is also the next state.
///
/// The rule runs on the first step too, with a `dt` of zero. Unlike that of [`fold`] or [`scan`],
/// the input may borrow; the function's return type, or what it is wired to, says which it is.
///
/// ```
/// # use animas::prelude::*;
/// use animas::evolve;
/// fn walker() -> impl SignalFn<In = Ref<[f32]>, Out = f32> {
///     evolve(0.0, |x: f32, dt, speeds: &[f32]| x + speeds[x as usize] * dt.as_secs_f32())
/// }
///
/// let (mut walker, speeds) = (Runner::new(walker()), [1.0, 2.0, 0.0, 0.5]);
/// let places = [(); 4].map(|()| walker.step(Tick::new(secs(1.0)), &speeds));
/// assert_eq!(places, [0.0, 1.0, 3.0, 3.5]);
/// ```
#[inline]
pub fn evolve<I: Input, S: Data, F>(initial: S, rule: F) -> Evolve<I, S, F>
where
    F: Fn(S, Time, At<'_, I>) -> S,
{
    Evolve { state: initial, rule, input: PhantomData }
}

adapter! {
    /// See [`evolve`].
    pub struct Evolve<I, S, F> { data state: S, code rule: F, code input: Phantom<I> }
}

impl<I: Input, S: Data, F: Data + Fn(S, Time, At<'_, I>) -> S> SignalFn for Evolve<I, S, F> {
    type In = I;
    type Out = S;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> S {
        self.state = (self.rule)(self.state.clone(), tick.dt(), input);
        self.state.clone()
    }
}
