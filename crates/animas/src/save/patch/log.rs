//! What a load has done so far, and where in the program it is.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem::take;

use super::crossings::{self, Entry, Named};
use super::{Change, ChangeKind, Patched};
use crate::save::read::{Edits, Loader};
use crate::save::{Lost, SaveError, Visited};

pub(crate) const RESTART_REMEDY: &str = "undo that edit, or let it start afresh with `#[script(restart)]` or \
                                         `#[save(part, restart)]`";

pub(crate) const FALLBACK_REMEDY: &str =
    "mark an await above that, where such saves can go on, `#[save(fallback)]`";

/// What to do about a value whose type no longer reads it, if the type is the author's own.
pub(crate) const SERDE_REMEDY: &str = "in a type of yours, mark a new field `#[serde(default)]`, and a \
                                       renamed field or variant `#[serde(alias = \"old\")]`";

/// The most losses that one load lists, beside the first.
const MAX_OTHER_LOSSES: usize = 100;

pub(crate) struct Log {
    edits: Edits,
    path: Vec<Step>,
    changes: Vec<Change>,
    /// What has been lost so far. The load goes on, to find the rest.
    losses: Vec<Lost>,
    /// How many attempts are under way, any of which could survive a misfit.
    attempts: u32,
    /// What stood round the saved lines of the edited scripts, and what stands there now.
    pub(super) old_entries: Vec<Entry>,
    pub(super) new_entries: Vec<Named>,
    /// The scripts and lines that those are for, so that a crowd lists each once.
    pub(super) listed: Vec<[usize; 3]>,
}

/// The way down to something, and its file and line.
#[derive(Clone)]
pub(super) struct Location {
    path: String,
    file: &'static str,
    pub line: u32,
}

/// One step on the way down into the program.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub name: &'static str,
    pub is_field: bool,
    pub file: &'static str,
    pub line: u32,
}

/// How much a log held, to go back to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Checkpoint {
    changes: usize,
    losses: usize,
    old_entries: usize,
    new_entries: usize,
    listed: usize,
}

/// Which failures an [attempt](Loader::attempt) survives.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Catch {
    /// A part of another shape.
    Misfits,
    /// That, or anything that is lost.
    Losses,
}

impl Log {
    pub(crate) fn new(edits: Edits) -> Self {
        Self {
            edits,
            path: Vec::new(),
            changes: Vec::new(),
            losses: Vec::new(),
            attempts: 0,
            old_entries: Vec::new(),
            new_entries: Vec::new(),
            listed: Vec::new(),
        }
    }

    pub(crate) fn follows_edits(&self) -> bool {
        self.edits == Edits::Follow
    }

    /// What the caller of a load that ended with `outcome` is told.
    pub(crate) fn conclude(mut self, outcome: Visited) -> Result<Patched, SaveError> {
        match self.go_on_after(outcome) {
            Err(SaveError::Lost(_)) => return Err(SaveError::OtherProgram),
            other => other?,
        }
        if self.losses.is_empty() {
            return Ok(Patched::of(self.changes));
        }
        let first = self.losses.remove(0);
        let mut others = Vec::new();
        for lost in self.losses {
            if others.len() < MAX_OTHER_LOSSES && lost != first && !others.contains(&lost) {
                others.push(lost);
            }
        }
        Err(SaveError::Lost(Box::new(Lost { others, ..first })))
    }

    /// Notes a loss that nothing round this part could mend, so that the load can look for more.
    pub(crate) fn go_on_after(&mut self, outcome: Visited) -> Visited {
        match outcome {
            Err(SaveError::Lost(lost))
                if self.edits == Edits::Follow && (!lost.is_misfit || self.attempts == 0) =>
            {
                self.losses.push(*lost);
                Ok(())
            }
            other => other,
        }
    }

