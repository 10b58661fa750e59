//! The parts whose bytes differ between formats 2 and 3.

use alloc::vec::Vec;

use super::Loader;
use crate::save::encoding::{Bytes, Damaged, Tag};
use crate::save::{ChangeKind, Effect, Save, SaveError, Visited};

impl<'a> Loader<'a> {
    /// Takes all that is left of the part that is open.
    fn rest(&mut self) -> Result<Bytes<'a>, Damaged> {
        let start = self.input.0;
        while self.input.peek()? != Tag::End {
            self.input.item()?;
        }
        Ok(Bytes(&start[..start.len() - self.input.0.len()]))
    }

    /// Loads a part that has not started from `items`. If it has been edited, it stays as it was built.
    fn unstarted<S: Save>(&mut self, items: Bytes<'a>, part: &mut S) -> Visited {
        let mut copy = part.clone();
        if self.succeeds(|loader| loader.within(items, |loader| loader.in_template(&mut copy)))? {
            *part = copy;
        }
        Ok(())
    }

    fn in_template<S: Save>(&mut self, part: &mut S) -> Visited {
        let nesting = self.nesting.in_template();
        self.reader().nested(nesting, |reader| reader.load(part))
    }

    /// Format 3 has a template as one item.
    pub(crate) fn template<S: Save>(&mut self, part: &mut S) -> Visited {
        if self.nesting.is_rebuilt {
            return Ok(());
        }
        if self.is_flat() {
            return self.in_template(part);
        }
        self.peek()?;
        let items = self.group()?;
        self.unstarted(items, part)
    }

    /// Format 3 leaves out the task of a branch that does not run.
    pub(crate) fn branch<S: Save>(&mut self, runs: bool, task: &mut S, fresh: &mut S) -> Visited {
        if runs {
            self.reader().load(task)?;
        }
        if !self.is_flat() {
            return self.template(fresh);
        }
        let items = self.rest()?;
        if runs {
            return if self.nesting.is_rebuilt { Ok(()) } else { self.unstarted(items, fresh) };
        }
        let mut copy = fresh.clone();
        let is_unedited = self.quietly(|loader| {
            loader.within(items, |loader| {
                loader.reader().load(&mut task.clone())?;
                loader.template(&mut copy)
            })
        })?;
        if is_unedited {
            *fresh = copy;
        }
        Ok(())
    }

    /// The branches of a `priority` in format 2, where each is one combinator.
    pub(crate) fn flat_branches(&mut self) -> Result<Vec<Bytes<'a>>, Damaged> {
        let mut branches = Vec::new();
        while self.input.peek()? == Tag::Part {
            branches.push(self.input.item()?);
        }
        Ok(branches)
    }

    /// Takes the mark that format 3 has for an effect that is under way.
    pub(crate) fn mark(&mut self, tag: Tag) -> Result<Option<u32>, Damaged> {
        self.input.eat(tag).then(|| self.input.array().map(u32::from_le_bytes)).transpose()
    }

    pub(crate) fn effect(&mut self, effect: Effect<'_>) -> Result<(), SaveError> {
        let Some(tag) = effect.tag() else { return Ok(()) };
        let saved = self.mark(tag)?.unwrap_or(0);
        let is_other_event = saved != 0 && self.follows_edits() && saved != effect.hint();
        match effect {
            Effect::CleanUp { .. } if is_other_event => self.log.guess(ChangeKind::Moved, || {
                "a clean-up that is owed will emit another event than it would have".into()
            }),
            Effect::CleanUp { event, .. } => self.scripts.meet_debt(event),
            _ if is_other_event => self.log.guess(ChangeKind::Moved, || {
                "an `emit` counts as done, though it was done with another event".into()
            }),
            _ => {}
        }
        Ok(())
    }
}
