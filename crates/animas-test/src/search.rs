//! Random timelines, and shrinking one that fails.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::{Failure, Timeline};

/// How many timelines [`falsify`] tries.
const CASES: usize = 512;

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
    let (low, high) = (*range.start(), *range.end());
    let rest = 0_f64.clamp(low, high);
    timelines(ticks, prop_oneof![Just(rest), Just(high), Just(low), range]).prop_map(
        move |timeline| timeline.hold::<usize>(.., |value| *value = value.clamp(low, high)),
    )
}

/// Looks for a timeline that fails `check`, among 512 that are the same on every run.
///
/// The failure holds the shortest such timeline that it could shrink to, as code to paste into a test.
///
/// ```
/// # use animas::prelude::*;
/// # use animas_test::*;
/// let full = Rule::output("charged", |full: &bool| *full);
/// let check = |input: &Timeline<bool>| Trace::record(held_for(millis(50)), input).check(&full.clone().never());
/// let failure = falsify(button_timelines(200), check).unwrap_err();
/// assert!(failure.to_string().contains("Timeline::from_changes(60, 4, [\n    (0, true),\n])"));
/// ```
pub fn falsify<T: Clone + Debug + PartialEq>(
    timelines: impl Strategy<Value = Timeline<T>>,
    check: impl Fn(&Timeline<T>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut runner = TestRunner::deterministic();
    for _ in 0..CASES {
        let mut tree = timelines
            .new_tree(&mut runner)
            .map_err(|why| Failure::new(0, format!("no timeline could be made: {why}\n")))?;
        if check(&tree.current()).is_ok() {
            continue;
        }
        // First proptest simplifies the values, and then we cut what it cannot see: ticks and changes.
        let mut failing = tree.current();
        for _ in 0..4 * CASES {
            let fails = check(&tree.current()).is_err();
            if fails {
                failing = tree.current();
            }
            if !(if fails { tree.simplify() } else { tree.complicate() }) {
                break;
            }
        }
        while let Some(shorter) = simpler(&failing).find(|candidate| check(candidate).is_err()) {
            failing = shorter;
        }
        let failure = check(&failing).err().unwrap_or_else(|| {
            Failure::new(0, "the check is not repeatable: it failed, and now passes\n")
        });
        return Err(failure.because(format!("this input fails:\n\nlet input = {failing:?};\n")));
    }
    Ok(())
}

/// Timelines with fewer changes, or as many changes and fewer ticks; the boldest first.
fn simpler<T: Clone + PartialEq>(
    timeline: &Timeline<T>,
) -> impl Iterator<Item = Timeline<T>> + use<T> {
    let ticks = timeline.values().len();
    let mut starts: Vec<usize> = timeline.changes().map(|(tick, _)| tick).collect();
    starts.push(ticks);
    let runs: Vec<_> = starts.windows(2).map(|run| run[0]..run[1]).collect();
    let (merged, cut) = (timeline.clone(), timeline.clone());
    let merges = runs.clone().into_iter().flat_map(move |run| {
        let neighbours = [run.start.checked_sub(1), Some(run.end)]
            .map(|tick| merged.values().get(tick?).cloned());
        neighbours.map(|value| {
            value.map(|value| merged.clone().hold(run.clone(), |input| *input = value.clone()))
        })
    });
    let cuts = runs.into_iter().rev().flat_map(move |run| {
        let lengths =
            std::iter::successors(Some(run.len()), |length| (*length > 1).then_some(length / 2));
        lengths.filter(move |length| *length < ticks).map(move |length| run.end - length..run.end)
    });
    merges.flatten().chain(cuts.map(move |ticks| cut.clone().without(ticks)))
}
