//! Loading the task of an await or of a background task, which has been built again.

use alloc::format;
use alloc::string::String;

use super::Resumer;
use super::waiting::Running;
use crate::kernel::description::{Key, Line};
use crate::save::outline::{Node, short_name, short_name_digest};
use crate::save::patch::log::Catch;
use crate::save::read::{Contents, Loader, Reader};
use crate::save::script::Resumable;
use crate::save::{ChangeKind, SaveError, Visited};

/// A task's place in the script, and the saved line that it takes its state from.
pub(super) struct Slot<'s, 'a> {
    /// Its number, if it is a background task.
    pub background: Option<usize>,
    pub line: &'static Line,
    pub old: &'s [Node<'a>],
    pub number: usize,
    /// The text that it had, if the save has that.
    pub text: &'s str,
    /// Builds the task again, after a load has spoilt it.
    pub rebuild: &'s dyn Fn(&mut Resumer<'_, 'a>) -> Visited,
}

/// Whether the author says that saves at the `old` line of this `number` may start `line`.
pub(super) fn replaces(line: &Line, old: &[Node<'_>], number: usize) -> bool {
    let Key { digest, label, .. } = old[number].key;
    let is_named = |name: &u64| [digest, label, short_name_digest(old, number)].contains(name);
    line.instead_of.iter().any(is_named)
}

impl<'a> Resumer<'_, 'a> {
    /// Passes the task in this place to `reader`.
    pub(super) fn visit_task(
        script: &mut dyn Resumable,
        background: Option<usize>,
        line: &Line,
        reader: &mut Reader<'_, 'a>,
    ) -> Visited {
        reader.task(line, |reader| match background {
            None => script.load_task(reader),
            Some(number) => {
                script.background_mut(number).ok_or(SaveError::Damaged)?.load_task(reader)
            }
        })
    }

    /// Loads the saved task. If that no longer fits, and may start afresh, it gives the cause.
    pub(super) fn load_task(
        &mut self,
        slot: &Slot<'_, 'a>,
        running: &Running<'a>,
    ) -> Result<Option<String>, SaveError> {
        let script = &mut *self.script;
        let load = |loader: &mut Loader<'a>| {
            loader.within(running.task, |loader| {
                Self::visit_task(script, slot.background, slot.line, &mut loader.reader())
            })
        };
        let misfit = match doubt_state(slot, running, self.loader)? {
            Some(cause) => Some(cause.into()),
            None => self.loader.attempt(Catch::Misfits, load)?,
        };
        let Some(cause) = misfit else { return Ok(None) };
        if replaces(slot.line, slot.old, slot.number) {
            return Ok(Some(cause));
        }
        let held = Contents::of(running.task, self.loader)?;
        if self.carry_scripts(slot, &held)? {
            return Ok(None);
        }
        let Some(harm) = held.harm_of_restart() else { return Ok(Some(cause)) };
        let cause = format!("`{}` would start afresh and {harm}, as {cause}", slot.line.text);
        let name = short_name(slot.old, slot.number);
        let remedy = format!("undo that edit, or allow this with `#[save(instead_of = {name:?})]`");
        Err(self.loader.log.lost(cause, &remedy))
    }

    /// Where only what stands round a task's scripts has changed, lets those go on and starts the rest.
    fn carry_scripts(
        &mut self,
        slot: &Slot<'_, 'a>,
        held: &Contents<'a>,
    ) -> Result<bool, SaveError> {
        let rest_is_harmless =
            held.bare_clean_ups.is_empty() && !held.has_bare_reply && !held.has_bare_act;
        if held.scripts.is_empty() || !rest_is_harmless {
            return Ok(false);
        }
        let failure = self.attempt(Catch::Misfits, |this| {
            let checkpoint = this.loader.log.checkpoint();
            (slot.rebuild)(this)?;
            this.loader.log.forget_since(checkpoint);
            let loaded = this.load_scripts_by_call(held, slot.text, slot.background, slot.line)?;
            if loaded == held.scripts.len() { Ok(()) } else { Err(SaveError::OtherProgram) }
        })?;
        if failure.is_none() {
            let text = slot.line.text;
            let what =
                || format!("the scripts in `{text}` go on, and what stands round them starts now");
            self.loader.log.guess(ChangeKind::Filled, what);
        }
        Ok(failure.is_none())
    }
}

/// Why the saved state may belong to other parts of the line, though it has their shape.
fn doubt_state<'a>(
    slot: &Slot<'_, 'a>,
    running: &Running<'a>,
    loader: &Loader<'a>,
) -> Result<Option<&'static str>, SaveError> {
    let (old, new) = (slot.old[slot.number].key, slot.line.key);
    if new.form == old.form || slot.line.formerly.contains(&old.digest) || !loader.follows_edits() {
        return Ok(None);
    }
    // The parts of a `priority`, a `join` or a `race` are matched one by one.
    if !slot.line.parts.is_empty() && !loader.is_flat() {
        return Ok(None);
    }
    let held = Contents::of(running.task, loader)?;
    Ok(if new.words == old.words && !held.is_one_script {
        Some("its parts are in another order")
    } else if held.has_bare_reply && new.skeleton != old.skeleton && new.label == 0 {
        Some("it may be another request")
    } else {
        None
    })
}
