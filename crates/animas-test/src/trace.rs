//! A recorded run.

use animas::{Feeds, Report, SignalFn, Tick, Time};

use crate::Timeline;

/// What happened on one tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample<I, O> {
    /// The tick's number, from 0.
    pub tick: usize,
    /// The time since the first tick.
    pub time: Time,
    /// The input.
    pub input: I,
    /// The output.
    pub output: O,
    /// The active script lines and the probes.
    pub report: Report,
}

/// Every tick of one run. `Display` gives its snapshot [text](Self::text).
#[derive(Clone, Debug, PartialEq)]
pub struct Trace<I, O> {
    pub(crate) samples: Vec<Sample<I, O>>,
}

impl<I: Clone, O> Trace<I, O> {
    /// Runs `sf` over `input`.
    pub fn record<S: SignalFn<Out = O>>(mut sf: S, input: &Timeline<I>) -> Self
    where
        I: Feeds<S::In>,
    {
        Self::record_steps(input, |tick, input| sf.step(tick, input.clone().feed()))
    }

    /// Records whatever `step` does on each tick. Use it to lend a program what it borrows.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// # use animas_test::{Timeline, Trace};
    /// let mut sf = input::<Pair<Ref<[u8]>, bool>>().map(|(log, _)| log.len());
    /// let mut log = Vec::new();
    /// let trace = Trace::record_steps(&Timeline::from_marbles(".#."), |tick, &down| {
    ///     log.extend(down.then_some(1));
    ///     sf.step(tick, (&log, down))
    /// });
    /// assert_eq!(Vec::from_iter(trace.outputs()), [&0, &1, &1]);
    /// ```
    pub fn record_steps(input: &Timeline<I>, mut step: impl FnMut(Tick<'_>, &I) -> O) -> Self {
        let sample = |(number, (time, tick, input)): (usize, (Time, Tick<'_>, &I))| {
            let (output, mut report) = Report::of(tick, |tick| step(tick, input));
            report.active.shrink_to_fit();
            report.probes.shrink_to_fit();
            Sample { tick: number, time, input: input.clone(), output, report }
        };
        Self { samples: input.steps().enumerate().map(sample).collect() }
    }
}

impl<I, O> Trace<I, O> {
    /// Every tick, in order.
    pub fn samples(&self) -> &[Sample<I, O>] {
        &self.samples
    }

    /// Every output, in order.
    pub fn outputs(&self) -> impl DoubleEndedIterator<Item = &O> + ExactSizeIterator {
        self.samples.iter().map(|sample| &sample.output)
    }

    /// The few ticks on either side of `tick`.
    pub(crate) fn around(&self, tick: usize) -> &[Sample<I, O>] {
        const CONTEXT: usize = 3;
        let end = (tick + CONTEXT + 1).min(self.samples.len());
        &self.samples[tick.saturating_sub(CONTEXT).min(end)..end]
    }
}
