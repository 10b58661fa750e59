//! Choosing the moments of a playthrough that are worth a frozen save.

use std::collections::{BTreeMap, BTreeSet};

use animas::__private::Surveyed;
use animas::{Feeds, Save, SaveError, SignalFn};

use super::awaits::Awaits;
use super::file::Frozen;
use crate::{Failure, Timeline};

/// What is worth a save of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Each await.
    Awaits,
    /// Also each branch and stage that runs there, and each clean-up or reply that is held.
    Situations,
}

/// The saves to freeze.
pub struct Takes {
    detail: Detail,
    /// Every script that has been seen.
    pub(super) met: Awaits,
    /// What each program has a save of, by its label.
    taken: BTreeMap<String, Taken>,
    /// Each save, with what it is for.
    pub(super) saves: Vec<(Frozen, Vec<String>)>,
}

#[derive(Default)]
struct Taken {
    awaits: Awaits,
    situations: BTreeSet<u64>,
}

impl Takes {
    /// No saves yet.
    pub fn new(detail: Detail) -> Self {
        Self { detail, met: Awaits::default(), taken: BTreeMap::new(), saves: Vec::new() }
    }

    /// Saves `program` if it is somewhere new, or if `is_last`. The bytes follow its `label`, which
    /// tells it from other programs.
    pub fn offer(
        &mut self,
        label: &str,
        program: &dyn Surveyed,
        tick: usize,
        is_last: bool,
    ) -> Result<(), Failure> {
        let unsaved = |error: SaveError| {
            Failure::new(tick, format!("saving fails before tick {tick}: {error}\n"))
        };
        let (places, situations) = program.situation().map_err(unsaved)?;
        for (script, _) in &places {
            self.met.meet(script);
        }
        let is_first = !self.taken.contains_key(label);
        let taken = self.taken.entry(label.to_owned()).or_default();
        let mut reasons = taken.awaits.cover(&places);
        if self.detail == Detail::Situations {
            let known = taken.situations.len();
            taken.situations.extend(situations);
            if taken.situations.len() > known && reasons.is_empty() {
                reasons.push("another branch, stage, clean-up or reply".to_owned());
            }
        }
        reasons.extend(is_first.then(|| "the start".to_owned()));
        reasons.extend(is_last.then(|| "the end".to_owned()));
        if !reasons.is_empty() {
            let bytes = [label.as_bytes(), &program.bytes().map_err(unsaved)?].concat();
            self.saves.push((Frozen { tick, bytes }, reasons));
        }
        Ok(())
    }

    /// Plays `input`, and offers `sf` before each tick and at the end.
    pub(super) fn play<S, I>(&mut self, mut sf: S, input: &Timeline<I>) -> Result<(), Failure>
    where
        S: SignalFn + Save,
        I: Clone + Feeds<S::In>,
    {
        for (number, (_, tick, input)) in input.steps().enumerate() {
            self.offer("", &sf, number, false)?;
            sf.step(tick, input.clone().feed());
        }
        self.offer("", &sf, input.values().len(), true)
    }
}
