//! Windows of time round an input: cooldowns, holds, grace periods and buffers.

use core::marker::PhantomData;

use crate::adapter::Tie;
use crate::{Data, Event, SignalFn, Tick, Time};

/// Outputs the time since the input was last true: zero while it is, `None` if it never was.
///
/// Compare it with a duration that changes at run time, where [`grace`] takes a fixed one.
///
/// ```
/// # use animas::prelude::*;
/// let since = [None, Some(secs(0.0)), Some(secs(1.0))];
/// assert_eq!(trace(time_since(), [false, true, false]), since);
/// ```
#[inline]
pub fn time_since() -> TimeSince {
    TimeSince { since: None }
}

adapter! {
    /// See [`time_since`].
    pub struct TimeSince<> { data since: Option<Time> }
}

impl SignalFn for TimeSince {
    type In = bool;
    type Out = Option<Time>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, level: bool) -> Option<Time> {
        self.since = if level { Some(Time::ZERO) } else { self.since.map(|t| t + tick.dt()) };
        self.since
    }
}

/// Outputs how long the input has been true without a break, and `None` while it is false.
///
/// Compare it with a duration that changes at run time, where [`held_for`] takes a fixed one.
///
/// ```
/// # use animas::prelude::*;
/// let held = [Some(secs(0.0)), Some(secs(1.0)), None];
/// assert_eq!(trace(time_held(), [true, true, false]), held);
/// ```
#[inline]
pub fn time_held() -> TimeHeld {
    TimeHeld { held: None }
}

adapter! {
    /// See [`time_held`].
    pub struct TimeHeld<> { data held: Option<Time> }
}

impl SignalFn for TimeHeld {
    type In = bool;
    type Out = Option<Time>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, level: bool) -> Option<Time> {
        self.held = level.then(|| self.held.map_or(Time::ZERO, |t| t + tick.dt()));
        self.held
    }
}

/// True once the input has been true for `duration` without a break.
///
/// # Panics
///
/// If `duration` is negative.
///
/// ```
/// # use animas::prelude::*;
/// let charged = held_for(secs(2.0));
/// assert_eq!(trace(charged, [true, true, true, false]), [false, false, true, false]);
/// ```
#[inline]
#[track_caller]
pub fn held_for(duration: Time) -> HeldFor {
    HeldFor { duration: duration.non_negative("held_for"), held: time_held() }
}

adapter! {
    /// See [`held_for`].
    pub struct HeldFor<> { code duration: Time, part held: TimeHeld }
}

impl SignalFn for HeldFor {
    type In = bool;
    type Out = bool;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, level: bool) -> bool {
        self.held.step(tick, level).is_some_and(|held| held >= self.duration)
    }
}

/// True while the input is, and for `duration` after its last true sample, that instant included.
///
/// # Panics
///
/// If `duration` is negative.
///
/// ```
/// # use animas::prelude::*;
/// let grounded = [false, true, false, false, false];
/// assert_eq!(trace(grace(secs(2.0)), grounded), [false, true, true, true, false]);
/// ```
#[doc(alias = "coyote")]
#[inline]
#[track_caller]
pub fn grace(duration: Time) -> Grace {
    Grace { duration: duration.non_negative("grace"), left: -Time::SECOND }
}

adapter! {
    /// See [`grace`].
    pub struct Grace<> { code duration: Time, data left: Time }
}

impl SignalFn for Grace {
    type In = bool;
    type Out = bool;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, level: bool) -> bool {
        // The time left turns negative as the grace ends, and stays so.
        let granted = if self.duration > Time::ZERO { self.duration } else { -Time::SECOND };
        self.left = if level { granted } else { self.left - tick.dt() };
        level | (self.left >= Time::ZERO)
    }
}

/// Passes an event, then drops all others until `duration` has gone by.
///
/// # Panics
///
/// If `duration` is negative.
///
/// ```
/// # use animas::prelude::*;
/// let shots = trace(cooldown(secs(2.0)), [1, 2, 3, 4].map(Fired));
/// assert_eq!(shots, [Fired(1), Quiet, Fired(3), Quiet]);
/// ```
#[inline]
#[track_caller]
pub fn cooldown<T: Data>(duration: Time) -> Cooldown<T> {
    Cooldown { duration: duration.non_negative("cooldown"), inner: cooldown_varying() }
}

adapter! {
    /// See [`cooldown`].
    pub struct Cooldown<T> { code duration: Time, part inner: CooldownVarying<T> }
}

impl<T: Data> SignalFn for Cooldown<T> {
    type In = Event<T>;
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, event: Event<T>) -> Event<T> {
        self.inner.step(tick, (event, self.duration))
    }
}

/// Like [`cooldown`], with the input `(event, duration)`. A new duration applies at once.
///
/// ```
/// # use animas::prelude::*;
/// let inputs = [9.0, 9.0, 1.0].map(|duration| (Fired(()), secs(duration)));
/// assert_eq!(trace(cooldown_varying(), inputs), [Fired(()), Quiet, Fired(())]);
/// ```
#[inline]
pub fn cooldown_varying<T: Data>() -> CooldownVarying<T> {
    CooldownVarying { since: Time::MAX, value: PhantomData }
}

adapter! {
    /// See [`cooldown_varying`].
    pub struct CooldownVarying<T> { data since: Time, code value: Tie<T> }
}

impl<T: Data> SignalFn for CooldownVarying<T> {
    type In = (Event<T>, Time);
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (event, duration): Self::In) -> Event<T> {
        self.since += tick.dt();
        let passed = event.gate(self.since >= duration);
        if passed.is_fired() {
            self.since = Time::ZERO;
        }
        passed
    }
}

/// Reads `(event, ready)`, and keeps the latest event for up to `duration` until `ready` is true.
/// Each event passes at most once.
///
/// # Panics
///
/// If `duration` is negative.
///
/// ```
/// # use animas::prelude::*;
/// let early = [(Fired('a'), false), (Quiet, true), (Quiet, true)];
/// assert_eq!(trace(buffer(secs(1.0)), early), [Quiet, Fired('a'), Quiet]);
/// let too_early = [(Fired('a'), false), (Quiet, false), (Quiet, true)];
/// assert_eq!(trace(buffer(secs(1.0)), too_early), [Quiet; 3]);
/// ```
#[inline]
#[track_caller]
pub fn buffer<T: Data>(duration: Time) -> Buffer<T> {
    Buffer { duration: duration.non_negative("buffer"), waiting: None, age: Time::ZERO }
}

adapter! {
    /// See [`buffer`].
    pub struct Buffer<T> { code duration: Time, data waiting: Option<T>, data age: Time }
}

impl<T: Data> SignalFn for Buffer<T> {
    type In = (Event<T>, bool);
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (event, ready): Self::In) -> Event<T> {
        self.age += tick.dt();
        if let Event::Fired(value) = event {
            (self.waiting, self.age) = (Some(value), Time::ZERO);
        } else if self.age > self.duration {
            self.waiting = None;
        }
        self.waiting.take_if(|_| ready).into()
    }
}
