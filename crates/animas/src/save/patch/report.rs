//! What a load did to follow an edited program.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// What [`load_patched`](crate::Save::load_patched) did to follow the program's edits.
/// It prints as a line for each change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patched {
    /// The changes, in the order that they were met. It is empty if all was as the save had it.
    pub changes: Vec<Change>,
}

/// One thing that a load had to move, restart, fill in or leave out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Change {
    /// The way down to it, as in `Game.quest > ferry`.
    pub path: String,
    /// The source file of the nearest script, signal or struct, if there is one.
    pub file: &'static str,
    /// The line in that file, from 1.
    pub line: u32,
    /// What was done.
    pub kind: ChangeKind,
    /// Whether the load could not be sure, so that a person should read it before the patch ships.
    pub is_guess: bool,
    /// What it was done to and why, in words.
    pub what: String,
    /// How many times, as once for each member of a crowd.
    pub count: usize,
}

/// What a load did about one edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// It goes on with all its state, at a line that has moved or been reworded, or under a new name.
    Moved,
    /// It starts afresh, and so may do again what it had done.
    Restarted,
    /// It is new, and got a first value.
    Filled,
    /// It was saved, and the program no longer has it.
    Dropped,
    /// An emit, a request or a statement has moved from above the saved line to below it, and so
    /// runs a second time.
    Repeated,
    /// One has moved the other way, or the code of a clean-up that was owed is gone, so it never runs.
    Skipped,
}

impl Patched {
    /// Counts like changes together.
    pub(super) fn of(all: Vec<Change>) -> Self {
        let mut changes: Vec<Change> = Vec::new();
        let mut places = BTreeMap::new();
        for change in all {
            match places.get(&change) {
                Some(&place) => Change::count_again(&mut changes[place]),
                None => {
                    places.insert(change.clone(), changes.len());
                    changes.push(change);
                }
            }
        }
        Self { changes }
    }

    /// Whether any change is of this kind.
    pub fn has(&self, kind: ChangeKind) -> bool {
        self.changes.iter().any(|change| change.kind == kind)
    }
}

impl Change {
    fn count_again(&mut self) {
        self.count += 1;
    }
}

/// An old line's `text` for a message, or `otherwise` if the save is of a format that lacks it.
pub(super) fn quoted(text: &str, otherwise: &str) -> String {
    if text.is_empty() { otherwise.into() } else { alloc::format!("`{text}`") }
}

pub(crate) fn write_place(
    f: &mut fmt::Formatter<'_>,
    path: &str,
    file: &str,
    line: u32,
) -> fmt::Result {
    if path.is_empty() { Ok(()) } else { write!(f, "{path} ({file}:{line}): ") }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_place(f, &self.path, self.file, self.line)?;
        if self.is_guess {
            f.write_str("a guess: ")?;
        }
        f.write_str(&self.what)?;
        if self.count > 1 { write!(f, " ({} times)", self.count) } else { Ok(()) }
    }
}

impl fmt::Display for Patched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.changes.iter().try_for_each(|change| writeln!(f, "{change}"))
    }
}
