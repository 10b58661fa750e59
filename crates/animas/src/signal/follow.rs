//! Following a target smoothly, with the same path at any tick rate.

use core::f64::consts::TAU;

use libm::{cos, exp, exp2, sin, sqrt};

use crate::kernel::vector::scale;
use crate::{Decoupled, Rotation, SignalFn, Tick, Time, Vector};

/// Follows the input from `initial`, closing half of the gap in each `half_life`.
///
/// Each input is taken to last until the next sample, so it shows in the output one step later.
///
/// # Panics
///
/// If `half_life` is not positive.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(smooth(0.0, secs(1.0)), [8.0; 4]), [0.0, 4.0, 6.0, 7.0]);
/// ```
#[track_caller]
pub fn smooth<V: Vector>(initial: V, half_life: Time) -> Smooth<V> {
    Smooth { value: initial, target: initial, half_life: half_life.positive("smooth") }
}

adapter! {
    /// See [`smooth`].
    pub struct Smooth<V> { data value: V, data target: V, code half_life: Time }
}

impl<V: Vector> SignalFn for Smooth<V> {
    type In = V;
    type Out = V;

    fn step(&mut self, tick: Tick<'_>, target: V) -> V {
        self.value = self.peek(tick);
        self.target = target;
        self.value
    }
}

impl<V: Vector> Decoupled for Smooth<V> {
    fn peek(&self, tick: Tick<'_>) -> V {
        self.value + scale(self.target - self.value, closed(tick, self.half_life))
    }
}

/// How much of a gap closes in one step.
fn closed(tick: Tick<'_>, half_life: Time) -> f64 {
    1.0 - exp2(-tick.secs() / half_life.as_secs_f64())
}

/// A [`smooth`] of an angle in radians, or of a quaternion, that turns the short way.
///
/// # Panics
///
/// If `half_life` is not positive.
///
/// ```
/// # use animas::prelude::*;
/// use animas::smooth_rotation;
///
/// let facing = smooth_rotation(0.0, secs(1.0)).map(|angle: f64| angle.to_degrees().round());
/// assert_eq!(trace(facing, [280_f64.to_radians(); 3]), [0.0, -40.0, -60.0]);
/// ```
#[track_caller]
pub fn smooth_rotation<V: Rotation>(initial: V, half_life: Time) -> SmoothRotation<V> {
    let half_life = half_life.positive("smooth_rotation");
    SmoothRotation { value: initial, target: initial, half_life }
}

adapter! {
    /// See [`smooth_rotation`].
    pub struct SmoothRotation<V> { data value: V, data target: V, code half_life: Time }
}

impl<V: Rotation> SignalFn for SmoothRotation<V> {
    type In = V;
    type Out = V;

    fn step(&mut self, tick: Tick<'_>, target: V) -> V {
        self.value = self.peek(tick);
        self.target = target;
        self.value
    }
}

impl<V: Rotation> Decoupled for SmoothRotation<V> {
    fn peek(&self, tick: Tick<'_>) -> V {
        self.value.turned_toward(self.target, closed(tick, self.half_life))
    }
}

/// Follows the input from rest at `initial`, as a mass on a spring would.
///
/// `period` is the time of one undamped swing. A `damping` of 0 swings for ever, 1 is the quickest
/// approach that does not overshoot, and more is slower. The motion is solved exactly, so it is
/// stable however long a step is. Each input shows in the output one step later.
///
/// # Panics
///
/// If `period` is not positive, or `damping` is negative or not finite.
///
/// ```
/// # use animas::prelude::*;
/// let swing = spring(0.0, secs(4.0), 0.0).map(|x: f32| x.round());
/// assert_eq!(trace(swing, [5.0; 5]), [0.0, 5.0, 10.0, 5.0, 0.0]);
/// ```
#[track_caller]
pub fn spring<V: Vector>(initial: V, period: Time, damping: f64) -> Spring<V> {
    assert!(
        damping >= 0.0 && damping.is_finite(),
        "spring: the damping must be finite and not negative, but is {damping}"
    );
    let omega = TAU / period.positive("spring").as_secs_f64();
    Spring { value: initial, velocity: V::ZERO, target: initial, omega, damping }
}

adapter! {
    /// See [`spring`].
    pub struct Spring<V> {
        data value: V,
        data velocity: V,
        data target: V,
        code omega: f64,
        code damping: f64,
    }
}

impl<V: Vector> Spring<V> {
    /// The position and velocity `t` seconds on.
    fn advanced(&self, t: f64) -> (V, V) {
        let omega = self.omega;
        let decay = omega * self.damping;
        let split = omega * sqrt((1.0 - self.damping * self.damping).abs());
        // The two solutions of the oscillator: one starts at 1, the other at 0 with slope 1.
        let (even, odd) = if split < omega * 1e-6 {
            (exp(-decay * t), t * exp(-decay * t))
        } else if self.damping < 1.0 {
            (exp(-decay * t) * cos(split * t), exp(-decay * t) * sin(split * t) / split)
        } else {
            let slow = exp((split - decay) * t);
            let fast = exp(-(split + decay) * t);
            ((slow + fast) / 2.0, (slow - fast) / (2.0 * split))
        };
        let offset = self.value - self.target;
        (
            self.value + scale(offset, even + decay * odd - 1.0) + scale(self.velocity, odd),
            scale(self.velocity, even - decay * odd) - scale(offset, omega * omega * odd),
        )
    }
}

impl<V: Vector> SignalFn for Spring<V> {
    type In = V;
    type Out = V;

    fn step(&mut self, tick: Tick<'_>, target: V) -> V {
        (self.value, self.velocity) = self.advanced(tick.secs());
        self.target = target;
        self.value
    }
}

impl<V: Vector> Decoupled for Spring<V> {
    fn peek(&self, tick: Tick<'_>) -> V {
        self.advanced(tick.secs()).0
    }
}
