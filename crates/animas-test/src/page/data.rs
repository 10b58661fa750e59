//! What the page is told about a trace. Only changes are listed, so a long, quiet trace is small.

use serde::Serialize;

use super::scripts::Scripts;
use super::signals::{RuleLane, RulePart, Signal, signals};
use crate::{Sample, Trace};

#[derive(Serialize)]
pub(super) struct Data {
    /// Runs of equal steps, as a count and a length in seconds.
    steps: Vec<(usize, f64)>,
    signals: Vec<Signal>,
    rule: Vec<RuleLane>,
    scripts: Scripts,
}

impl Data {
    pub fn of<I: Serialize, O: Serialize>(trace: &Trace<I, O>, rule: &[RulePart]) -> Self {
        Self {
            steps: steps(&trace.samples),
            signals: signals(trace),
            rule: rule.iter().map(RuleLane::of).collect(),
            scripts: Scripts::of(&trace.history),
        }
    }
}

fn steps<I, O>(samples: &[Sample<I, O>]) -> Vec<(usize, f64)> {
    let first = samples.first().map(|sample| sample.time);
    let later = samples.windows(2).map(|pair| pair[1].time - pair[0].time);
    let steps = Vec::from_iter(first.into_iter().chain(later));
    steps.chunk_by(|a, b| a == b).map(|run| (run.len(), run[0].as_secs_f64())).collect()
}
