//! Integrals and derivatives. Rates are per second.

use crate::kernel::vector::scale;
use crate::{Data, Decoupled, Event, Scalar, SignalFn, Tick, Time, Vector};

/// Integrates the input, starting at `initial`.
///
/// Each input is taken to last until the next sample, so it shows in the output one step later.
/// That makes the integral [`Decoupled`]. To integrate twice without error, use [`accelerate`].
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(integral(10.0), [1.0, 2.0, 0.0, 5.0]), [10.0, 11.0, 13.0, 13.0]);
/// ```
#[inline]
pub fn integral<V: Vector>(initial: V) -> Integral<V> {
    Integral { value: initial, rate: V::ZERO }
}

adapter! {
    /// See [`integral`].
    pub struct Integral<V> { data value: V, data rate: V }
}

impl<V: Vector> SignalFn for Integral<V> {
    type In = V;
    type Out = V;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, rate: V) -> V {
        self.value = self.peek(tick);
        self.rate = rate;
        self.value
    }
}

impl<V: Vector> Decoupled for Integral<V> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> V {
        self.value + scale(self.rate, tick.secs())
    }
}

/// An [`integral`] that stays within `min..=max`. It leaves a bound as soon as the input turns.
/// An `initial` value outside the range shows until time passes.
///
/// # Panics
///
/// Unless `min <= max`.
///
/// ```
/// # use animas::prelude::*;
/// let speed = integral_bounded(0.0, -3.0, 3.0);
/// assert_eq!(trace(speed, [2.0, 2.0, 2.0, -1.0, 0.0]), [0.0, 2.0, 3.0, 3.0, 2.0]);
/// ```
#[inline]
#[track_caller]
pub fn integral_bounded<S: Scalar>(initial: S, min: S, max: S) -> IntegralBounded<S> {
    assert!(min <= max, "integral_bounded: the range {min:?}..={max:?} is empty");
    IntegralBounded { integral: integral(initial), min, max }
}

adapter! {
    /// See [`integral_bounded`].
    pub struct IntegralBounded<S> { part integral: Integral<S>, code min: S, code max: S }
}

impl<S: Scalar> SignalFn for IntegralBounded<S> {
    type In = S;
    type Out = S;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, rate: S) -> S {
        self.integral = Integral { value: self.peek(tick), rate };
        self.integral.value
    }
}

impl<S: Scalar> Decoupled for IntegralBounded<S> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> S {
        let value = self.integral.peek(tick);
        if tick.dt() == Time::ZERO {
            core::hint::cold_path();
            return value;
        }
        let value = if value < self.min { self.min } else { value };
        if value > self.max { self.max } else { value }
    }
}

/// An integral that takes each input to have lasted since the sample before, so it shows at once.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(integral_immediate(10.0), [1.0, 2.0, 5.0]), [10.0, 12.0, 17.0]);
/// ```
#[doc(alias = "imIntegral")]
#[inline]
pub fn integral_immediate<V: Vector>(initial: V) -> IntegralImmediate<V> {
    IntegralImmediate { value: initial }
}

adapter! {
    /// See [`integral_immediate`].
    pub struct IntegralImmediate<V> { data value: V }
}

impl<V: Vector> SignalFn for IntegralImmediate<V> {
    type In = V;
    type Out = V;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, rate: V) -> V {
        self.value = self.value + scale(rate, tick.secs());
        self.value
    }
}

/// An integral that takes the input to change in a straight line between samples.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(integral_trapezoid(0.0), [0.0, 2.0, 4.0]), [0.0, 1.0, 4.0]);
/// ```
#[doc(alias = "trapezoidIntegral")]
#[inline]
pub fn integral_trapezoid<V: Vector>(initial: V) -> IntegralTrapezoid<V> {
    IntegralTrapezoid { value: initial, rate: V::ZERO }
}

adapter! {
    /// See [`integral_trapezoid`].
    pub struct IntegralTrapezoid<V> { data value: V, data rate: V }
}

impl<V: Vector> SignalFn for IntegralTrapezoid<V> {
    type In = V;
    type Out = V;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, rate: V) -> V {
        self.value = self.value + scale(self.rate + rate, tick.secs() / 2.0);
        self.rate = rate;
        self.value
    }
}

