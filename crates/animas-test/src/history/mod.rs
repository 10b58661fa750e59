//! Every run of a script in a trace, with its lines, under the line that awaited it. The story and
//! the page are both views of this.

mod branches;
mod historian;
mod probes;
mod wording;

use std::fmt::Debug;
use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use animas::__journal::{Description, Line as SourceLine, Sent, source_of};
use animas::{Active, Id, Reading, Time};

pub(crate) use branches::Branch;
pub(crate) use historian::Historian;
pub(crate) use wording::tidy;

/// When something happened.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stamp {
    pub tick: usize,
    /// When it was due, which for the end of a wait is a little before the tick. So a wait is told
    /// with the same length at any rate, and wherever it falls between ticks.
    pub time: Time,
    /// How many notes of the tick came before it.
    pub order: usize,
}

#[derive(Clone, Default)]
pub(crate) struct History {
    /// What no script awaits.
    pub top: Vec<Item>,
    /// Each run comes after the one that awaits it.
    pub runs: Vec<Run>,
    /// The awaits that were reached.
    pub sites: Vec<Site>,
    pub events: Vec<Emission>,
    /// Whether it is empty, and the user's own code did the stepping.
    pub may_have_missed_scripts: bool,
    /// Each comes after the one that it runs in.
    pub branches: Vec<Branch>,
    /// For each probe of each tick in turn, the outermost script of the member that it is in.
    pub probe_owners: Vec<Option<usize>>,
}

/// What was being stepped when a script or a branch began, or an event was sent.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Origin {
    /// The innermost script.
    pub run: Option<usize>,
    pub part: Part,
    /// The innermost branch of a `priority` in that part.
    pub branch: Option<usize>,
}

/// A part of a run.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    /// Its code before its first line.
    #[default]
    Start,
    /// One of its lines, by its index, or the code after that.
    Line(usize),
    /// A background task or a defer, by its number in the source.
    Background(usize),
}

/// An await in the source.
#[derive(Clone)]
pub(crate) struct Site {
    pub at: Active,
    /// The awaited expression, tidied for reading.
    pub text: String,
}

/// One script, from its start to its end.
#[derive(Clone)]
pub(crate) struct Run {
    pub script: &'static str,
    pub description: &'static Description,
    pub member: Option<Id>,
    pub origin: Origin,
    /// Whether its source has only one await.
    pub is_one_line: bool,
    /// Whether it runs beside its caller's lines.
    pub is_background: bool,
    /// What its code sent or started before its first line.
    pub before: Vec<Item>,
    pub lines: Vec<Line>,
    /// The ticks at whose end it was waiting. A pause makes a gap.
    pub waiting: Vec<Range<usize>>,
    pub start: Stamp,
    pub end: Stamp,
    pub outcome: Outcome,
    /// The [order](Stamp::order) of its clean-up, if it was stopped with that and not just left.
    pub cancelled: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    /// It returned.
    Ended,
    /// It was cancelled, or paused and not resumed.
    Stopped,
    /// The trace ended first.
    Running,
}

/// One visit to an await.
#[derive(Clone)]
pub(crate) struct Line {
    pub site: usize,
    pub start: Stamp,
    /// The variables that the script keeps here.
    pub variables: Vec<Reading>,
    /// What began during it.
    pub items: Vec<Item>,
    /// What the script's code sent or started between it and the next line.
    pub after: Vec<Item>,
}

#[derive(Clone, Copy)]
pub(crate) enum Item {
    Run(usize),
    Event(usize),
    Branch(usize),
    /// The script was not stepped from one moment to the other.
    Pause(Stamp, Stamp),
}

#[derive(Clone)]
pub(crate) struct Emission {
    /// It is only ever read.
    pub sent: Arc<AssertUnwindSafe<Sent>>,
    pub at: Stamp,
    pub origin: Origin,
    /// The value as `Debug` prints it, once its type is known.
    pub value: Option<String>,
}

impl History {
    pub fn show_values_of<E: Debug + 'static>(&mut self) {
        for event in &mut self.events {
            if let Some(value) = wording::value_as::<E>(&*event.sent.value) {
                event.value = Some(value);
            }
        }
    }

    pub fn start_of(&self, item: Item) -> Stamp {
        match item {
            Item::Run(run) => self.runs[run].start,
            Item::Event(event) => self.events[event].at,
            Item::Branch(branch) => self.branches[branch].start,
            Item::Pause(start, _) => start,
        }
    }

    pub fn end_of(&self, item: Item) -> Stamp {
        match item {
            Item::Run(run) => self.runs[run].end,
            Item::Event(event) => self.events[event].at,
            Item::Branch(branch) => self.branches[branch].end,
            Item::Pause(_, end) => end,
        }
    }

    pub fn member_of(&self, item: Item) -> Option<Id> {
        match item {
            Item::Run(run) => self.runs[run].member,
            Item::Event(event) => self.events[event].sent.member,
            Item::Branch(branch) => self.branches[branch].member,
            Item::Pause(..) => None,
        }
    }

    /// The await, the background task or the defer that `origin` lies in.
    pub fn source_at(&self, origin: Origin) -> Option<&'static SourceLine> {
        let run = &self.runs[origin.run?];
        match origin.part {
            Part::Start => None,
            Part::Line(line) => Some(source_of(self.sites[run.lines[line].site].at).1),
            Part::Background(number) => run.description.backgrounds.get(number),
        }
    }

    /// When something that began at `origin` was stopped, if that was on the tick `now`: at the moment
    /// when its caller moved on, or else at the tick.
    fn time_of_stop(&self, origin: Origin, now: Stamp) -> Stamp {
        let moved =
            origin.run.map(|caller| &self.runs[caller]).map(|caller| match caller.outcome {
                Outcome::Running => caller.last_move(),
                _ => caller.end,
            });
        moved.filter(|moved| moved.tick == now.tick).unwrap_or(now)
    }
}

/// A line, with how and when it was left.
#[derive(Clone, Copy)]
pub(crate) struct Visit<'a> {
    pub line: &'a Line,
    pub end: Stamp,
    pub outcome: Outcome,
}

impl Run {
    /// All that began under it, in order.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let later = self.lines.iter().flat_map(|line| line.items.iter().chain(&line.after));
        self.before.iter().chain(later).copied()
    }

    pub fn visits(&self) -> impl Iterator<Item = Visit<'_>> {
        self.lines.iter().enumerate().map(|(place, line)| match self.lines.get(place + 1) {
            Some(next) => Visit { line, end: next.start, outcome: Outcome::Ended },
            None => Visit { line, end: self.end, outcome: self.outcome },
        })
    }

    /// When it came to the line that it is on.
    fn last_move(&self) -> Stamp {
        self.lines.last().map_or(self.start, |line| line.start)
    }
}
