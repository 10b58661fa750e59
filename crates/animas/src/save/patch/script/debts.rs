//! Paying the clean-ups that are owed by what a load cannot keep.
//!
//! An event is code, and is not in the save. So the task that owed it is built again in a copy of
//! the script, and loaded there only to collect its events. If the line has been edited, the new one
//! is searched for the same call. The script then emits the events on its next step.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::resume::Arrival;
use super::waiting::{Running, Waiting};
use super::{Resumer, Scripts, load_or_restart};
use crate::kernel::debts::{self, Debt};
use crate::kernel::description::Line;
use crate::save::effect::AnyEvent;
use crate::save::encoding::Bytes;
use crate::save::outline::Outline;
use crate::save::patch::Alignment;
use crate::save::read::{Contents, Loader};
use crate::save::script::Resumable;
use crate::save::variables::Scope;
use crate::save::{ChangeKind, SaveError, Visited};

/// The events that a script is to emit.
#[derive(Default)]
pub(super) struct Debts(Vec<Debt>);

impl Debts {
    pub(super) fn append(&mut self, more: Self) {
        self.0.extend(more.0);
    }
}

impl Scripts<'_> {
    /// Notes a clean-up that has been loaded and is owed.
    pub(crate) fn meet_debt(&mut self, event: &dyn AnyEvent) {
        if let Some(collected) = &mut self.collected {
            collected.push(event.to_debt());
        }
    }
}

/// Gives `script` its debts, with the saved item at `start` that they were worked out from.
pub(super) fn hand_over(
    debts: Debts,
    mut start: Bytes<'_>,
    script: &mut dyn Resumable,
    loader: &Loader<'_>,
) -> Visited {
    if !debts.0.is_empty() {
        let source =
            if start.0.is_empty() { Arc::default() } else { loader.excerpt(start.item()?) };
        script.owe(debts::Debts { events: debts.0, source });
    }
    Ok(())
}

/// Builds a task in a copy of the script.
type Build<'b, 'a> = &'b dyn Fn(&mut Resumer<'_, 'a>) -> Visited;

/// Where the code of a saved task may be now.
struct Candidate<'b, 'a> {
    background: Option<usize>,
    line: &'static Line,
    build: Build<'b, 'a>,
}

