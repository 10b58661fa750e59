//! Moving from one value to another in a set time.

use core::f64::consts::{PI, TAU};
use core::marker::PhantomData;

use super::Status::{self, Done, Running};
use super::wait::Countdown;
use crate::kernel::declare::Phantom;
use crate::kernel::vector::scale;
use crate::{At, Data, Input, Rotation, SignalFn, Tick, Time, Vector, Visitor};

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
    Tween { from, to, pace: Pace { duration, ease, returns: false }, countdown, input: PhantomData }
}

adapter! {
    /// See [`tween`].
    pub struct Tween<I, V> {
        code from: V,
        code to: V,
        code pace: Pace,
        timer countdown: Countdown,
        code input: Phantom<I>,
    }
}

/// How a tween spends its time.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The time for one way.
    duration: Time,
    ease: Ease,
    returns: bool,
}

impl<I, V: Copy> Tween<I, V> {
    /// Goes to `to`, comes back the same way in as long again, and ends with `from`.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let nod = tween(0.0, 8.0, secs(2.0), Ease::QuadIn).there_and_back();
    /// assert_eq!(
    ///     trace(nod, [(); 5]),
    ///     [Running(0.0), Running(2.0), Running(8.0), Running(2.0), Done(0.0)],
    /// );
    /// ```
    #[doc(alias("yoyo", "ping_pong"))]
    pub fn there_and_back(self) -> Self {
        let countdown = Countdown::new(self.pace.duration * 2, "tween");
        Self { pace: Pace { returns: true, ..self.pace }, countdown, ..self }
    }

    /// Counts `tick`, and outputs `between(from, to, how much of the way is done)`.
    #[inline]
    fn advance(&mut self, tick: Tick<'_>, between: impl Fn(V, V, f64) -> V) -> Status<V, V> {
        let Pace { duration, ease, returns } = self.pace;
        let Some(left) = self.countdown.advance(tick) else {
            return Done(if returns { self.from } else { self.to });
        };
        let out = if returns { left.min(duration * 2 - left) } else { duration - left };
        let t = out.as_flicks() as f64 / duration.as_flicks() as f64;
        Running(between(self.from, self.to, ease.at(t)))
    }
}

impl<I: Input, V: Vector> SignalFn for Tween<I, V> {
    type In = I;
    type Out = Status<V, V>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Self::Out {
        self.advance(tick, |from, to, fraction| from + scale(to - from, fraction))
    }

    forward_overshoot!(countdown);
    forward_parts!(countdown);
}

/// A [`tween`] of an angle in radians, or of a quaternion, that turns the short way.
///
/// # Panics
///
/// If `duration` is negative.
///
/// ```
/// # use animas::prelude::*;
/// use animas::tween_rotation;
///
/// let turn = tween_rotation(10_f64.to_radians(), 330_f64.to_radians(), secs(2.0), Ease::Linear);
/// let degrees = turn.map(|(Running(angle) | Done(angle))| angle.to_degrees().round());
/// assert_eq!(trace(degrees, [(); 3]), [10.0, -10.0, 330.0]);
/// ```
#[doc(alias("slerp", "lerp_angle"))]
#[inline]
#[track_caller]
pub fn tween_rotation<I: Input, V: Rotation>(
    from: V,
    to: V,
    duration: Time,
    ease: Ease,
) -> TweenRotation<I, V> {
    let countdown = Countdown::new(duration, "tween_rotation");
    let pace = Pace { duration, ease, returns: false };
    TweenRotation { tween: Tween { from, to, pace, countdown, input: PhantomData } }
}

adapter! {
    /// See [`tween_rotation`].
    pub struct TweenRotation<I, V> { part tween: Tween<I, V> }
}

impl<I, V: Copy> TweenRotation<I, V> {
    /// See [`Tween::there_and_back`].
    pub fn there_and_back(self) -> Self {
        Self { tween: self.tween.there_and_back() }
    }
}

impl<I: Input, V: Rotation> SignalFn for TweenRotation<I, V> {
    type In = I;
    type Out = Status<V, V>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Self::Out {
        self.tween.advance(tick, V::turned_toward)
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        self.tween.countdown.overshoot()
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.tween.countdown.visit_parts(visitor);
    }
}

/// A [`tween`] of any type. `mix(from, to, fraction)` gives the value that is so much of the way.
///
/// The fraction leaves the range from 0 to 1 where `ease` overshoots.
///
/// # Panics
///
/// If `duration` is negative.
///
/// ```
/// # use animas::prelude::*;
/// use animas::tween_with;
///
/// let typed = |_: &String, to: &String, done: f32| to[..(done * 4.0) as usize].to_owned();
/// let line = tween_with(String::new(), "Halt".into(), secs(2.0), Ease::Linear, typed);
/// assert_eq!(trace(line, [(); 3]), [Running("".into()), Running("Ha".into()), Done("Halt".into())]);
/// ```
#[doc(alias("lerp", "interpolate", "fade"))]
#[inline]
#[track_caller]
pub fn tween_with<I: Input, V, F: Fn(&V, &V, f32) -> V>(
    from: V,
    to: V,
    duration: Time,
    ease: Ease,
    mix: F,
) -> TweenWith<I, V, F> {
    TweenWith { fraction: tween(0.0, 1.0, duration, ease), from, to, mix }
}

adapter! {
    /// See [`tween_with`].
    pub struct TweenWith<I, V, F> {
        part fraction: Tween<I, f32>,
        code from: V,
        code to: V,
        code mix: F,
    }
}

impl<I, V, F> TweenWith<I, V, F> {
    /// See [`Tween::there_and_back`].
    pub fn there_and_back(self) -> Self {
        Self { fraction: self.fraction.there_and_back(), ..self }
    }
}

impl<I: Input, V: Data, F: Data + Fn(&V, &V, f32) -> V> SignalFn for TweenWith<I, V, F> {
    type In = I;
    type Out = Status<V, V>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> Self::Out {
        match self.fraction.step(tick, input) {
            Running(fraction) => Running((self.mix)(&self.from, &self.to, fraction)),
            Done(_) if self.fraction.pace.returns => Done(self.from.clone()),
            Done(_) => Done(self.to.clone()),
        }
    }

    forward_overshoot!(fraction);
    forward_parts!(fraction);
}
