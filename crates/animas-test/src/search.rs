//! Looking for a timeline that fails a check, and shrinking it.

use std::fmt::Debug;
use std::ops::Range;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::trial::{Purpose, attempt};
use crate::{Failure, Timeline};

/// How many timelines [`falsify`] tries.
const CASES: usize = 512;

/// Looks for a timeline that fails `check`, among 512 that are the same on every run.
///
/// The failure holds the shortest such timeline that it could shrink to, as code to paste into a test.
/// A panic counts as a failure, and is shrunk in the same way.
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
    let fails = |timeline: &Timeline<T>| attempt(Purpose::Search, || check(timeline)).is_err();
    let mut runner = TestRunner::deterministic();
    for _ in 0..CASES {
        let tree = timelines
            .new_tree(&mut runner)
            .map_err(|why| Failure::new(0, format!("no timeline could be made: {why}\n")))?;
        if !fails(&tree.current()) {
            continue;
        }
        // First proptest simplifies the values, and then we cut what it cannot see: ticks and changes.
        let failing = shorten(simplify(tree, fails), fails);
        let failure = attempt(Purpose::Report, || check(&failing)).err().unwrap_or_else(|| {
            Failure::new(0, "the check is not repeatable: it failed, and now passes\n")
        });
        return Err(failure.because(format!("this input fails:\n\nlet input = {failing:?};\n")));
    }
    Ok(())
}

/// The simplest value of `tree` that proptest finds to fail.
fn simplify<V: ValueTree>(mut tree: V, fails: impl Fn(&V::Value) -> bool) -> V::Value {
    let mut failing = tree.current();
    for _ in 0..4 * CASES {
        let candidate = tree.current();
        let has_more = if fails(&candidate) {
            failing = candidate;
            tree.simplify()
        } else {
            tree.complicate()
        };
        if !has_more {
            break;
        }
    }
    failing
}

/// Takes changes and ticks out of `failing` for as long as it `fails`.
fn shorten<T: Clone + PartialEq>(
    mut failing: Timeline<T>,
    fails: impl Fn(&Timeline<T>) -> bool,
) -> Timeline<T> {
    // Each search goes on from the last success: to start again would try every edit that failed
    // once more for each that works.
    let mut next = 0;
    loop {
        let edits = edits_of(&failing);
        let order = (0..edits.len()).map(|count| (next + count) % edits.len());
        let mut candidates = order.map(|place| (place, edits[place].apply(&failing)));
        let Some((place, shorter)) = candidates.find(|(_, candidate)| fails(candidate)) else {
            return failing;
        };
        failing = shorter;
        next = place;
    }
}

/// A way to make a timeline simpler.
enum Edit {
    /// These ticks take the input of a neighbouring tick.
    Merge(Range<usize>, usize),
    Cut(Range<usize>),
}

impl Edit {
    fn apply<T: Clone>(&self, timeline: &Timeline<T>) -> Timeline<T> {
        match self {
            Self::Merge(ticks, neighbour) => {
                let value = &timeline.values()[*neighbour];
                timeline.clone().hold(ticks.clone(), |input| *input = value.clone())
            }
            Self::Cut(ticks) => timeline.clone().without(ticks.clone()),
        }
    }
}

/// Edits that leave fewer changes, or as many changes and fewer ticks; the boldest first.
fn edits_of<T: PartialEq>(timeline: &Timeline<T>) -> Vec<Edit> {
    let ticks = timeline.values().len();
    let bounds: Vec<usize> = timeline.changes().map(|(tick, _)| tick).chain([ticks]).collect();
    let runs: Vec<Range<usize>> = bounds.windows(2).map(|run| run[0]..run[1]).collect();
    let mut edits = Vec::new();
    for run in &runs {
        let neighbours = [run.start.checked_sub(1), (run.end < ticks).then_some(run.end)];
        edits.extend(neighbours.into_iter().flatten().map(|tick| Edit::Merge(run.clone(), tick)));
    }
    for run in runs.iter().rev() {
        let halvings =
            std::iter::successors(Some(run.len()), |length| (*length > 1).then_some(length / 2));
        let lengths = halvings.filter(|length| *length < ticks);
        edits.extend(lengths.map(|length| Edit::Cut(run.end - length..run.end)));
    }
    edits
}
