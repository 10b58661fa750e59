//! Finds the emits, requests and statements that have crossed a saved line.
//!
//! It needs no matching. Each edited script that is running lists what stood above and below its
//! line, and what stands there now. What has left one side and come to the other has crossed, even
//! if it went from a script to its sub-script.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::ChangeKind;
use super::log::Location;
use crate::save::outline::{Node, Path};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum When {
    Above,
    Below,
    /// In a branch that the save is not in.
    Elsewhere,
}

impl When {
    pub(super) fn of(node: &Node<'_>, here: &Node<'_>) -> Self {
        if node.path.excludes(&here.path) {
            Self::Elsewhere
        } else if node.order < here.order {
            Self::Above
        } else {
            Self::Below
        }
    }
}

/// A line or a statement, as seen from a saved line.
pub(super) struct Entry {
    pub digest: u64,
    pub form: u64,
    pub formerly: &'static [u64],
    pub effects: u32,
    pub when: When,
    /// Whether a loop holds both, so that it has run and will run again.
    pub shares_loop: bool,
    /// A hash of its conditions and loops, without literals.
    pub setting: [u64; 2],
    pub is_statement: bool,
    /// Which saved line it is seen from, among those of one load.
    pub viewpoint: usize,
}

impl Entry {
    pub(super) fn new(node: &Node<'_>, here: &Node<'_>, outer: &Path) -> Self {
        let path = outer.joined(&node.path);
        Self {
            digest: node.key.digest,
            form: node.key.form,
            formerly: node.formerly,
            effects: node.effects,
            when: When::of(node, here),
            shares_loop: node.path.shares_loop(&here.path) || outer.loops().next().is_some(),
            setting: [path.loose_branch(), path.loose_loops()],
            is_statement: false,
            viewpoint: 0,
        }
    }

    fn place(&self) -> (When, bool, [u64; 2]) {
        (self.when, self.shares_loop, self.setting)
    }

    fn is_same(&self, other: &Self) -> bool {
        (self.digest, self.place(), self.effects) == (other.digest, other.place(), other.effects)
    }
}

/// An entry of the edited program, which a report can name.
pub(super) struct Named {
    pub entry: Entry,
    pub text: &'static str,
    /// The text of the line that the save goes on at.
    pub here: &'static str,
    pub location: Location,
}

pub(super) struct Crossing {
    pub kind: ChangeKind,
    pub is_guess: bool,
    pub what: String,
    pub location: Location,
}

/// The entries that nothing has yet accounted for.
struct Ledger {
    old: Vec<Entry>,
    new: Vec<Named>,
    found: Vec<Crossing>,
}

pub(super) fn find(old: Vec<Entry>, new: Vec<Named>) -> Vec<Crossing> {
    let mut ledger = Ledger { old, new, found: Vec::new() };
    ledger.follow_renamed_variables();
    // Each script is settled by itself first, so that what crosses one way in one cannot hide
    // what crosses the other way in another.
    ledger.take(|old, new| old.viewpoint == new.viewpoint && old.is_same(new));
    ledger.report_crossed(|entry| (entry.digest, entry.viewpoint), false);
    ledger.take(Entry::is_same);
    ledger.report_crossed(|entry| (entry.digest, 0), false);
    ledger.report_moved_in_loop();
    // A statement whose numbers were tuned too. An await has its count of effects to go by.
    ledger.take(|old, new| old.is_statement && (old.form, old.when) == (new.form, new.when));
    let loosely = |entry: &Entry| (if entry.is_statement { entry.form } else { entry.digest }, 0);
    ledger.report_crossed(loosely, true);
    // What has only come under a reworded condition is no suspect.
    ledger.take(|old, new| {
        (old.digest, old.when, old.effects) == (new.digest, new.when, new.effects)
    });
    for of_statements in [false, true] {
        ledger.report_imbalance(When::Above, When::Below, of_statements);
        ledger.report_imbalance(When::Below, When::Above, of_statements);
    }
    ledger.found
}

