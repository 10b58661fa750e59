//! A recorded run.

use std::fmt;
use std::ops::Range;

use animas::__journal::Journal;
use animas::{Feeds, Report, SignalFn, Tick, Time};

use crate::Timeline;
use crate::history::{Historian, History};
use crate::trial::at_tick;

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
#[derive(Clone)]
pub struct Trace<I, O> {
    pub(crate) samples: Vec<Sample<I, O>>,
    pub(crate) history: History,
}

impl<I: Clone, O> Trace<I, O> {
    /// Runs `sf` over `input`.
    pub fn record<S: SignalFn<Out = O>>(mut sf: S, input: &Timeline<I>) -> Self
    where
        I: Feeds<S::In>,
    {
        Self::record_journals(input, |tick, input| {
            Journal::of(tick, |tick| sf.step(tick, input.clone().feed()))
        })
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
        let mut trace =
            Self::record_journals(input, |tick, input| Journal::of(tick, |tick| step(tick, input)));
        trace.history.may_have_missed_scripts = trace.history.top.is_empty();
        trace
    }

    /// Records steps that keep their own journal. It is for `bevy_animas_test`.
    #[doc(hidden)]
    pub fn record_journals(
        input: &Timeline<I>,
        mut step: impl FnMut(Tick<'_>, &I) -> (O, Report, Journal),
    ) -> Self {
        let mut samples = Vec::with_capacity(input.values().len());
        let mut historian = Historian::default();
        for (time, tick, input) in input.steps() {
            let (output, mut report, journal) = at_tick(samples.len(), || step(tick, input));
            report.active.shrink_to_fit();
            report.probes.shrink_to_fit();
            historian.read(samples.len(), time, journal, &report.probes);
            samples.push(Sample {
                tick: samples.len(),
                time,
                input: input.clone(),
                output,
                report,
            });
        }
        Self { samples, history: historian.finish() }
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

    /// Shows the values of emitted events of type `E` in this trace's story, page and failures. Text,
    /// integers and flags show anyway; any other event goes by its type's name.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// # use animas_test::{Timeline, Trace};
    /// #[derive(Clone, Debug)]
    /// enum Sound { Bang }
    ///
    /// let gun = emit::<(), (), _>(Sound::Bang).collecting::<Sound>().map(|_| ());
    /// let trace = Trace::record(gun, &Timeline::<()>::new(secs(1.0)));
    /// assert!(trace.story().to_string().contains("! Sound"));
    /// assert!(trace.with_events::<Sound>().story().to_string().contains("! Bang"));
    /// ```
    #[must_use]
    pub fn with_events<E: fmt::Debug + 'static>(mut self) -> Self {
        self.history.show_values_of::<E>();
        self
    }

    /// The few ticks on either side of `tick`.
    pub(crate) fn around(&self, tick: usize) -> Range<usize> {
        const CONTEXT: usize = 3;
        let end = (tick + CONTEXT + 1).min(self.samples.len());
        tick.saturating_sub(CONTEXT).min(end)..end
    }
}

impl<I: PartialEq, O: PartialEq> PartialEq for Trace<I, O> {
    fn eq(&self, other: &Self) -> bool {
        self.samples == other.samples
    }
}

impl<I: fmt::Debug, O: fmt::Debug> fmt::Debug for Trace<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").field("samples", &self.samples).finish()
    }
}
