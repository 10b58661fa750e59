//! Giving a subtree its own clock.

use crate::kernel::visitor::freeze;
use crate::{At, Data, Pair, Runner, SignalFn, Tick, Time};

/// Reads `(input, paused)`. While paused, `sf` is not stepped, its clock stands still, and the
/// output is `None`, so nothing in it can happen twice. Its [requests](crate::request) are not
/// offered meanwhile.
///
/// ```
/// # use animas::prelude::*;
/// let clock = pause(time().map(Time::as_secs_f64));
/// let inputs = [false, false, true, true, false].map(|paused| ((), paused));
/// assert_eq!(trace(clock, inputs), [Some(0.0), Some(1.0), None, None, Some(2.0)]);
/// ```
#[inline]
pub fn pause<S: SignalFn>(sf: S) -> Pause<S> {
    Pause { inner: Runner::new(sf) }
}

adapter! {
    /// See [`pause`].
    pub struct Pause<S> { part inner: Runner<S> }
}

impl<S: SignalFn> Pause<S> {
    /// While paused, shows `still(last output)` instead of `None`; `initial` stands for the last
    /// output before there is one. Clear the output's events in `still`.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let sf = pause(identity().fanout(now("go"))).holding((0, Quiet), |(x, _)| (x, Quiet));
    /// let inputs = [(1, false), (2, true), (3, false)];
    /// assert_eq!(trace(sf, inputs), [(1, Fired("go")), (1, Quiet), (3, Quiet)]);
    /// ```
    pub fn holding<F>(self, initial: S::Out, still: F) -> PauseHolding<S, S::Out, F>
    where
        F: Fn(S::Out) -> S::Out,
    {
        PauseHolding { pause: self, last: initial, still }
    }
}

impl<S: SignalFn> SignalFn for Pause<S> {
    type In = Pair<S::In, bool>;
    type Out = Option<S::Out>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (input, paused): At<'_, Self::In>) -> Self::Out {
        if paused {
            freeze(&mut self.inner);
            return None;
        }
        Some(self.inner.step(tick, input))
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}

adapter! {
    /// See [`Pause::holding`].
    pub struct PauseHolding<S, O, F> { part pause: Pause<S>, data last: O, code still: F }
}

impl<O: Data, S: SignalFn<Out = O>, F: Data + Fn(O) -> O> SignalFn for PauseHolding<S, O, F> {
    type In = Pair<S::In, bool>;
    type Out = O;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, Self::In>) -> O {
        match self.pause.step(tick, input) {
            Some(output) => {
                self.last.clone_from(&output);
                output
            }
            None => (self.still)(self.last.clone()),
        }
    }

    forward_overshoot!(pause);
    forward_parts!(pause);
}

/// Reads `(input, scale)`, and runs `sf` on a clock that is `scale` times as fast.
///
/// Rounding is carried from step to step, so the scaled clock does not drift. At scale 0, `sf` is
/// still stepped and sees its input, but no time passes.
///
/// # Panics
///
/// When stepped with a scale that is negative or not finite.
///
/// ```
/// # use animas::prelude::*;
/// let clock = time_scale(time().map(Time::as_secs_f64));
/// let inputs = [1.0, 0.5, 0.0, 2.0].map(|scale| ((), scale));
/// assert_eq!(trace(clock, inputs), [0.0, 0.5, 0.5, 2.5]);
/// ```
#[inline]
pub fn time_scale<S: SignalFn>(sf: S) -> TimeScale<S> {
    TimeScale { inner: sf, rounding: 0.0, scale: 1.0 }
}

adapter! {
    /// See [`time_scale`].
    pub struct TimeScale<S> { part inner: S, data rounding: f64, code scale: f64 }
}

impl<S: SignalFn> SignalFn for TimeScale<S> {
    type In = Pair<S::In, f64>;
    type Out = S::Out;

    fn step(&mut self, tick: Tick<'_>, (input, scale): At<'_, Self::In>) -> S::Out {
        assert!(
            scale >= 0.0 && scale.is_finite(),
            "time_scale: the scale must be finite and not negative, but is {scale}"
        );
        let exact = tick.dt().as_flicks() as f64 * scale + self.rounding;
        let dt = Time::from_flicks(((exact + 0.5) as i64).max(0));
        self.rounding = exact - dt.as_flicks() as f64;
        self.scale = scale;
        let carried = scaled(tick.carried(), scale);
        self.inner.step(tick.successor(Some(carried)).with_dt(dt), input)
    }

    fn overshoot(&self) -> Option<Time> {
        let overshoot = self.inner.overshoot().filter(|_| self.scale > 0.0)?;
        Some(scaled(overshoot, 1.0 / self.scale))
    }

    forward_parts!(inner);
}

fn scaled(time: Time, factor: f64) -> Time {
    Time::from_flicks((time.as_flicks() as f64 * factor + 0.5) as i64)
}
