//! Randomness that is part of the state.

use core::marker::PhantomData;
use core::ops::Range;

use crate::kernel::declare::Phantom;
use crate::{At, Event, Input, SignalFn, Tick, Time};

/// A seeded random number generator, which gives the same numbers on every platform and in every
/// release. It is SplitMix64: fast, and not for secrets.
///
/// Give each entity or purpose its own [`stream`](Self::stream), and adding one changes no other.
///
/// ```
/// # use animas::prelude::*;
/// let mut world = Rng::new(7);
/// let roll = world.stream(1).int(1..7);
/// world.stream(2).float();
/// world.float();
/// assert_eq!(world.stream(1).int(1..7), roll);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rng {
    seed: u64,
    drawn: u64,
}

/// 2^64 divided by the golden ratio.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

const fn mix(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Rng {
    /// A generator whose numbers depend on `seed` alone.
    pub const fn new(seed: u64) -> Self {
        Self { seed, drawn: 0 }
    }

    /// An independent generator that depends on the seed and `key`, but not on what has been drawn.
    #[must_use]
    pub const fn stream(&self, key: u64) -> Self {
        Self::new(mix(mix(!self.seed).wrapping_add(key.wrapping_mul(GOLDEN))))
    }

    /// An independent generator, a different one on each call. It uses up one draw.
    #[must_use]
    pub fn split(&mut self) -> Self {
        Self::new(self.bits())
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.drawn = self.drawn.wrapping_add(1);
        mix(self.seed.wrapping_add(self.drawn.wrapping_mul(GOLDEN)))
    }

    /// A number in `0.0..1.0`.
    pub fn float(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A number from the start of `range` up to its end.
    ///
    /// # Panics
    ///
    /// If the range is backward or not finite.
    #[track_caller]
    pub fn between(&mut self, range: Range<f64>) -> f64 {
        range.start + self.float() * width(&range, "Rng::between")
    }

    /// A whole number in `range`.
    ///
    /// # Panics
    ///
    /// If the range is empty.
    #[track_caller]
    pub fn int(&mut self, range: Range<i32>) -> i32 {
        assert!(!range.is_empty(), "Rng::int: the range {range:?} is empty");
        let offset = (u128::from(self.bits()) * u128::from(range.end.abs_diff(range.start))) >> 64;
        range.start.wrapping_add_unsigned(offset as u32)
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.float() < probability
    }
}

#[track_caller]
fn width(range: &Range<f64>, caller: &str) -> f64 {
    let width = range.end - range.start;
    assert!(width >= 0.0 && width.is_finite(), "{caller}: the range {range:?} is not usable");
    width
}

/// Outputs a new random number in `range` on every step.
///
/// # Panics
///
/// If the range is backward or not finite.
///
/// ```
/// # use animas::prelude::*;
/// let mut rng = Rng::new(1);
/// let shake = noise(rng.clone(), -1.0..1.0);
/// assert_eq!(trace(shake, [(); 2]), [rng.between(-1.0..1.0), rng.between(-1.0..1.0)]);
/// ```
#[doc(alias = "noiseR")]
#[track_caller]
pub fn noise<I: Input>(rng: Rng, range: Range<f64>) -> Noise<I> {
    width(&range, "noise");
    Noise { rng, range, input: PhantomData }
}

adapter! {
    /// See [`noise`].
    pub struct Noise<I> { data rng: Rng, code range: Range<f64>, code input: Phantom<I> }
}

impl<I: Input> SignalFn for Noise<I> {
    type In = I;
    type Out = f64;

    #[inline]
    fn step(&mut self, _: Tick<'_>, _: At<'_, I>) -> f64 {
        self.rng.between(self.range.clone())
    }
}

/// Fires at random instants, `mean` apart on average, and at most once a step.
///
/// The instants depend on `rng` alone, so they are the same at any tick rate.
///
/// # Panics
///
/// If `mean` is not positive.
///
/// ```
/// # use animas::prelude::*;
/// let events = trace(occasionally(Rng::new(1), secs(100.0)), vec![(); 10_000]);
/// assert!(events[0].is_quiet());
/// assert!((80..120).contains(&events.into_iter().flatten().count()));
/// ```
#[track_caller]
pub fn occasionally<I: Input>(mut rng: Rng, mean: Time) -> Occasionally<I> {
    let left = gap(&mut rng, mean.positive("occasionally"));
    Occasionally { rng, left, mean, input: PhantomData }
}

/// An exponentially distributed time, of at least one flick.
fn gap(rng: &mut Rng, mean: Time) -> Time {
    let flicks = -libm::log(1.0 - rng.float()) * mean.as_flicks() as f64;
    Time::from_flicks((flicks as i64).max(1))
}

adapter! {
    /// See [`occasionally`].
    pub struct Occasionally<I> { data rng: Rng, data left: Time, code mean: Time, code input: Phantom<I> }
}

impl<I: Input> SignalFn for Occasionally<I> {
    type In = I;
    type Out = Event;

    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Event {
        // The process has no memory, so a step that spans very many instants may skip most of them.
        self.left = (self.left - tick.dt()).max(self.mean * -1000);
        let due = self.left <= Time::ZERO;
        while self.left <= Time::ZERO {
            self.left += gap(&mut self.rng, self.mean);
        }
        Event::when(due)
    }
}
