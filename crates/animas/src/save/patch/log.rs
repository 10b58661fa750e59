//! What a load has done so far, and where in the program it is.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Change, ChangeKind, Patched};
use crate::save::read::{Edits, Loader};
use crate::save::{Lost, SaveError, Visited};

pub(crate) const RESTART_REMEDY: &str = "undo that edit, or let it start afresh with `#[script(restart)]` or \
                                         `#[save(part, restart)]`";

/// What to do about a value whose type no longer reads it, if the type is the author's own.
pub(crate) const SERDE_REMEDY: &str = "in a type of yours, mark a new field `#[serde(default)]`, and a \
                                       renamed field or variant `#[serde(alias = \"old\")]`";

pub(crate) struct Log {
    pub edits: Edits,
    path: Vec<Step>,
    changes: Vec<Change>,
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
#[derive(Clone, Copy)]
pub(super) struct Checkpoint(usize);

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
        Self { edits, path: Vec::new(), changes: Vec::new() }
    }

    /// What the caller of a load that ended with `outcome` is told.
    pub(crate) fn conclude(self, outcome: Visited) -> Result<Patched, SaveError> {
        match outcome {
            Ok(()) => Ok(Patched::of(self.changes)),
            Err(SaveError::Lost(_)) if self.edits == Edits::Refuse => Err(SaveError::OtherProgram),
            Err(error) => Err(error),
        }
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.changes.len())
    }

    pub(super) fn forget_since(&mut self, checkpoint: Checkpoint) {
        self.changes.truncate(checkpoint.0);
    }

    /// Says which line of the innermost script or signal is being loaded.
    pub(crate) fn at_line(&mut self, line: u32) {
        if let Some(step) = self.path.last_mut() {
            step.line = line;
        }
    }

    fn place(&self) -> (String, &'static str, u32) {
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
        (path, file, line)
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
        if self.edits == Edits::Follow {
            let (path, file, line) = self.place();
            self.changes.push(Change { path, file, line, kind, what: what(), count: 1 });
        }
    }

    fn loss(&self, cause: String, remedy: &str, is_misfit: bool) -> SaveError {
        let (path, file, line) = self.place();
        let remedy = remedy.into();
        SaveError::Lost(Box::new(Lost { path, file, line, cause, remedy, is_misfit }))
    }

    /// The error for an edit that only the author can say how to follow.
    pub(crate) fn lost(&self, cause: String, remedy: &str) -> SaveError {
        self.loss(cause, remedy, false)
    }

    /// The error for a part of another shape, which the await or signal round it can start afresh.
    pub(crate) fn misfit(&self, cause: String, remedy: &str) -> SaveError {
        self.loss(cause, remedy, true)
    }
}

impl Loader<'_> {
    /// Reads something that messages should name.
    pub(super) fn at<T>(&mut self, step: Step, read: impl FnOnce(&mut Self) -> T) -> T {
        self.log.path.push(step);
        let outcome = read(self);
        self.log.path.pop();
        outcome
    }

    /// Runs `read`. If that fails in a way that it is to `catch`, it forgets what `read` reported and
    /// gives the cause, so that the caller can start afresh. A strict load catches nothing.
    pub(super) fn attempt(
        &mut self,
        catch: Catch,
        read: impl FnOnce(&mut Self) -> Visited,
    ) -> Result<Option<String>, SaveError> {
        let checkpoint = self.log.checkpoint();
        let cause = match read(self) {
            Ok(()) => return Ok(None),
            Err(error) if !self.follows_edits() => return Err(error),
            Err(SaveError::Lost(lost)) if lost.is_misfit || catch == Catch::Losses => lost.cause,
            // Only a hand-written part gives this.
            Err(SaveError::OtherProgram) => "it has another shape".into(),
            Err(error) => return Err(error),
        };
        self.log.forget_since(checkpoint);
        Ok(Some(cause))
    }
}
