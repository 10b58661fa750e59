//! Random timelines.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use animas::Rng;
use proptest::prelude::{Just, Strategy, any, prop, prop_oneof};

use crate::Timeline;

/// A proptest strategy for `ticks` ticks at 60 Hz, which start at the default input and change to one
/// of `values` now and then: from never to about every fifth tick.
pub fn timelines<T>(
    ticks: usize,
    values: impl Strategy<Value = T>,
) -> impl Strategy<Value = Timeline<T>>
where
    T: Clone + Debug + Default + PartialEq,
{
    prop::collection::vec((0..ticks.max(1), values), 0..=ticks / 5).prop_map(move |mut changes| {
        changes.sort_by_key(|(tick, _)| *tick);
        Timeline::from_changes(60, ticks, [(0, T::default())].into_iter().chain(changes))
    })
}

/// [`timelines`] of one button.
pub fn button_timelines(ticks: usize) -> impl Strategy<Value = Timeline<bool>> {
    timelines(ticks, any::<bool>())
}

/// [`timelines`] of a stick or trigger. It favours the ends of `range` and the point nearest zero,
/// where real ones spend their time.
pub fn analogue_timelines(
    ticks: usize,
    range: RangeInclusive<f64>,
) -> impl Strategy<Value = Timeline<f64>> {
    let (low, high) = range.clone().into_inner();
    let rest = 0_f64.clamp(low, high);
    timelines(ticks, prop_oneof![Just(rest), Just(high), Just(low), range]).prop_map(
        move |timeline| timeline.hold::<usize>(.., |value| *value = value.clamp(low, high)),
    )
}

/// [`timelines`] of any input, whose values `roll` makes. Each roll of the [`Dice`] shrinks by itself.
///
/// ```
/// # use animas::prelude::*;
/// # use animas_test::*;
/// #[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
/// struct Pad { stick: f64, jump: bool, slot: u8 }
///
/// let pads = rolled_timelines(100, |dice| Pad {
///     stick: dice.analogue(-1.0..=1.0),
///     jump: dice.flag(),
///     slot: dice.among(&[0, 1, 2]),
/// });
/// let rule = Rule::output("jumps with slot 2", |pad: &Pad| pad.jump && pad.slot == 2).never();
/// let failure = falsify(pads, |input| Trace::record(identity::<Pad>(), input).check(&rule)).unwrap_err();
/// assert!(failure.to_string().contains("(0, Pad { stick: 0.0, jump: true, slot: 2 })"));
/// ```
pub fn rolled_timelines<T>(
    ticks: usize,
    roll: impl Fn(&mut Dice) -> T,
) -> impl Strategy<Value = Timeline<T>>
where
    T: Clone + Debug + Default + PartialEq,
{
    // Spare rolls would waste the shrinker's time, so trials find out how many a value takes.
    let rolls_taken = |seed: u64| {
        let mut rng = Rng::new(seed);
        let mut dice = Dice { rolls: (0..256).map(|_| rng.bits() as u16).collect(), taken: 0 };
        roll(&mut dice);
        dice.taken
    };
    let most_rolls = (0..64).map(rolls_taken).fold(1, usize::max);
    let rolls = prop::collection::vec(any::<u16>(), most_rolls);
    timelines(ticks, rolls.prop_map(move |rolls| roll(&mut Dice { rolls, taken: 0 })))
}

/// The source of chance in [`rolled_timelines`].
#[derive(Debug)]
pub struct Dice {
    rolls: Vec<u16>,
    taken: usize,
}

impl Dice {
    /// A number from 0 up to but not including 1, which shrinks towards 0.
    fn share(&mut self) -> f64 {
        let roll = self.rolls[self.taken % self.rolls.len()];
        self.taken += 1;
        f64::from(roll) / 65536.0
    }

    /// True or false. It shrinks to false.
    pub fn flag(&mut self) -> bool {
        self.among(&[false, true])
    }

    /// One of `options`. It shrinks towards the first.
    ///
    /// # Panics
    ///
    /// If there are none.
    #[track_caller]
    pub fn among<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "among: there are no options");
        options[(self.share() * options.len() as f64) as usize].clone()
    }

    /// A stick or a trigger. It favours the ends of `range`, and the point nearest zero, to which it shrinks.
    ///
    /// # Panics
    ///
    /// If the range is empty.
    pub fn analogue(&mut self, range: RangeInclusive<f64>) -> f64 {
        let (low, high) = range.into_inner();
        let rest = 0_f64.clamp(low, high);
        let between = low + (high - low) * self.share();
        self.among(&[rest, high, low, between])
    }
}
