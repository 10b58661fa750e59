//! What the page is told about a trace. Only changes are listed, so a long, quiet trace is small.

use std::collections::HashMap;

use animas::Id;
use serde::Serialize;
use serde_json::Value;

use crate::cell::{Cell, clipped};
use crate::history::{History, Item, Outcome};
use crate::table::{Group, for_each_cell};
use crate::{Sample, Trace};

const WIDEST_VALUE: usize = 2000;
/// Past this, JavaScript's numbers skip integers.
const MAX_EXACT: u128 = 1 << 53;

#[derive(Serialize)]
pub(super) struct Data<'a> {
    /// Runs of equal steps, as a count and a length in seconds.
    steps: Vec<(usize, f64)>,
    signals: Vec<Signal>,
    listings: Vec<Listing<'a>>,
    /// Each await's listing, line and text.
    sites: Vec<(usize, u32, &'a str)>,
    runs: Vec<Run>,
    /// Each event's tick, run, kind and text.
    events: Vec<(usize, Option<usize>, String, String)>,
}

#[derive(Serialize)]
struct Signal {
    name: String,
    group: &'static str,
    member: Option<u64>,
    is_events: bool,
    /// How many ticks after the last change each change comes.
    gaps: Vec<usize>,
    values: Vec<Value>,
    #[serde(skip)]
    last_change: usize,
    #[serde(skip)]
    last_seen: usize,
}

/// A script's source.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
struct Listing<'a> {
    script: &'a str,
    file: &'a str,
    first_line: u32,
    text: &'a str,
}

#[derive(Serialize)]
struct Run {
    parent: Option<usize>,
    member: Option<u64>,
    /// The site and the first tick of each line.
    lines: Vec<(usize, usize)>,
    /// The first tick of each stretch on which it was waiting, and the tick after its last.
    waiting: Vec<(usize, usize)>,
    /// The tick on which it returned.
    returns: Option<usize>,
}

impl<'a> Data<'a> {
    pub fn of<I: Serialize, O: Serialize>(trace: &'a Trace<I, O>) -> Self {
        let Trace { samples, history } = trace;
        let mut listings = Vec::new();
        let mut places = HashMap::new();
        let mut sites = Vec::new();
        for site in &history.sites {
            let (text, first_line) = site.at.source().unwrap_or_default();
            let listing = Listing { script: site.at.script, file: site.at.file, first_line, text };
            let place = *places.entry(listing).or_insert_with(|| {
                listings.push(listing);
                listings.len() - 1
            });
            sites.push((place, site.at.line, site.text.as_str()));
        }
        let runs = history.runs.iter().map(|run| Run {
            parent: run.parent,
            member: run.member.map(Id::number),
            lines: run.lines.iter().map(|line| (line.site, line.start.tick)).collect(),
            waiting: run.waiting.iter().map(|span| (span.start, span.end)).collect(),
            returns: (run.outcome == Outcome::Ended).then_some(run.end.tick),
        });
        let runs = runs.collect();
        Self {
            steps: steps(samples),
            signals: signals(samples),
            listings,
            sites,
            runs,
            events: events(history),
        }
    }
}

fn steps<I, O>(samples: &[Sample<I, O>]) -> Vec<(usize, f64)> {
    let first = samples.first().map(|sample| sample.time);
    let later = samples.windows(2).map(|pair| pair[1].time - pair[0].time);
    let steps = Vec::from_iter(first.into_iter().chain(later));
    steps.chunk_by(|a, b| a == b).map(|run| (run.len(), run[0].as_secs_f64())).collect()
}

fn signals<I: Serialize, O: Serialize>(samples: &[Sample<I, O>]) -> Vec<Signal> {
    let mut signals: Vec<Signal> = Vec::new();
    let mut places = HashMap::new();
    for (tick, sample) in samples.iter().enumerate() {
        for_each_cell(sample, |group, path, member, cell| {
            let place = *places.entry((group, path)).or_insert_with_key(|(_, path)| {
                signals.push(Signal::new(group, path, member));
                signals.len() - 1
            });
            signals[place].read(tick, &cell);
        });
    }
    for signal in &mut signals {
        signal.close_gap_before(samples.len());
    }
    signals
}

impl Signal {
    fn new(group: Group, path: &str, member: Option<Id>) -> Self {
        Self {
            name: group.name(path),
            group: group.prefix(),
            member: member.map(Id::number),
            is_events: false,
            gaps: Vec::new(),
            values: Vec::new(),
            last_change: 0,
            last_seen: 0,
        }
    }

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

fn events(history: &History) -> Vec<(usize, Option<usize>, String, String)> {
    let mut senders = vec![None; history.events.len()];
    for (number, run) in history.runs.iter().enumerate() {
        for item in run.items() {
            if let Item::Event(event) = item {
                senders[event] = Some(number);
            }
        }
    }
    let events = history.events.iter().zip(senders).map(|(event, sender)| {
        let kind = format!("{} {}", event.mark(), event.kind());
        (event.at.tick, sender, kind, clipped(event.text(), WIDEST_VALUE))
    });
    events.collect()
}
