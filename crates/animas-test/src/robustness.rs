//! One-line checks that a program can be rewound, saved, and run at any rate.
//!
//! They take a program with a plain input. One that borrows gets it from [`with_world`](crate::with_world).

use std::collections::BTreeMap;

use animas::{Feeds, Save, SignalFn, Tick, Time};
use serde::Serialize;

use crate::cell::Cell;
use crate::compare::{columns_of, difference};
use crate::{Failure, Timeline, Trace};

/// How many ticks of wrong input each rewind undoes.
const DETOUR: usize = 8;

/// Checks that rewinding changes nothing. Before every tick it clones `sf`, runs the original on
/// eight wrong inputs, and goes on with the clone.
///
/// It fails for a program that shares state between its clones, or keeps some outside itself.
pub fn check_rewind<S, I>(sf: S, input: &Timeline<I>) -> Result<(), Failure>
where
    S: SignalFn<Out: Serialize>,
    I: Clone + Serialize + Feeds<S::In>,
{
    let straight = Trace::record(sf.clone(), input);
    let mut sf = sf;
    let mut wrong_inputs = input.values().iter().rev().cycle();
    let rewound = Trace::record_steps(input, |tick, input| {
        let snapshot = sf.clone();
        for wrong in wrong_inputs.by_ref().take(DETOUR) {
            sf.step(Tick::new(tick.dt()), wrong.clone().feed());
        }
        sf = snapshot;
        sf.step(tick, input.clone().feed())
    });
    rewound
        .compare(&straight, 0.0)
        .map_err(|failure| failure.because("rewinding changes the result"))
}

/// Checks that saving changes nothing. Before every tick it saves `sf`, and goes on with a fresh
/// copy that has loaded the save.
///
/// It fails for a program that leaves some of its state out of its saves.
pub fn check_save<S, I>(sf: S, input: &Timeline<I>) -> Result<(), Failure>
where
    S: SignalFn<Out: Serialize> + Save,
    I: Clone + Serialize + Feeds<S::In>,
{
    let straight = Trace::record(sf.clone(), input);
    let mut running = sf.clone();
    let mut results = Vec::new();
    let resumed = Trace::record_steps(input, |tick, input| {
        let mut fresh = sf.clone();
        results.push(running.save().and_then(|bytes| fresh.load(&bytes)).map(|()| running = fresh));
        running.step(tick, input.clone().feed())
    });
    if let Some((tick, Err(error))) = results.iter().enumerate().find(|(_, result)| result.is_err())
    {
        let report = format!("saving fails before tick {tick}: {error}\n");
        return Err(Failure::new(tick, report).showing(|| vec![straight.page_data()]));
    }
    resumed
        .compare(&straight, 0.0)
        .map_err(|failure| failure.because("saving and loading changes the result"))
}

/// Checks that `sf` gives the same outputs at each of `rates` as on `input` itself, with floats
/// within `tolerance`, at every instant that both runs sample.
///
/// An event falls on a different instant at each rate, so events are compared by their number.
/// Change the input only at instants that all the rates share. A rate that shares none after the
/// first is a failure.
pub fn check_rates<S, I>(
    sf: S,
    input: &Timeline<I>,
    rates: impl IntoIterator<Item = u32>,
    tolerance: f64,
) -> Result<(), Failure>
where
    S: SignalFn<Out: Serialize>,
    I: Clone + Serialize + Feeds<S::In>,
{
    let expected = Trace::record(sf.clone(), input);
    for hz in rates {
        let got = Trace::record(sf.clone(), &input.resampled(hz));
        let compared = compare_shared_instants(&got, &expected, tolerance)
            .map_err(|failure| failure.because(format!("the result is different at {hz} Hz")))?;
        if compared == Time::ZERO {
            let report = format!(
                "nothing was checked: at {hz} Hz no tick but the first falls on one of the input's; \
                 lengthen the input, or choose other rates\n"
            );
            return Err(Failure::new(0, report));
        }
    }
    Ok(())
}

/// Compares two traces at each instant that both sample, and gives the last of those.
fn compare_shared_instants<I: Serialize, O: Serialize>(
    got: &Trace<I, O>,
    expected: &Trace<I, O>,
    tolerance: f64,
) -> Result<Time, Failure> {
    let mut our_events = EventCounts::default();
    let mut their_events = EventCounts::default();
    let mut compared = Time::ZERO;
    for ours in &got.samples {
        let Ok(tick) = expected.samples.binary_search_by_key(&ours.time, |theirs| theirs.time)
        else {
            continue;
        };
        let theirs = &expected.samples[tick];
        let found =
            difference(without_events(&ours.output), without_events(&theirs.output), tolerance)
                .or_else(|| {
                    difference(
                        our_events.up_to(got, ours.tick),
                        their_events.up_to(expected, tick),
                        0.0,
                    )
                });
        if let Some(found) = found {
            return Err(got.mismatch(ours.tick, (expected, tick), &found));
        }
        compared = ours.time;
    }
    Ok(compared)
}

fn without_events(output: &impl Serialize) -> Vec<(String, Cell)> {
    let mut columns = columns_of(output);
    columns.retain(|(_, cell)| !matches!(cell, Cell::Event(_)));
    columns
}

/// How often each event of a trace has fired so far.
#[derive(Default)]
struct EventCounts {
    counted: usize,
    counts: BTreeMap<String, usize>,
}

impl EventCounts {
    /// The counts up to and including `tick`, as columns.
    fn up_to<I, O: Serialize>(&mut self, trace: &Trace<I, O>, tick: usize) -> Vec<(String, Cell)> {
        let fresh = &trace.samples[self.counted.min(tick + 1)..=tick];
        for (name, cell) in fresh.iter().flat_map(|sample| columns_of(&sample.output)) {
            if let Cell::Event(_) = cell {
                let name = format!("{name}.count").replacen("out.", "", 1);
                *self.counts.entry(name).or_default() += cell.event_count();
            }
        }
        self.counted = tick + 1;
        columns_of(&self.counts)
    }
}
