//! Limiting how often an event passes.

use core::marker::PhantomData;

use crate::kernel::declare::Phantom;
use crate::{Data, Event, SignalFn, Tick, Time};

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
    pub struct CooldownVarying<T> { data since: Time, code value: Phantom<T> }
}

impl<T: Data> SignalFn for CooldownVarying<T> {
    type In = (Event<T>, Time);
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (event, duration): Self::In) -> Event<T> {
        self.since += tick.dt();
        if !event.is_fired() {
            return Event::Quiet;
        }
        core::hint::cold_path();
        if self.since < duration {
            return Event::Quiet;
        }
        self.since = Time::ZERO;
        event
    }
}
