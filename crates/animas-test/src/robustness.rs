//! One-line checks that a program can be rewound, saved, and run at any rate.
//!
//! They take a program with a plain input. Lend one its borrows with [`animas::drive`].

use std::collections::BTreeMap;

use animas::{Feeds, Save, SignalFn, Time};
use serde::Serialize;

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
    let (mut sf, mut wrong) = (sf, input.values().iter().rev().cycle());
    let rewound = Trace::record_steps(input, |tick, input| {
        let snapshot = sf.clone();
        wrong
            .by_ref()
            .take(DETOUR)
            .for_each(|wrong| _ = sf.step(animas::Tick::new(tick.dt()), wrong.clone().feed()));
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
    let (mut running, mut results) = (sf.clone(), Vec::new());
    let resumed = Trace::record_steps(input, |tick, input| {
        let mut fresh = sf.clone();
        results.push(running.save().and_then(|bytes| fresh.load(&bytes)).map(|()| running = fresh));
        running.step(tick, input.clone().feed())
    });
    if let Some((tick, Err(error))) = results.iter().enumerate().find(|(_, result)| result.is_err())
    {
        return Err(Failure::new(tick, format!("saving fails before tick {tick}: {error}\n")));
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
        let (mut ours, mut theirs) = (EventCounts::default(), EventCounts::default());
        let mut compared = Time::ZERO;
        for sample in &got.samples {
            let Ok(shared) =
                expected.samples.binary_search_by_key(&sample.time, |other| other.time)
            else {
                continue;
            };
            compared = sample.time;
            let found =
                difference(&sample.output, &expected.samples[shared].output, tolerance, false)
                    .or_else(|| {
                        difference(
                            ours.up_to(&got, sample.tick),
                            theirs.up_to(&expected, shared),
                            0.0,
                            true,
                        )
                    });
            if let Some(found) = found {
                return Err(got
                    .mismatch(sample.tick, (&expected, shared), &found)
                    .because(format!("the result is different at {hz} Hz")));
            }
        }
        if compared == Time::ZERO {
            return Err(Failure::new(
                0,
                format!(
                    "nothing was checked: at {hz} Hz no tick but the first falls on one of the input's; lengthen the input, or choose other rates\n"
                ),
            ));
        }
    }
    Ok(())
}

/// How often each event of a trace has fired so far.
#[derive(Default)]
struct EventCounts {
    counted: usize,
    counts: BTreeMap<String, usize>,
}

impl EventCounts {
    fn up_to<I, O: Serialize>(
        &mut self,
        trace: &Trace<I, O>,
        tick: usize,
    ) -> &BTreeMap<String, usize> {
        let columns = trace.samples[self.counted.min(tick + 1)..=tick]
            .iter()
            .flat_map(|sample| columns_of(&sample.output));
        for (name, cell) in columns.filter(|(_, cell)| matches!(cell, crate::cell::Cell::Event(_)))
        {
            *self.counts.entry(format!("{name}.count").replacen("out.", "", 1)).or_default() +=
                cell.event_count();
        }
        self.counted = tick + 1;
        &self.counts
    }
}
