//! Exact time.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};
use core::time::Duration;

/// A span of time, counted in flicks of 1/705,600,000 s.
///
/// Whole milliseconds are exact, and so is a frame at 24, 25, 30, 50, 60, 90, 120, 144 or 240 Hz,
/// so timers never fire a frame late. Arithmetic saturates at about ±414 years.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(Time::frames(6, 60), millis(100));
/// assert_eq!(secs(0.1) * 3, secs(0.3));
/// assert_eq!((secs(1.0) / millis(300), secs(1.0) % millis(300)), (3, millis(100)));
/// ```
#[doc(alias = "DTime")]
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Time(i64);

/// `seconds` as a [`Time`], rounded to the nearest flick.
///
/// # Panics
///
/// If `seconds` is NaN.
#[track_caller]
pub const fn secs(seconds: f64) -> Time {
    assert!(!seconds.is_nan(), "secs: the time is NaN");
    Time((seconds * Time::SECOND.0 as f64 + 0.5_f64.copysign(seconds)) as i64)
}

/// A whole number of milliseconds as a [`Time`].
pub const fn millis(milliseconds: i64) -> Time {
    Time(milliseconds.saturating_mul(Time::SECOND.0 / 1000))
}

impl Time {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// One second.
    pub const SECOND: Self = Self(705_600_000);
    /// The longest time.
    pub const MAX: Self = Self(i64::MAX);

    /// `count` frames at `hz` frames a second, rounded down to a flick.
    ///
    /// # Panics
    ///
    /// If `hz` is zero.
    #[track_caller]
    pub const fn frames(count: u32, hz: u32) -> Self {
        assert!(hz > 0, "Time::frames: the rate must be positive, but is 0");
        Self(count as i64 * Self::SECOND.0 / hz as i64)
    }

    /// A number of flicks.
    pub const fn from_flicks(flicks: i64) -> Self {
        Self(flicks)
    }

    /// This time in flicks.
    pub const fn as_flicks(self) -> i64 {
        self.0
    }

    /// This time in seconds.
    #[inline]
    pub const fn as_secs_f64(self) -> f64 {
        self.0 as f64 / Self::SECOND.0 as f64
    }

    /// This time in seconds.
    #[inline]
    pub const fn as_secs_f32(self) -> f32 {
        self.as_secs_f64() as f32
    }

    /// This time multiplied by `factor`, rounded to the nearest flick. `factor * time` is the same.
    ///
    /// # Panics
    ///
    /// If the product is NaN.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// assert_eq!(secs(2.0).mul_f64(0.25), millis(500));
    /// assert_eq!(1.5 * secs(2.0), secs(3.0));
    /// ```
    #[must_use]
    #[track_caller]
    pub const fn mul_f64(self, factor: f64) -> Self {
        let flicks = self.0 as f64 * factor;
        assert!(!flicks.is_nan(), "Time::mul_f64: the product is NaN");
        Self((flicks + 0.5_f64.copysign(flicks)) as i64)
    }

    /// Passes a time of zero or more, and otherwise panics in the name of `combinator`.
    #[inline]
    #[track_caller]
    pub(crate) fn non_negative(self, combinator: &str) -> Self {
        assert!(self.0 >= 0, "{combinator}: the time must not be negative, but is {self}");
        self
    }

    /// Passes a time above zero, and otherwise panics in the name of `combinator`.
    #[inline]
    #[track_caller]
    pub(crate) fn positive(self, combinator: &str) -> Self {
        assert!(self.0 > 0, "{combinator}: the period must be positive, but is {self}");
        self
    }
}

impl From<Duration> for Time {
    /// Rounds to the nearest flick.
    fn from(duration: Duration) -> Self {
        let flicks = (duration.as_nanos() * Self::SECOND.0 as u128 + 500_000_000) / 1_000_000_000;
        Self(i64::try_from(flicks).unwrap_or(i64::MAX))
    }
}

/// The flicks at which a sum or a difference stops.
#[inline(always)]
fn overflow(upward: bool) -> i64 {
    core::hint::cold_path();
    if upward { i64::MAX } else { i64::MIN }
}

impl Add for Time {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        // A branch that is never taken costs less than `saturating_add`, and timers add on every step.
        Self(self.0.checked_add(other.0).unwrap_or_else(|| overflow(other.0 > 0)))
    }
}

impl Sub for Time {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.checked_sub(other.0).unwrap_or_else(|| overflow(other.0 < 0)))
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Time {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Time {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul<i64> for Time {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

/// The float goes on the left, so that the right of `time * x` is always inferred to be an `i64`.
impl Mul<Time> for f64 {
    type Output = Time;
    #[inline]
    #[track_caller]
    fn mul(self, time: Time) -> Time {
        time.mul_f64(self)
    }
}

impl Div<i64> for Time {
    type Output = Self;
    #[inline]
    fn div(self, divisor: i64) -> Self {
        Self(self.0.saturating_div(divisor))
    }
}

/// How many whole times `divisor` fits.
impl Div for Time {
    type Output = i64;
    #[inline]
    fn div(self, divisor: Self) -> i64 {
        self.0.saturating_div(divisor.0)
    }
}

impl Rem for Time {
    type Output = Self;
    #[inline]
    fn rem(self, divisor: Self) -> Self {
        Self(self.0.wrapping_rem(divisor.0))
    }
}

impl Sum for Time {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_secs_f64().fmt(f)?;
        f.write_str(" s")
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
