//! Moving from one value to another in a set time.

use core::f64::consts::{PI, TAU};
use core::marker::PhantomData;

use super::Status::{self, Done, Running};
use super::wait::Countdown;
use crate::kernel::declare::Tie;
use crate::kernel::vector::scale;
use crate::{At, Input, SignalFn, Tick, Time, Vector};

/// The pace of a [`tween`]. `In` starts gently, `Out` ends gently, and `InOut` does both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Ease {
    /// A steady speed.
    #[default]
    Linear,
    /// Speeds up steadily, as a falling body does.
    QuadIn,
    /// Slows down steadily.
    QuadOut,
    /// Speeds up, then slows down.
    QuadInOut,
    /// Speeds up late and sharply.
    CubicIn,
    /// Starts fast, with a long tail.
    CubicOut,
    /// Hurries through the middle.
    CubicInOut,
    /// Half a swing of a pendulum.
    SineInOut,
    /// Goes a tenth too far, and comes back.
    BackOut,
    /// Wobbles round the end before it settles.
    ElasticOut,
}

impl Ease {
    /// How much of the way is done when the fraction `t` of the time has passed.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// assert_eq!([0.0, 0.5, 1.0].map(|t| Ease::QuadOut.at(t)), [0.0, 0.75, 1.0]);
    /// ```
    pub fn at(self, t: f64) -> f64 {
        let t = t.clamp(0.0, 1.0);
        let left = 1.0 - t;
        let mirrored = |start: Self| {
            if t < 0.5 { start.at(2.0 * t) / 2.0 } else { 1.0 - start.at(2.0 * left) / 2.0 }
        };
        match self {
            Self::Linear => t,
            Self::QuadIn => t * t,
            Self::QuadOut => 1.0 - left * left,
            Self::QuadInOut => mirrored(Self::QuadIn),
            Self::CubicIn => t * t * t,
            Self::CubicOut => 1.0 - left * left * left,
            Self::CubicInOut => mirrored(Self::CubicIn),
            Self::SineInOut => (1.0 - libm::cos(PI * t)) / 2.0,
            Self::BackOut => 1.0 - left * left * (1.0 - 2.7 * t),
            Self::ElasticOut => 1.0 - left * left * left * left * libm::cos(3.0 * TAU * t),
        }
    }
}

/// A task that moves from `from` to `to` in `duration`, and ends with `to`.
///
/// It carries overshoot as [`wait`](crate::wait) does. With a duration of zero it ends at once.
///
/// # Panics
///
/// If `duration` is negative.
///
/// ```
/// # use animas::prelude::*;
/// let slide = tween(0.0, 8.0, secs(2.0), Ease::QuadIn);
/// assert_eq!(trace(slide, [(); 3]), [Running(0.0), Running(2.0), Done(8.0)]);
/// ```
#[inline]
#[track_caller]
pub fn tween<I: Input, V: Vector>(from: V, to: V, duration: Time, ease: Ease) -> Tween<I, V> {
    let countdown = Countdown::new(duration, "tween");
    Tween { from, to, duration, ease, countdown, input: PhantomData }
}

adapter! {
    /// See [`tween`].
    pub struct Tween<I, V> {
        code from: V,
        code to: V,
        code duration: Time,
        code ease: Ease,
        data countdown: Countdown,
        code input: Tie<I>,
    }
}

impl<I: Input, V: Vector> SignalFn for Tween<I, V> {
    type In = I;
    type Out = Status<V, V>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Self::Out {
        let Some(left) = self.countdown.advance(tick) else { return Done(self.to) };
        let t = (self.duration - left).as_flicks() as f64 / self.duration.as_flicks() as f64;
        Running(self.from + scale(self.to - self.from, self.ease.at(t)))
    }

    forward_overshoot!(countdown);
    forward_parts!(countdown);
}
