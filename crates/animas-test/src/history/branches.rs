//! Following the branches of each `priority`.
//!
//! Like a script, a selector has no identity. It is known by where it is stepped from, by how many
//! branches it has, and by how many such selectors were stepped there before it.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use animas::__journal::{BranchStep, Rank, WrittenBranch};
use animas::Id;

use super::{History, Origin, Outcome, Stamp};

/// The branches of a selector, if a script spells it out.
type Source = Option<&'static [WrittenBranch]>;

/// One branch of a `priority`, from its start to its end.
#[derive(Clone)]
pub(crate) struct Branch {
    pub origin: Origin,
    pub member: Option<Id>,
    pub rank: Rank,
    selector: Source,
    pub start: Stamp,
    pub end: Stamp,
    pub outcome: Outcome,
    /// The higher branch that stopped it.
    pub stopped_by: Option<usize>,
    /// Whether a script ran in it from its start to its end, and so tells of it.
    pub is_script: bool,
}

impl Branch {
    /// Such as `branch 1 of 3`.
    pub fn name(&self) -> String {
        format!("branch {} of {}", self.rank.above + 1, self.rank.count)
    }

    /// Its source, if that is known.
    pub fn written(&self) -> Option<&'static WrittenBranch> {
        self.selector?.get(self.rank.above)
    }

    fn end_at(&mut self, end: Stamp, outcome: Outcome) {
        self.end = Stamp { time: end.time.max(self.start.time), ..end };
        self.outcome = outcome;
    }
}

/// What selectors share that only their order tells apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    origin: Origin,
    member: Option<Id>,
    branches: usize,
}

impl Kind {
    /// The selectors of this kind that are spelt out where it is stepped from.
    fn written(self, history: &History) -> Option<Vec<Source>> {
        let extent = match self.origin.branch {
            Some(outer) => &history.branches[outer].written()?.extent,
            None => &history.source_at(self.origin)?.extent,
        };
        let like = extent.selectors.iter().filter(|selector| selector.len() == self.branches);
        let is_own = self.member == history.runs[self.origin.run?].member;
        is_own.then(|| like.copied().map(Some).collect())
    }
}

/// Where a branch is stepped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    kind: Kind,
    above: usize,
    /// How many selectors of its kind come before its own.
    selector: usize,
}

#[derive(Default)]
pub(super) struct Selectors {
    /// The branches that have not ended, and have not been stepped on this tick.
    running: BTreeMap<Place, usize>,
    /// The last that was stopped at each place, which may only have been paused.
    stopped: BTreeMap<Place, usize>,
    /// The branches whose notes are being read.
    stack: Vec<(Place, usize)>,
    /// Those that have been stepped on this tick, and have not ended.
    stepped: Vec<(Place, usize)>,
    /// Those that have started on this tick.
    started: Vec<(Place, usize)>,
    /// How many selectors of each kind have been left running on this tick.
    counts: BTreeMap<Kind, usize>,
    /// For each kind that has been stepped, the sources of the selectors that were last left running.
    sources: BTreeMap<Kind, Vec<Source>>,
}

impl Selectors {
    pub fn innermost(&self) -> Option<usize> {
        self.stack.last().map(|(_, branch)| *branch)
    }

    /// Begins a branch's step. Gives its number if it is new.
    pub fn open(
        &mut self,
        BranchStep { rank, is_first, member }: BranchStep,
        origin: Origin,
        start: Stamp,
        history: &mut History,
    ) -> Option<usize> {
        let kind = Kind { origin, member, branches: rank.count };
        let selector = self.counts.get(&kind).copied().unwrap_or(0);
        let place = Place { kind, above: rank.above, selector };
        if !is_first && let Some(known) = self.recognise(place) {
            history.branches[known].outcome = Outcome::Running;
            self.stack.push((place, known));
            return None;
        }
        let new = history.branches.len();
        history.branches.push(Branch {
            origin,
            member,
            rank,
            selector: None,
            start,
            end: start,
            outcome: Outcome::Running,
            stopped_by: None,
            is_script: false,
        });
        self.stack.push((place, new));
        self.started.push((place, new));
        Some(new)
    }

    /// The branch that was at `place`, or at a later one until a selector before it ended.
    fn recognise(&mut self, place: Place) -> Option<usize> {
        let places = place..=Place { selector: usize::MAX, ..place };
        [&mut self.running, &mut self.stopped].into_iter().find_map(|branches| {
            let (&found, _) = branches.range(places.clone()).next()?;
            branches.remove(&found)
        })
    }

    /// Ends the step of the innermost branch, which has ended if there is an `end`. Gives its number.
    pub fn close(&mut self, end: Option<Stamp>, history: &mut History) -> Option<usize> {
        let (place, number) = self.stack.pop()?;
        if let Some(end) = end {
            history.branches[number].end_at(end, Outcome::Ended);
            // The selector ends with its lowest branch, and another may take its place.
            if place.above + 1 == place.kind.branches
                && let Some(sources) = self.sources.get_mut(&place.kind)
                && place.selector < sources.len()
            {
                sources.remove(place.selector);
            }
        } else {
            *self.counts.entry(place.kind).or_default() += 1;
            self.stepped.push((place, number));
        }
        Some(number)
    }

    /// Stops each branch that is not `still_running`, and finds the source of the new ones.
    pub fn close_tick(
        &mut self,
        still_running: &BTreeSet<usize>,
        now: Stamp,
        history: &mut History,
    ) {
        let mut first_to_start = BTreeMap::new();
        for (place, number) in take(&mut self.started) {
            history.branches[number].selector = self.source(place, history);
            first_to_start.entry((place.kind, place.selector)).or_insert(number);
        }
        self.remember_sources(history);
        for (place, number) in take(&mut self.running).into_iter().chain(take(&mut self.stepped)) {
            if still_running.contains(&number) {
                self.running.insert(place, number);
                continue;
            }
            let rival = first_to_start.get(&(place.kind, place.selector)).copied();
            let higher = rival.filter(|rival| history.branches[*rival].rank.above < place.above);
            let end = match higher {
                Some(higher) => history.branches[higher].start,
                None => history.time_of_stop(place.kind.origin, now),
            };
            history.branches[number].end_at(end, Outcome::Stopped);
            history.branches[number].stopped_by = higher;
            self.stopped.insert(place, number);
        }
        self.counts.clear();
        self.stack.clear();
    }

    /// The source of the selector at `place`. A plain function may have made one beside those that are
    /// written there, so it is known only while as many run as are expected.
    fn source(&self, place: Place, history: &History) -> Source {
        let running = self.counts.get(&place.kind).copied().unwrap_or(1);
        let expected = self.sources.get(&place.kind).cloned();
        let expected = expected.or_else(|| place.kind.written(history))?;
        *expected.get(place.selector).filter(|_| expected.len() == running)?
    }

    fn remember_sources(&mut self, history: &History) {
        for (place, number) in &self.stepped {
            let sources = self.sources.entry(place.kind).or_default();
            sources.truncate(place.selector);
            sources.push(history.branches[*number].selector);
        }
    }

    /// Ends the trace at `now`.
    pub fn finish(now: Stamp, history: &mut History) {
        for branch in &mut history.branches {
            if branch.outcome == Outcome::Running {
                branch.end = now;
            }
        }
        for run in &history.runs {
            if let Some(branch) = run.origin.branch.map(|branch| &mut history.branches[branch]) {
                let is_together =
                    run.start.tick == branch.start.tick && run.end.tick == branch.end.tick;
                branch.is_script |= is_together;
            }
        }
    }
}