impl Ledger {
    fn follow_renamed_variables(&mut self) {
        for old in &mut self.old {
            let mut new = self.new.iter().map(|new| &new.entry);
            if let Some(new) = new.find(|new| new.formerly.contains(&old.digest)) {
                (old.digest, old.form) = (new.digest, new.form);
            }
        }
    }

    /// Takes out each new entry that is `paired` with an old one, and that one too.
    fn take(&mut self, paired: impl Fn(&Entry, &Entry) -> bool) -> Vec<Named> {
        let old = &mut self.old;
        let has_partner = |new: &mut Named| {
            let partner = old.iter().position(|old| paired(old, &new.entry));
            partner.map(|partner| old.remove(partner)).is_some()
        };
        self.new.extract_if(.., has_partner).collect()
    }

    fn report(&mut self, named: &Named, kind: ChangeKind, is_guess: bool, what: String) {
        if named.entry.effects > 0 {
            self.found.push(Crossing { kind, is_guess, what, location: named.location.clone() });
        }
    }

    fn report_crossed(&mut self, identity: fn(&Entry) -> (u64, usize), is_guess: bool) {
        let crossed = |old: &Entry, new: &Entry| {
            let is_opposite = matches!(
                (old.when, new.when),
                (When::Above, When::Below) | (When::Below, When::Above)
            );
            is_opposite && identity(old) == identity(new)
        };
        for named in self.take(crossed) {
            let Named { text, here, .. } = named;
            let (kind, what) = match named.entry.when {
                When::Below => {
                    (ChangeKind::Repeated, format!("`{text}` runs again: it is now below `{here}`"))
                }
                _ => {
                    (ChangeKind::Skipped, format!("`{text}` never runs: it is now above `{here}`"))
                }
            };
            self.report(&named, kind, is_guess, what);
        }
    }

    /// Some turns of a loop have run as it was, and the rest will run as it is.
    fn report_moved_in_loop(&mut self) {
        let moved = |old: &Entry, new: &Entry| {
            old.digest == new.digest
                && (old.shares_loop || new.shares_loop)
                && old.place() != new.place()
        };
        for named in self.take(moved) {
            let Named { text, here, .. } = named;
            let what = format!(
                "`{text}` may run more or less often: it is under another condition or loop, and \
                 the save is part of the way through a loop, at `{here}`"
            );
            self.report(&named, ChangeKind::Repeated, true, what);
        }
    }

    /// Fewer effects on one side and more on the other may be one that moved and was reworded, or
    /// that went into a function.
    fn report_imbalance(&mut self, from: When, to: When, of_statements: bool) {
        let count = |entry: &Entry, when: When| {
            let counts = entry.when == when && entry.is_statement == of_statements;
            if counts { i64::from(entry.effects) } else { 0 }
        };
        let gain = |when: When| {
            let old: i64 = self.old.iter().map(|old| count(old, when)).sum();
            let new: i64 = self.new.iter().map(|new| count(&new.entry, when)).sum();
            new - old
        };
        if gain(from) >= 0 || gain(to) <= 0 {
            return;
        }
        let suspects = Vec::from_iter(self.new.iter().filter(|new| count(&new.entry, to) > 0));
        for suspects in suspects.chunk_by(|a, b| a.entry.viewpoint == b.entry.viewpoint) {
            let texts = Vec::from_iter(suspects.iter().map(|named| format!("`{}`", named.text)));
            let (text, here) = (texts.join(" or "), suspects[0].here);
            let (kind, what) = match to {
                When::Below => (
                    ChangeKind::Repeated,
                    format!("{text} may repeat what has been cut from above `{here}`"),
                ),
                _ => (
                    ChangeKind::Skipped,
                    format!("{text} never runs, and may be what has been cut from below `{here}`"),
                ),
            };
            let location = suspects[0].location.clone();
            self.found.push(Crossing { kind, is_guess: true, what, location });
        }
    }
}
