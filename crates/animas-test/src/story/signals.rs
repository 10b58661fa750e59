//! The signals that a story shows beside its lines.

use std::collections::{BTreeSet, HashMap};

use animas::Id;
use serde::Serialize;

use crate::Sample;
use crate::cell::{Cell, clipped, on_one_line};
use crate::table::for_each_cell;

const WIDEST_VALUE: usize = 60;

/// The names and values of the chosen signals on one tick: those of each member, and under `None` the rest.
pub(super) type Values = HashMap<Option<Id>, Vec<(String, String)>>;

/// The values that a reader has been shown last.
pub(super) type Shown = HashMap<String, String>;

pub(super) struct Signals<'a> {
    read: &'a dyn Fn(usize) -> Values,
    ticks: HashMap<usize, Values>,
}

impl<'a> Signals<'a> {
    pub fn new(read: &'a dyn Fn(usize) -> Values) -> Self {
        Self { read, ticks: HashMap::new() }
    }

    /// What to add to a line of `member` that began at `tick`: the values that are not yet `shown`.
    pub fn news(&mut self, tick: usize, member: Option<Id>, shown: &mut Shown) -> String {
        let values = self.ticks.entry(tick).or_insert_with(|| (self.read)(tick));
        let own = member.and_then(|_| values.get(&member));
        let mut now = Vec::from_iter(values.get(&None).into_iter().chain(own).flatten().cloned());
        let present: Shown = now.iter().cloned().collect();
        let gone = BTreeSet::from_iter(shown.keys().filter(|name| !present.contains_key(*name)));
        now.retain(|(name, value)| shown.get(name) != Some(value));
        now.extend(gone.into_iter().map(|name| (name.clone(), Cell::Blank.show(None))));
        *shown = present;
        let news = Vec::from_iter(now.iter().map(|(name, value)| format!("{name} = {value}")));
        if news.is_empty() { String::new() } else { format!("  [{}]", news.join(", ")) }
    }
}

/// The signals of `sample` that `chosen` names.
pub(super) fn read<I: Serialize, O: Serialize>(sample: &Sample<I, O>, chosen: &[String]) -> Values {
    let mut values = Values::new();
    for_each_signal(sample, |name, member, cell| {
        if chosen.iter().any(|chosen| is_within(&name, chosen)) {
            let value = match cell {
                Cell::Flag(flag) => flag.to_string(),
                _ => clipped(cell.show(Some(2)), WIDEST_VALUE),
            };
            values.entry(member).or_default().push((on_one_line(&name), value));
        }
    });
    values
}

/// Looks for a signal that `chosen` names. If there is none, gives the names of those that there are.
pub(super) fn find<I: Serialize, O: Serialize>(
    samples: &[Sample<I, O>],
    chosen: &str,
) -> Result<(), BTreeSet<String>> {
    let mut known = BTreeSet::new();
    let mut is_found = false;
    for sample in samples {
        for_each_signal(sample, |name, _, _| {
            is_found |= is_within(&name, chosen);
            known.insert(name);
        });
        if is_found {
            return Ok(());
        }
    }
    Err(known)
}

/// Calls `add` with each column, where a member's probe is named without the member.
fn for_each_signal<I: Serialize, O: Serialize>(
    sample: &Sample<I, O>,
    mut add: impl FnMut(String, Option<Id>, Cell),
) {
    for_each_cell(sample, |group, mut path, member, cell| {
        if let Some(id) = member {
            path = path.replace(&id.to_string(), "");
        }
        add(group.name(&path), member, cell);
    });
}

fn is_within(name: &str, chosen: &str) -> bool {
    name.strip_prefix(chosen).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
