//! Telling many like runs as one, with counts. A tally is no longer than the scripts' source.

use std::collections::HashMap;
use std::hash::Hash;

use animas::Time;

use super::rows::RowId;
use super::teller::{Teller, WIDEST_LINE, seconds, task_of, word_for};
use crate::cell::clipped;
use crate::history::{Emission, Item, Outcome, Run, Visit};

/// The most values of one type of event that are counted apart.
const MOST_VALUES: usize = 6;

impl<'a> Teller<'a> {
    /// Tells items that are all alike, which `depth` scripts enclose.
    pub fn tally_like(&mut self, like: &[Item], margin: String, depth: usize) -> Vec<RowId> {
        let mut runs = Vec::new();
        let mut events = Vec::new();
        for item in like {
            match *item {
                Item::Run(run) => runs.push(&self.history.runs[run]),
                Item::Event(event) => events.push(&self.history.events[event]),
                Item::Branch(_) | Item::Pause(..) => {}
            }
        }
        let (texts, under) = match like[0] {
            Item::Run(_) => (vec![heading(&runs)], self.tally_lines(&runs, depth + 1)),
            Item::Event(_) => (count_events(&events), Vec::new()),
            Item::Branch(branch) => {
                let branch = &self.history.branches[branch];
                let text = format!("{} × {}: {}", like.len(), branch.name(), task_of(branch));
                (vec![text], Vec::new())
            }
            Item::Pause(..) => (vec![format!("{} × paused", like.len())], Vec::new()),
        };
        let margins = std::iter::once(margin).chain(std::iter::repeat(String::new()));
        margins
            .zip(texts)
            .map(|(margin, text)| self.rows.add(margin, text, under.clone()))
            .collect()
    }

    fn tally_items(&mut self, items: Vec<Item>, depth: usize) -> Vec<RowId> {
        let groups = group_by(items, |item| self.likeness(*item));
        groups.iter().flat_map(|like| self.tally_like(like, String::new(), depth)).collect()
    }

    /// A row for each line that any of `runs` reached, in the order of the source.
    fn tally_lines(&mut self, runs: &[&'a Run], depth: usize) -> Vec<RowId> {
        let before = runs.iter().flat_map(|run| self.in_scope(&run.before, depth));
        let mut rows = self.tally_items(before.collect(), depth);
        let visits = runs.iter().flat_map(|run| run.visits());
        let visits = visits.filter(|visit| self.overlaps(visit.line.start, visit.end));
        let mut lines = group_by(visits, |visit| visit.line.site);
        lines.sort_by_key(|visits| self.history.sites[visits[0].line.site].at.line);
        for visits in lines {
            rows.push(self.tally_line(&visits, depth));
            let after = visits.iter().flat_map(|visit| self.in_scope(&visit.line.after, depth));
            rows.extend(self.tally_items(after.collect(), depth));
        }
        rows
    }

    fn tally_line(&mut self, visits: &[Visit<'a>], depth: usize) -> RowId {
        let items = Vec::from_iter(visits.iter().map(|visit| self.under(visit.line, depth)));
        let called = visits.iter().zip(&items).map(|(visit, items)| self.called_by(*visit, items));
        let under = match called.collect::<Option<Vec<&Run>>>() {
            Some(runs) => {
                let lines = self.tally_lines(&runs, depth + 1);
                let is_plain = |run: &&Run| self.adds_nothing(run, &lines);
                if runs.iter().all(is_plain) { Vec::new() } else { lines }
            }
            None => self.tally_items(items.concat(), depth),
        };
        let text = clipped(self.history.sites[visits[0].line.site].text.clone(), WIDEST_LINE);
        let mut text = format!("{} × {text}", visits.len());
        let mut margin = String::new();
        match lengths(visits).map(|lengths| lengths.map(seconds)) {
            Some([least, most]) if least != most => text += &format!("  ({least} to {most} s)"),
            Some([each, _]) if self.scope.is_timed => text += &format!("  ({each} s)"),
            Some([each, _]) => margin = each,
            None => {}
        }
        self.rows.add(margin, text, under)
    }
}

/// The least and the most time that the finished `visits` took, unless none took any.
fn lengths(visits: &[Visit<'_>]) -> Option<[Time; 2]> {
    let finished = visits.iter().filter(|visit| visit.outcome == Outcome::Ended);
    let lengths = finished.map(|visit| visit.end.time - visit.line.start.time);
    let most = lengths.clone().max().filter(|most| *most > Time::ZERO)?;
    Some([lengths.min()?, most])
}

/// Such as `700 × bullet (50 ended, 650 running)`.
fn heading(runs: &[&Run]) -> String {
    let mut outcomes = Vec::new();
    for outcome in [Outcome::Ended, Outcome::Stopped, Outcome::Running] {
        match runs.iter().filter(|run| run.outcome == outcome).count() {
            0 => {}
            all if all == runs.len() => outcomes.push(word_for(outcome).into()),
            some => outcomes.push(format!("{some} {}", word_for(outcome))),
        }
    }
    format!("{} × {} ({})", runs.len(), runs[0].script, outcomes.join(", "))
}

/// A count of each value among like `events`, or of them all if there are many values.
fn count_events(events: &[&Emission]) -> Vec<String> {
    let values = group_by(events, |event| &event.value);
    if values.len() > MOST_VALUES {
        return vec![format!("{} × {} {}", events.len(), events[0].mark(), events[0].kind())];
    }
    let count = |same: &Vec<&&Emission>| {
        format!("{} × {}", same.len(), clipped(same[0].text(), WIDEST_LINE))
    };
    values.iter().map(count).collect()
}

/// The items that share each key, in the order that the keys first appear.
fn group_by<T, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    let mut places = HashMap::new();
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(item);
    }
    groups
}