impl<'a> Resumer<'_, 'a> {
    /// Runs `act` on a copy of the script, and gives the clean-ups that it collects, if it succeeds.
    fn collect(&mut self, act: Build<'_, 'a>) -> Result<Vec<Debt>, SaveError> {
        let Self { description, script, loader, .. } = self;
        let outer = loader.scripts.collected.replace(Vec::new());
        let outcome = loader.quietly(|loader| {
            script.with_copy(&mut |copy| act(&mut Resumer::new(description, copy, loader)))
        });
        let collected = core::mem::replace(&mut loader.scripts.collected, outer);
        Ok(if outcome? { collected.unwrap_or_default() } else { Vec::new() })
    }

    /// The clean-ups that `task`, which had this `text`, owes, so far as `candidate` has their code.
    fn collect_from(
        &mut self,
        task: Bytes<'a>,
        text: &str,
        candidate: &Candidate<'_, 'a>,
    ) -> Result<Vec<Debt>, SaveError> {
        let Candidate { background, line, build } = *candidate;
        let held = Contents::of(task, self.loader)?;
        if text == line.text {
            let found = self.collect(&|copy| {
                build(copy)?;
                copy.loader.within(task, |loader| {
                    Self::visit_task(copy.script, background, line, &mut loader.reader())
                })
            })?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        self.collect(&|copy| {
            build(copy)?;
            copy.load_scripts_by_call(&held, text, background, line)?;
            copy.collect_bare_clean_ups(&held, text, background, line)
        })
    }

    /// What the task of the saved line owes. Its code may be at what that line has become, or at `target`.
    fn owed_by_task(
        &mut self,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
        target: Option<usize>,
    ) -> Result<Vec<Debt>, SaveError> {
        let mut most = Vec::new();
        for number in alignment.lines[waiting.line].map(|found| found.to).into_iter().chain(target)
        {
            let candidate = Candidate {
                background: None,
                line: &self.description.lines[number],
                build: &|copy| copy.enter(number, waiting, alignment, Arrival::Shared),
            };
            let found = self.collect_from(waiting.running.task, waiting.text, &candidate)?;
            if found.len() > most.len() {
                most = found;
            }
        }
        Ok(most)
    }

    fn owed_by_background(
        &mut self,
        old: usize,
        running: &Running<'a>,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
    ) -> Result<Vec<Debt>, SaveError> {
        let Some(found) = alignment.backgrounds[old] else { return Ok(Vec::new()) };
        let script = self.description;
        let line = &script.backgrounds[found.to];
        let node = &waiting.outline.backgrounds[old];
        let is_same =
            node.key.digest == line.key.digest || line.formerly.contains(&node.key.digest);
        let text = match node.text {
            _ if is_same => line.text,
            "" => return Ok(Vec::new()),
            text => text,
        };
        let scope = Scope { script, line: &script.lines[0], saved: &running.variables };
        let candidate = Candidate {
            background: Some(found.to),
            line,
            build: &|copy| copy.start_background(found.to, &running.variables, scope),
        };
        self.collect_from(running.task, text, &candidate)
    }

    /// Takes on the debts that were `found`, of the `owed` ones, and reports both.
    fn settle(&mut self, owed: usize, found: Vec<Debt>) {
        for _ in &found {
            let what = || "a clean-up that was owed is paid on the next step".into();
            self.loader.log.remark(ChangeKind::Moved, what);
        }
        self.loader.log.unpaid(owed.saturating_sub(found.len()));
        self.debts.0.extend(found);
    }

    /// Settles for the task of the saved line, which does not go on.
    pub(super) fn settle_task(
        &mut self,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
        target: Option<usize>,
    ) -> Visited {
        let owed = Contents::of(waiting.running.task, self.loader)?.clean_ups;
        if owed > 0 {
            let found = self.owed_by_task(waiting, alignment, target)?;
            self.settle(owed, found);
        }
        Ok(())
    }

    /// Settles for a background task or a defer that does not go on.
    pub(super) fn settle_background(
        &mut self,
        old: usize,
        running: &Running<'a>,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
    ) -> Visited {
        let owed = Contents::of(running.task, self.loader)?.clean_ups;
        if owed > 0 {
            let found = self.owed_by_background(old, running, waiting, alignment)?;
            self.settle(owed, found);
        }
        Ok(())
    }

    /// Settles for a whole script that starts afresh.
    pub(super) fn settle_script(&mut self, item: Bytes<'a>, outline: &Outline<'a>) -> Visited {
        let owed = Contents::of(item, self.loader)?.clean_ups;
        if owed > 0 {
            let found = self.collect(&|copy| {
                copy.loader.within(item, |loader| {
                    Resumer::new(copy.description, copy.script, loader).collect_all(outline)
                })
            })?;
            self.settle(owed, found);
        }
        Ok(())
    }

    /// Collects all that the script which comes next owes, in the order that a cancel would emit it.
    pub(super) fn collect_all(&mut self, outline: &Outline<'a>) -> Visited {
        if !outline.is_of(self.description) {
            return Err(SaveError::OtherProgram);
        }
        let mut after = self.loader.input;
        let item = after.item()?;
        let alignment = self.open()?;
        self.loader.input = after;
        let Some(waiting) = Waiting::of_item(item, self.loader)? else { return Ok(()) };
        self.recall_debts(&waiting)?;
        self.settle_task(&waiting, &alignment, None)?;
        for (old, running) in waiting.backgrounds.iter().rev() {
            if let Some(running) = running {
                self.settle_background(*old, running, &waiting, &alignment)?;
            }
        }
        let found = core::mem::take(&mut self.debts.0);
        self.loader.scripts.collected.get_or_insert_default().extend(found);
        Ok(())
    }

    /// Works out again the debts of a script that was saved before it had paid them.
    pub(super) fn recall_debts(&mut self, waiting: &Waiting<'a>) -> Visited {
        let Some(excerpt) = waiting.owing else { return Ok(()) };
        let mut found = Debts::default();
        if !excerpt.is_empty() {
            let mut earlier = Loader::of_excerpt(excerpt)?;
            earlier.nesting = self.loader.nesting.in_box().ok_or(SaveError::TooDeep)?;
            self.script.with_copy(&mut |copy| {
                found = load_or_restart(self.description, copy, true, &mut earlier)?.debts;
                Ok(())
            })?;
        }
        self.loader.log.unpaid(waiting.debts.saturating_sub(found.0.len()));
        self.debts.append(found);
        Ok(())
    }
}