    /// Keeps a copy of a loss.
    #[cold]
    pub(crate) fn note(&mut self, error: &SaveError) {
        if let (SaveError::Lost(lost), Edits::Follow) = (error, self.edits)
            && !lost.is_misfit
        {
            self.losses.push((**lost).clone());
        }
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            changes: self.changes.len(),
            losses: self.losses.len(),
            old_entries: self.old_entries.len(),
            new_entries: self.new_entries.len(),
            listed: self.listed.len(),
        }
    }

    pub(super) fn forget_since(&mut self, checkpoint: Checkpoint) {
        self.changes.truncate(checkpoint.changes);
        self.losses.truncate(checkpoint.losses);
        self.old_entries.truncate(checkpoint.old_entries);
        self.new_entries.truncate(checkpoint.new_entries);
        self.listed.truncate(checkpoint.listed);
    }

    /// Reports what has crossed the saved lines of a script and its sub-scripts.
    #[inline]
    pub(super) fn report_crossings(&mut self) {
        if !self.listed.is_empty() {
            self.report_listed();
        }
    }

    fn report_listed(&mut self) {
        self.listed.clear();
        for found in crossings::find(take(&mut self.old_entries), take(&mut self.new_entries)) {
            self.add(found.location, found.kind, found.is_guess, found.what);
        }
    }

    /// Says which line of the innermost script or signal is being loaded.
    pub(crate) fn at_line(&mut self, line: u32) {
        if let Some(step) = self.path.last_mut() {
            step.line = line;
        }
    }

    pub(super) fn location(&self) -> Location {
        let mut path = String::new();
        for step in &self.path {
            if step.is_field {
                path += ".";
            } else if !path.is_empty() {
                path += " > ";
            }
            path += step.name;
        }
        let (file, line) = self.path.last().map_or(("", 0), |step| (step.file, step.line));
        Location { path, file, line }
    }

    fn add(&mut self, location: Location, kind: ChangeKind, is_guess: bool, what: String) {
        let Location { path, file, line } = location;
        self.changes.push(Change { path, file, line, kind, is_guess, what, count: 1 });
    }

    /// Reports a change, which a strict load refuses instead.
    pub(crate) fn change(&mut self, kind: ChangeKind, what: String) -> Visited {
        if self.edits == Edits::Refuse {
            return Err(SaveError::OtherProgram);
        }
        self.remark(kind, || what);
        Ok(())
    }

    /// Reports a change that a strict load takes too, such as a new number.
    pub(crate) fn remark(&mut self, kind: ChangeKind, what: impl FnOnce() -> String) {
        self.remark_or_guess(kind, false, what);
    }

    /// Reports one that a person should check.
    pub(crate) fn guess(&mut self, kind: ChangeKind, what: impl FnOnce() -> String) {
        self.remark_or_guess(kind, true, what);
    }

    pub(super) fn remark_or_guess(
        &mut self,
        kind: ChangeKind,
        is_guess: bool,
        what: impl FnOnce() -> String,
    ) {
        if self.edits == Edits::Follow {
            self.add(self.location(), kind, is_guess, what());
        }
    }

    /// Reports the clean-ups that were owed, and whose code could not be found.
    pub(super) fn unpaid(&mut self, count: usize) {
        for _ in 0..count {
            self.remark(ChangeKind::Skipped, || "a clean-up that was owed never runs".into());
        }
    }

    fn loss(&self, cause: String, remedy: &str, is_misfit: bool) -> SaveError {
        let Location { path, file, line } = self.location();
        let remedy = remedy.into();
        SaveError::Lost(Box::new(Lost {
            path,
            file,
            line,
            cause,
            remedy,
            others: Vec::new(),
            is_misfit,
        }))
    }

    /// The error for an edit that only the author can say how to follow.
    pub(crate) fn lost(&self, cause: String, remedy: &str) -> SaveError {
        self.loss(cause, remedy, false)
    }

    /// The same, for something on this `line` of the script.
    pub(crate) fn lost_at(&self, line: u32, cause: String, remedy: &str) -> SaveError {
        match self.lost(cause, remedy) {
            SaveError::Lost(lost) => SaveError::Lost(Box::new(Lost { line, ..*lost })),
            other => other,
        }
    }

    /// The error for a part of another shape, which the await or signal round it can start afresh.
    pub(crate) fn misfit(&self, cause: String, remedy: &str) -> SaveError {
        self.loss(cause, remedy, true)
    }
}

impl Loader<'_> {
    /// Reads something that messages should name.
    #[inline]
    pub(super) fn at<T>(&mut self, step: Step, read: impl FnOnce(&mut Self) -> T) -> T {
        self.log.path.push(step);
        let outcome = read(self);
        self.log.path.pop();
        outcome
    }

    /// Runs `read` for a caller that can survive a misfit.
    #[inline]
    pub(super) fn attempting<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.log.attempts += 1;
        let outcome = read(self);
        self.log.attempts -= 1;
        outcome
    }

    /// Runs `read`. If that fails in a way that it is to `catch`, it forgets what `read` reported and
    /// gives the cause, so that the caller can start afresh. A strict load catches nothing.
    pub(super) fn attempt(
        &mut self,
        catch: Catch,
        read: impl FnOnce(&mut Self) -> Visited,
    ) -> Result<Option<String>, SaveError> {
        if !self.follows_edits() {
            return read(self).map(|()| None);
        }
        let checkpoint = self.log.checkpoint();
        let outcome = self.attempting(|loader| {
            let outcome = read(loader);
            loader.log.go_on_after(outcome)
        });
        let misfit = match outcome {
            Ok(()) => None,
            Err(SaveError::Lost(misfit)) => Some(misfit.cause),
            // Only a hand-written part gives this.
            Err(SaveError::OtherProgram) => Some("it has another shape".into()),
            Err(error) => return Err(error),
        };
        let cause = match (self.log.losses.get(checkpoint.losses), catch) {
            (Some(lost), Catch::Losses) => Some(lost.cause.clone()),
            (Some(_), Catch::Misfits) => None,
            (None, _) => misfit,
        };
        if cause.is_some() {
            self.log.forget_since(checkpoint);
        }
        Ok(cause)
    }

    /// Runs `read` for what it finds out, reports nothing of it, and tells whether it succeeded.
    pub(crate) fn quietly(
        &mut self,
        read: impl FnOnce(&mut Self) -> Visited,
    ) -> Result<bool, SaveError> {
        let checkpoint = self.log.checkpoint();
        let failure = self.attempt(Catch::Losses, read)?;
        self.log.forget_since(checkpoint);
        Ok(failure.is_none())
    }

    /// Runs `read`, and tells whether it succeeded. If not, it reports nothing of it.
    pub(crate) fn succeeds(
        &mut self,
        read: impl FnOnce(&mut Self) -> Visited,
    ) -> Result<bool, SaveError> {
        Ok(self.attempt(Catch::Losses, read)?.is_none())
    }

    /// Whether what `read` loads has the saved shape, whatever is lost inside it. It reports nothing.
    pub(super) fn fits(
        &mut self,
        read: impl FnOnce(&mut Self) -> Visited,
    ) -> Result<bool, SaveError> {
        let checkpoint = self.log.checkpoint();
        let misfit = self.attempt(Catch::Misfits, read)?;
        self.log.forget_since(checkpoint);
        Ok(misfit.is_none())
    }
}
