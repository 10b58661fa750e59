//! Telling each run line by line.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::RangeInclusive;

use animas::__journal::{Purpose, Rank};
use animas::{Id, Time};

use super::Scope;
use super::rows::{RowId, Rows};
use super::signals::{Shown, Signals};
use crate::cell::{clipped, show_float};
use crate::history::{Branch, History, Item, Line, Outcome, Part, Run, Stamp, Visit, tidy};

/// The most like scripts or events, side by side, that are told one by one.
const FEW: usize = 3;
pub(super) const WIDEST_LINE: usize = 120;

pub(super) struct Teller<'a> {
    pub history: &'a History,
    pub scope: Scope,
    pub rows: Rows,
    signals: Option<Signals<'a>>,
}

/// What a row stands under.
#[derive(Clone, Default)]
struct Context {
    /// How many scripts enclose it.
    depth: usize,
    member: Option<Id>,
    shown: Shown,
}

/// What makes two items alike: a script's name, an event's purpose and type, or a branch's rank and task.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Likeness {
    Script(&'static str),
    Event(Purpose, &'static str),
    Branch(Rank, Option<&'static str>),
    Pause,
}

impl<'a> Teller<'a> {
    pub fn new(history: &'a History, scope: Scope, signals: Option<Signals<'a>>) -> Self {
        Self { history, scope, rows: Rows::default(), signals }
    }

    pub fn tell(mut self, items: &[Item], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.in_scope(items, 0);
        let rows = self.items(&items, Time::ZERO..=Time::MAX, &Context::default());
        self.rows.write(&rows, 0, f)
    }

    pub fn overlaps(&self, start: Stamp, end: Stamp) -> bool {
        start.tick < self.scope.ticks.end && end.tick >= self.scope.ticks.start
    }

    /// Those of `items`, which `depth` scripts enclose, that are to be told.
    pub fn in_scope(&self, items: &[Item], depth: usize) -> Vec<Item> {
        let is_told = |item: &Item| {
            let is_too_deep = matches!(item, Item::Run(_)) && depth >= self.scope.depth;
            let is_then = self.overlaps(self.history.start_of(*item), self.history.end_of(*item));
            !is_too_deep && is_then && !self.is_left_out(*item)
        };
        items.iter().copied().filter(is_told).collect()
    }

    /// Whether `item` is a branch that this story has no use for.
    fn is_left_out(&self, item: Item) -> bool {
        let Item::Branch(branch) = item else { return false };
        !self.scope.has_branches || self.history.branches[branch].is_script
    }

    /// What is to be told under `line`. An event that the line spells out is not told again.
    pub fn under(&self, line: &Line, depth: usize) -> Vec<Item> {
        let text = &self.history.sites[line.site].text;
        let items = line.items.iter().copied().filter(|item| !self.is_left_out(*item));
        match &Vec::from_iter(items)[..] {
            [Item::Event(event), rest @ ..]
                if self.history.events[*event].is_spelt_out_by(text) =>
            {
                self.in_scope(rest, depth)
            }
            all => self.in_scope(all, depth),
        }
    }

    /// The run that is all there is to tell under `visit`, if its line names it and ended as it did.
    /// Such a run needs no heading.
    pub fn called_by(&self, visit: Visit<'_>, under: &[Item]) -> Option<&'a Run> {
        let [Item::Run(run)] = *under else { return None };
        let run = &self.history.runs[run];
        let arguments = self.history.sites[visit.line.site].text.strip_prefix(run.script)?;
        let is_together = run.start.tick == visit.line.start.tick && run.end.tick == visit.end.tick;
        (arguments.starts_with(['(', ':']) && is_together && run.outcome == visit.outcome)
            .then_some(run)
    }

    pub fn likeness(&self, item: Item) -> Likeness {
        match item {
            Item::Run(run) => Likeness::Script(self.history.runs[run].script),
            Item::Event(event) => {
                let sent = &self.history.events[event].sent;
                Likeness::Event(sent.purpose, sent.type_name)
            }
            Item::Branch(branch) => {
                let branch = &self.history.branches[branch];
                Likeness::Branch(branch.rank, branch.written().map(|written| written.task))
            }
            Item::Pause(..) => Likeness::Pause,
        }
    }

    /// Whether `like` items are too many to tell one by one: members of a crowd, or scripts side by side.
    fn is_crowd(&self, like: &[Item], context: &Context) -> bool {
        let history = self.history;
        let members = like.iter().filter_map(|item| history.member_of(*item));
        let members: HashSet<Id> = members.filter(|id| Some(*id) != context.member).collect();
        let overlap = |pair: &[Item]| history.start_of(pair[1]).tick < history.end_of(pair[0]).tick;
        members.len() > FEW || like.windows(2).filter(|pair| overlap(pair)).count() >= FEW
    }

    /// Tells `items`, which began within the span of time `within`.
    fn items(
        &mut self,
        items: &[Item],
        within: RangeInclusive<Time>,
        context: &Context,
    ) -> Vec<RowId> {
        let mut crowds: HashMap<Likeness, Vec<Item>> = HashMap::new();
        for &item in items {
            crowds.entry(self.likeness(item)).or_default().push(item);
        }
        crowds.retain(|_, like| self.is_crowd(like, context));
        let mut rows = Vec::new();
        let mut last = *within.start();
        for &item in items {
            let crowd = crowds.get_mut(&self.likeness(item)).map(std::mem::take);
            if crowd.as_ref().is_some_and(Vec::is_empty) {
                continue;
            }
            let start = self.history.start_of(item).time.min(*within.end()).max(last);
            let margin = self.gap(last, start);
            last = start;
            match crowd {
                Some(crowd) => rows.extend(self.tally_like(&crowd, margin, context.depth)),
                None => rows.push(self.item(item, margin, context)),
            }
        }
        self.rows.fold(rows)
    }

    /// The margin of something that began at `start`, when the row before it began at `last`.
    fn gap(&self, last: Time, start: Time) -> String {
        match seconds(start - last) {
            _ if self.scope.is_timed => seconds(start),
            gap if gap == seconds(Time::ZERO) => String::new(),
            gap => format!("+{gap}"),
        }
    }

    fn item(&mut self, item: Item, margin: String, context: &Context) -> RowId {
        let member = self.history.member_of(item).filter(|id| Some(*id) != context.member);
        let member = member.map(|id| format!(" {id}")).unwrap_or_default();
        match item {
            Item::Run(run) => {
                let run = &self.history.runs[run];
                let lines = self.lines(run, context);
                let heading =
                    heading(&format!("{}{member}", run.script), run.is_background, run.outcome);
                self.rows.add(margin, heading, lines)
            }
            Item::Event(event) => {
                let text = clipped(self.history.events[event].text(), WIDEST_LINE);
                let text = if member.is_empty() { text } else { format!("{text} from{member}") };
                self.rows.add(margin, text, Vec::new())
            }
            Item::Branch(branch) => {
                let branch = &self.history.branches[branch];
                let length = self.margin(branch.start, branch.end, branch.outcome);
                let task = self.rows.add(length, task_of(branch), Vec::new());
                let is_background = matches!(branch.origin.part, Part::Background(_));
                let heading = heading(&(branch.name() + &member), is_background, branch.outcome);
                self.rows.add(margin, heading, vec![task])
            }
            Item::Pause(start, end) => {
                let text = format!("paused for {} s", seconds(end.time - start.time));
                self.rows.add(margin, text, Vec::new())
            }
        }
    }

    fn lines(&mut self, run: &'a Run, outer: &Context) -> Vec<RowId> {
        let mut context =
            Context { depth: outer.depth + 1, member: run.member, shown: outer.shown.clone() };
        let mut rows = self.between_lines(&run.before, run.start, &context);
        for visit in run.visits() {
            if self.overlaps(visit.line.start, visit.end) {
                rows.push(self.line(visit, &mut context));
            }
            rows.extend(self.between_lines(&visit.line.after, visit.end, &context));
        }
        self.rows.fold(rows)
    }

    fn between_lines(&mut self, items: &[Item], at: Stamp, context: &Context) -> Vec<RowId> {
        let items = self.in_scope(items, context.depth);
        self.items(&items, at.time..=at.time, context)
    }

    fn line(&mut self, visit: Visit<'a>, context: &mut Context) -> RowId {
        let Visit { line, end, outcome } = visit;
        let mut text = clipped(self.history.sites[line.site].text.clone(), WIDEST_LINE);
        let is_instant = outcome != Outcome::Running && end.tick == line.start.tick;
        if let Some(signals) = self.signals.as_mut().filter(|_| !is_instant) {
            text += &signals.news(line.start.tick, context.member, &mut context.shown);
        }
        let margin = self.margin(line.start, end, outcome);
        let items = self.under(line, context.depth);
        let under = match self.called_by(visit, &items) {
            Some(run) => {
                let lines = self.lines(run, context);
                if self.adds_nothing(run, &lines) { Vec::new() } else { lines }
            }
            None => self.items(&items, line.start.time..=end.time, context),
        };
        self.rows.add(margin, text, under)
    }

    /// The margin of a line that lasted from `start` to `end`.
    fn margin(&self, start: Stamp, end: Stamp, outcome: Outcome) -> String {
        let length = end.time - start.time;
        match outcome {
            _ if self.scope.is_timed => seconds(start.time),
            Outcome::Running => "...".into(),
            _ if end.tick == start.tick && length == Time::ZERO => String::new(),
            _ => seconds(length),
        }
    }

    /// Whether `lines` are just the one line that `run` has, which its caller's line names better.
    pub fn adds_nothing(&self, run: &Run, lines: &[RowId]) -> bool {
        let is_one_line = run.is_one_line && run.lines.len() == 1 && lines.len() == 1;
        is_one_line && run.items().all(|item| self.is_left_out(item))
    }
}

fn heading(name: &str, is_background: bool, outcome: Outcome) -> String {
    let place = if is_background { "in the background, " } else { "" };
    format!("{name} ({place}{})", word_for(outcome))
}

pub(super) fn task_of(branch: &Branch) -> String {
    branch
        .written()
        .map_or_else(|| "its task".into(), |written| clipped(tidy(written.task), WIDEST_LINE))
}

pub(super) fn word_for(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Ended => "ended",
        Outcome::Stopped => "stopped",
        Outcome::Running => "running",
    }
}

pub(super) fn seconds(time: Time) -> String {
    show_float(time.as_secs_f64(), Some(3))
}