/// An [`integral`] of `(rate, impulse)`, which also adds each impulse on the step that it arrives.
///
/// ```
/// # use animas::prelude::*;
/// let inputs = [(-1.0, Quiet), (-1.0, Fired(5.0)), (-1.0, Quiet)];
/// assert_eq!(trace(integral_with_impulses(0.0), inputs), [0.0, 4.0, 3.0]);
/// ```
#[doc(alias = "impulseIntegral")]
#[inline]
pub fn integral_with_impulses<V: Vector>(initial: V) -> IntegralWithImpulses<V> {
    IntegralWithImpulses { integral: integral(initial) }
}

adapter! {
    /// See [`integral_with_impulses`].
    pub struct IntegralWithImpulses<V> { part integral: Integral<V> }
}

impl<V: Vector> SignalFn for IntegralWithImpulses<V> {
    type In = (V, Event<V>);
    type Out = V;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (rate, impulse): Self::In) -> V {
        let value = self.integral.step(tick, rate);
        self.integral.value = impulse.map_or(value, |impulse| value + impulse);
        self.integral.value
    }
}

/// Turns an acceleration into `(position, velocity)`, exactly while the acceleration is constant.
///
/// Each input is taken to last until the next sample, as in [`integral`]. Two of those in a row
/// lag behind; this follows the true parabola at any tick rate.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(accelerate(0.0, 0.0), [10.0; 3]), [(0.0, 0.0), (5.0, 10.0), (20.0, 20.0)]);
/// ```
#[inline]
pub fn accelerate<V: Vector>(position: V, velocity: V) -> Accelerate<V> {
    Accelerate { position, velocity, acceleration: V::ZERO }
}

adapter! {
    /// See [`accelerate`].
    pub struct Accelerate<V> { data position: V, data velocity: V, data acceleration: V }
}

impl<V: Vector> SignalFn for Accelerate<V> {
    type In = V;
    type Out = (V, V);

    #[inline]
    fn step(&mut self, tick: Tick<'_>, acceleration: V) -> (V, V) {
        let (position, velocity) = self.peek(tick);
        *self = Self { position, velocity, acceleration };
        (position, velocity)
    }
}

impl<V: Vector> Decoupled for Accelerate<V> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> (V, V) {
        let velocity = self.velocity + scale(self.acceleration, tick.secs());
        (self.position + scale(self.velocity + velocity, tick.secs() / 2.0), velocity)
    }
}

/// The input's change since the last sample, per second. Zero on the first sample.
/// A step that takes no time repeats the last output, and its change counts on the next.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(derivative(), [5.0, 7.0, 6.0]), [0.0, 2.0, -1.0]);
/// ```
#[inline]
pub fn derivative<V: Vector>() -> Derivative<V> {
    Derivative { last: None, rate: V::ZERO }
}

adapter! {
    /// See [`derivative`].
    pub struct Derivative<V> { data last: Option<V>, data rate: V }
}

impl<V: Vector> SignalFn for Derivative<V> {
    type In = V;
    type Out = V;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, value: V) -> V {
        let last = self.last.get_or_insert(value);
        if tick.dt() > Time::ZERO {
            self.rate = scale(value - *last, 1.0 / tick.secs());
            *last = value;
        }
        self.rate
    }
}

/// Your own integration rule. Outputs `initial` at first, then `rule(old input, new input, dt,
/// last output)` on each step.
///
/// ```
/// # use animas::prelude::*;
/// let travelled = integrate_by(0, |old: &i32, new, _dt, sum| sum + (new - old).abs());
/// assert_eq!(trace(travelled, [5, 7, 6]), [0, 2, 3]);
/// ```
#[doc(alias = "iterFrom")]
#[inline]
pub fn integrate_by<T, O, F>(initial: O, rule: F) -> IntegrateBy<T, O, F>
where
    T: Data,
    O: Data,
    F: Fn(&T, &T, Time, O) -> O,
{
    IntegrateBy { last: None, value: initial, rule }
}

adapter! {
    /// See [`integrate_by`].
    pub struct IntegrateBy<T, O, F> { data last: Option<T>, data value: O, code rule: F }
}

impl<T: Data, O: Data, F: Data + Fn(&T, &T, Time, O) -> O> SignalFn for IntegrateBy<T, O, F> {
    type In = T;
    type Out = O;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: T) -> O {
        if let Some(last) = &self.last {
            self.value = (self.rule)(last, &input, tick.dt(), self.value.clone());
        }
        self.last = Some(input);
        self.value.clone()
    }
}
