//! The scripts, their branches and their events, as the page reads them. Whatever recurs is listed once,
//! and goes by its index.

use std::collections::HashMap;
use std::hash::Hash;

use animas::__journal::{Description, Extent, source_of};
use animas::Id;
use serde::Serialize;

use super::WIDEST_VALUE;
use crate::cell::clipped;
use crate::history::{self, Emission, History, Origin, Outcome, Part, tidy};

#[derive(Default, Serialize)]
pub(super) struct Scripts {
    listings: Distinct<Listing>,
    spots: Distinct<Spot>,
    /// The names and values of variables.
    variables: Distinct<(&'static str, String)>,
    messages: Distinct<Message>,
    runs: Vec<Run>,
    branches: Vec<Branch>,
    events: Vec<Event>,
}

/// A list that holds nothing twice.
#[derive(Serialize)]
#[serde(transparent)]
struct Distinct<T> {
    items: Vec<T>,
    #[serde(skip)]
    places: HashMap<T, usize>,
}

/// A script's source, from its opening brace.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Listing {
    script: &'static str,
    file: &'static str,
    first_line: u32,
    text: &'static str,
}

/// The lines of an await, a background task, a defer or a branch.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Spot {
    listing: usize,
    first: u32,
    last: u32,
    text: String,
}

/// What an event says.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Message {
    /// Its mark and its type.
    kind: String,
    text: String,
    has_value: bool,
}

/// An event's tick, message, run, line of that run, spot and member. There may be very many.
type Event = (usize, usize, Option<usize>, Option<usize>, Option<usize>, Option<u64>);

/// Where a run or a branch began.
#[derive(Serialize)]
struct Caller {
    run: usize,
    /// The index among that run's lines, unless it began in the background.
    line: Option<usize>,
    spot: Option<usize>,
}

#[derive(Serialize)]
struct Run {
    listing: usize,
    caller: Option<Caller>,
    /// The branch that it runs in.
    branch: Option<usize>,
    member: Option<u64>,
    /// The spot, the first tick, the order within that tick and the variables of each line.
    lines: Vec<(usize, usize, usize, Vec<usize>)>,
    /// The first tick of each stretch on which it was waiting, and the tick after its last.
    waiting: Vec<(usize, usize)>,
    start: usize,
    end: usize,
    /// The order of its end within that tick.
    order: usize,
    fate: Fate,
}

#[derive(Serialize)]
struct Branch {
    name: String,
    condition: Option<String>,
    spot: Option<usize>,
    caller: Option<Caller>,
    /// The branch that it runs in.
    branch: Option<usize>,
    member: Option<u64>,
    start: usize,
    end: usize,
    /// The order of its start and of its end within their ticks.
    orders: [usize; 2],
    fate: Fate,
    stopped_by: Option<usize>,
    is_script: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Fate {
    Ended,
    Stopped,
    /// It was no longer stepped, and had no clean-up.
    Left,
    Running,
}

impl Scripts {
    pub fn of(history: &History) -> Self {
        let mut scripts = Self::default();
        let spots_of_sites = Vec::from_iter(history.sites.iter().map(|site| {
            let (script, line) = source_of(site.at);
            scripts.spot(script, &line.extent, line.text)
        }));
        for run in &history.runs {
            scripts.add_run(run, &spots_of_sites, history);
        }
        for branch in &history.branches {
            scripts.add_branch(branch, history);
        }
        for event in &history.events {
            scripts.add_event(event, history);
        }
        scripts
    }

    fn add_run(&mut self, run: &history::Run, spots_of_sites: &[usize], history: &History) {
        let lines = run.lines.iter().map(|line| {
            let variables = line.variables.iter().map(|kept| (kept.name, kept.text.clone()));
            let variables = variables.map(|variable| self.variables.index_of(variable));
            (spots_of_sites[line.site], line.start.tick, line.start.order, variables.collect())
        });
        let lines = lines.collect();
        let is_left = run.outcome == Outcome::Stopped && run.cancelled.is_none();
        let run = Run {
            listing: self.listing(run.description),
            caller: self.caller(run.origin, history),
            branch: run.origin.branch,
            member: run.member.map(Id::number),
            lines,
            waiting: run.waiting.iter().map(|span| (span.start, span.end)).collect(),
            start: run.start.tick,
            end: run.end.tick,
            order: run.cancelled.unwrap_or(run.end.order),
            fate: if is_left { Fate::Left } else { Fate::of(run.outcome) },
        };
        self.runs.push(run);
    }

    fn add_branch(&mut self, branch: &history::Branch, history: &History) {
        let source = branch.origin.run.zip(branch.written());
        let spot = source.map(|(run, written)| {
            self.spot(history.runs[run].description, &written.extent, written.task)
        });
        let branch = Branch {
            name: branch.name(),
            condition: branch.written().and_then(|written| written.condition).map(tidy),
            spot,
            caller: self.caller(branch.origin, history),
            branch: branch.origin.branch,
            member: branch.member.map(Id::number),
            start: branch.start.tick,
            end: branch.end.tick,
            orders: [branch.start.order, branch.end.order],
            fate: Fate::of(branch.outcome),
            stopped_by: branch.stopped_by,
            is_script: branch.is_script,
        };
        self.branches.push(branch);
    }

    fn add_event(&mut self, event: &Emission, history: &History) {
        let message = self.messages.index_of(Message {
            kind: format!("{} {}", event.mark(), event.kind()),
            text: clipped(event.text(), WIDEST_VALUE),
            has_value: event.value.is_some() || event.sent.value.is::<()>(),
        });
        let Origin { run, branch, .. } = event.origin;
        let caller = self.caller(event.origin, history);
        let (line, spot) = caller.map_or((None, None), |caller| (caller.line, caller.spot));
        let spot = branch.and_then(|branch| self.branches[branch].spot).or(spot);
        let member = event.sent.member.map(Id::number);
        self.events.push((event.at.tick, message, run, line, spot, member));
    }

    fn caller(&mut self, origin: Origin, history: &History) -> Option<Caller> {
        let run = origin.run?;
        let script = history.runs[run].description;
        let line = if let Part::Line(line) = origin.part { Some(line) } else { None };
        let spot = history.source_at(origin).map(|at| self.spot(script, &at.extent, at.text));
        Some(Caller { run, line, spot })
    }

    fn listing(&mut self, script: &Description) -> usize {
        let (text, first_line) = script.source.unwrap_or_default();
        self.listings.index_of(Listing { script: script.name, file: script.file, first_line, text })
    }

    fn spot(&mut self, script: &Description, extent: &Extent, text: &str) -> usize {
        let listing = self.listing(script);
        // The ends of an await that a macro put together may lie in either order.
        let first = extent.first_line.min(extent.last_line);
        self.spots.index_of(Spot { listing, first, last: extent.last_line, text: tidy(text) })
    }
}

impl Fate {
    fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Ended => Self::Ended,
            Outcome::Stopped => Self::Stopped,
            Outcome::Running => Self::Running,
        }
    }
}

impl<T> Default for Distinct<T> {
    fn default() -> Self {
        Self { items: Vec::new(), places: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Distinct<T> {
    /// Adds `item` if it is new.
    fn index_of(&mut self, item: T) -> usize {
        *self.places.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
