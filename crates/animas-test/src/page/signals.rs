//! The inputs, the outputs, the probes and the parts of a broken rule, as the page reads them.

use std::collections::HashMap;
use std::rc::Rc;

use animas::Id;
use serde::Serialize;
use serde_json::Value;

use super::WIDEST_VALUE;
use crate::Trace;
use crate::cell::{Cell, clipped};
use crate::table::{Group, for_each_field};

/// Past this, JavaScript's numbers skip integers.
const MAX_EXACT: u128 = 1 << 53;

#[derive(Default, Serialize)]
pub(super) struct Signal {
    name: String,
    group: &'static str,
    /// For a member's probe, that member's outermost script.
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<usize>,
    is_events: bool,
    /// How many ticks after the last change each change comes.
    gaps: Vec<usize>,
    values: Vec<Value>,
    #[serde(skip)]
    last_change: usize,
    #[serde(skip)]
    last_seen: usize,
}

/// A rule, or a part of one.
pub(crate) struct RulePart {
    pub text: String,
    /// How many parts enclose it.
    pub depth: usize,
    pub is_blamed: bool,
    /// Whether it holds at each tick.
    pub truths: Rc<[bool]>,
}

#[derive(Serialize)]
pub(super) struct RuleLane {
    depth: usize,
    is_blamed: bool,
    signal: Signal,
}

impl RuleLane {
    pub fn of(part: &RulePart) -> Self {
        let name = clipped(part.text.clone(), WIDEST_VALUE);
        let mut signal = Signal { name, group: "rule", ..Signal::default() };
        for (tick, truth) in part.truths.iter().enumerate() {
            signal.read(tick, &Cell::Flag(*truth));
        }
        Self { depth: part.depth, is_blamed: part.is_blamed, signal }
    }
}

pub(super) fn signals<I: Serialize, O: Serialize>(trace: &Trace<I, O>) -> Vec<Signal> {
    let mut signals: Vec<Signal> = Vec::new();
    let mut places = HashMap::new();
    let mut owners = trace.history.probe_owners.iter().copied();
    for (tick, sample) in trace.samples.iter().enumerate() {
        let mut add = |group: Group, path: String, run: Option<usize>, cell: Cell| {
            let place = *places.entry((group, path, run)).or_insert_with_key(|(_, path, _)| {
                let name = group.name(path);
                signals.push(Signal { name, group: group.prefix(), run, ..Signal::default() });
                signals.len() - 1
            });
            signals[place].read(tick, &cell);
        };
        for_each_field(sample, |group, path, cell| add(group, path, None, cell));
        let mut repeats: HashMap<(&str, Option<Id>, Option<usize>), usize> = HashMap::new();
        for (probe, owner) in sample.report.probes.iter().zip(&mut owners) {
            let repeats = repeats.entry((probe.name, probe.member, owner)).or_default();
            let member = probe.member.map(|id| id.to_string()).unwrap_or_default();
            let path = format!("{}{member}{}", probe.name, "'".repeat(*repeats));
            add(Group::Probe, path, owner, Cell::of_probe(&probe.text));
            *repeats += 1;
        }
    }
    for signal in &mut signals {
        signal.close_gap_before(trace.samples.len());
    }
    signals
}

impl Signal {
    fn read(&mut self, tick: usize, cell: &Cell) {
        self.close_gap_before(tick);
        self.last_seen = tick;
        self.is_events |= matches!(cell, Cell::Event(_));
        let value = value_of(cell);
        if cell.is_fired() || self.values.last() != Some(&value) {
            self.change(tick, value);
        }
    }

    /// Blanks the signal from the first tick before `tick` that did not have it.
    fn close_gap_before(&mut self, tick: usize) {
        if self.last_seen + 1 < tick && self.values.last().is_some_and(|last| !last.is_null()) {
            self.change(self.last_seen + 1, Value::Null);
        }
    }

    fn change(&mut self, tick: usize, value: Value) {
        self.gaps.push(tick - self.last_change);
        self.values.push(value);
        self.last_change = tick;
    }
}

fn value_of(cell: &Cell) -> Value {
    match *cell {
        Cell::Blank | Cell::Event(None) => Value::Null,
        Cell::Flag(flag) => flag.into(),
        Cell::Int(number) if number.unsigned_abs() <= MAX_EXACT => (number as i64).into(),
        Cell::Float(number) if number.is_finite() => number.into(),
        _ => clipped(cell.show(None), WIDEST_VALUE).into(),
    }
}
