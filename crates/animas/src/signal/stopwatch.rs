//! Timing a button: how long it has been held, or up.

use crate::{SignalFn, Tick, Time};

/// Outputs the time since the input was last true: zero while it is, `None` if it never was.
///
/// Compare it with a duration that changes at run time, where [`grace`](crate::grace) takes a fixed one.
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
