//! Puts a script at the line that the saved one has become, or where its author says.

use alloc::format;

use super::Resumer;
use super::backgrounds::clear_backgrounds;
use super::task::{Slot, replaces};
use super::waiting::Waiting;
use crate::kernel::description::{Block, Line};
use crate::save::patch::crossings::When;
use crate::save::patch::log::Catch;
use crate::save::patch::matcher::Match;
use crate::save::patch::{Alignment, FALLBACK_REMEDY};
use crate::save::read::{Contents, Fields};
use crate::save::variables::key::{hidden_name, in_words, is_changed, is_loop, is_plain_name};
use crate::save::variables::{Scope, VariableReader, VariableSource};
use crate::save::{ChangeKind, SaveError, Visited};

/// How a script comes to a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    /// It goes on there.
    Resumed,
    /// It starts that line, as its author asks, or as the line's task no longer fits.
    Restarted,
    /// The line awaits a sub-script that the saved line has moved into, or is that moved line.
    Shared,
}

impl<'a> Resumer<'_, 'a> {
    /// Goes on at the saved line, or else at the fallback.
    pub(super) fn resume(&mut self, waiting: &Waiting<'a>, alignment: &Alignment) -> Visited {
        let fallback = self.description.lines.iter().position(|line| line.fallback);
        let Some(fallback) = fallback else { return self.resume_in_place(waiting, alignment) };
        let in_place = |this: &mut Resumer<'_, 'a>| this.resume_in_place(waiting, alignment);
        let Some(cause) = self.attempt(Catch::Losses, in_place)? else { return Ok(()) };
        clear_backgrounds(self.description, self.script);
        self.restart_at(fallback, waiting, alignment, &cause, false)
    }

    fn resume_in_place(&mut self, waiting: &Waiting<'a>, alignment: &Alignment) -> Visited {
        let found = alignment.lines[waiting.line];
        if let Some(found) = found.filter(|found| self.is_same_line(waiting, *found)) {
            return self.go_on_at(found, waiting, alignment);
        }
        let is_replacement = |line: &Line| replaces(line, &waiting.outline.lines, waiting.line);
        if let Some(line) = self.description.lines.iter().position(is_replacement) {
            let cause = format!("it stands instead of `{}`", waiting.text);
            return self.restart_at(line, waiting, alignment, &cause, false);
        }
        if self.loader.follows_edits() && self.follow_move(waiting, alignment)? {
            return Ok(());
        }
        match found {
            Some(found) => self.go_on_at(found, waiting, alignment),
            None => Err(self.line_is_lost(waiting)),
        }
    }

    /// Whether it was found by its label, or by its own text.
    pub(super) fn is_same_line(&self, waiting: &Waiting<'a>, found: Match) -> bool {
        !found.is_guess || self.description.lines[found.to].key.digest == waiting.node().key.digest
    }

    fn line_is_lost(&mut self, waiting: &Waiting<'a>) -> SaveError {
        let (text, name) = (waiting.text, waiting.short_name());
        let cause = format!(
            "the save is at `{text}.await`, which is gone, is in another branch, or cannot be told \
             from a like line"
        );
        let mut remedy = format!(
            "mark the line that it has become `#[save(label = {name:?})]`, or the await that such \
             saves start instead `#[save(instead_of = {name:?})]`"
        );
        let variables = || self.description.lines.iter().flat_map(|line| line.variables);
        let is_known = |key: &str| {
            self.description.layout.names.contains(&key)
                || variables().any(|own| own.was.contains(&key))
        };
        let is_gone = |key: &&str| is_plain_name(key) && text.contains(key) && !is_known(key);
        if let Some(old) = waiting.running.variables.names().find(is_gone) {
            remedy = format!(
                "if `{old}` was renamed, mark its `let` `#[save(was = {old:?})]`; otherwise {remedy}"
            );
        }
        self.loader.log.lost(cause, &remedy)
    }

    /// Puts the script at the line of this `number`, with a task that has not started.
    pub(super) fn enter(
        &mut self,
        number: usize,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
        arrival: Arrival,
    ) -> Visited {
        let line = &self.description.lines[number];
        self.loader.log.at_line(line.line);
        let mut variables = waiting.running.variables.clone();
        if !alignment.is_unedited || number != waiting.line {
            self.carry_loops(&mut variables, waiting, alignment, number, arrival);
        }
        let scope = Scope { script: self.description, line, saved: &waiting.running.variables };
        let reader = VariableReader::new(line.variables, &mut variables, scope, self.loader);
        if !self.script.enter(number, &mut VariableSource::Named(reader))? {
            let cause =
                format!("with the saved variables, `{}` now jumps away before it waits", line.text);
            return Err(self.loader.log.lost(cause, FALLBACK_REMEDY));
        }
        if arrival == Arrival::Shared || self.outer.is_some() {
            return Ok(());
        }
        self.account_for(&variables, line)
    }

    /// Reports the saved variables that `line` had no use for.
    fn account_for(&mut self, variables: &Fields<'a>, line: &Line) -> Visited {
        for key in variables.left().filter(|key| !is_changed(key)) {
            let is_read = |name: &str| line.variables.iter().any(|variable| variable.key == name);
            if hidden_name(key).is_some_and(is_read) {
                let name = if is_loop(key) { "a `for` loop".into() } else { in_words(key) };
                let cause =
                    format!("the save has more than one of {name}, and the script now has fewer");
                return Err(self.loader.log.lost(cause, FALLBACK_REMEDY));
            }
            let what = format!("{} is no longer needed", in_words(key));
            self.loader.log.change(ChangeKind::Dropped, what)?;
        }
        Ok(())
    }

    /// Starts the line of this `number`, and settles what the saved one owed.
    fn restart_at(
        &mut self,
        number: usize,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
        cause: &str,
        is_guess: bool,
    ) -> Visited {
        self.enter(number, waiting, alignment, Arrival::Restarted)?;
        let text = self.description.lines[number].text;
        let held = Contents::of(waiting.running.task, self.loader)?;
        let what = || format!("`{text}.await` starts afresh, as {cause}{held}");
        self.loader.log.remark_or_guess(ChangeKind::Restarted, is_guess, what);
        self.settle_task(waiting, alignment, Some(number))?;
        let is_in_place = alignment.lines[waiting.line].is_some_and(|found| found.to == number);
        if !is_in_place {
            self.report_unasked_condition(waiting, alignment, number);
        }
        let saved_line =
            (!is_in_place).then_some(if held.has_acted { When::Above } else { When::Below });
        self.list_surroundings(waiting, alignment, number, saved_line);
        self.load_backgrounds(number, waiting, alignment)
    }

    /// A save that is sent into a branch gets what that holds, whatever its condition says.
    fn report_unasked_condition(
        &mut self,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
        number: usize,
    ) {
        let (old, new) = (waiting.node(), &alignment.now.lines[number]);
        let was_asked = |test: &Block| match waiting.outline.is_flat {
            true => old.key.context == new.key.context,
            false => old.path.tests().any(|own| (own.test, own.kind) == (test.test, test.kind)),
        };
        if new.path.tests().all(was_asked) {
            return;
        }
        let rest = alignment.now.lines[number..].iter();
        let branch = rest.take_while(|node| node.path.0.starts_with(&new.path.0));
        for node in branch.filter(|node| node.effects > 0) {
            let what = || {
                format!("`{}` may run, though the condition above it was never asked", node.text)
            };
            self.loader.log.guess(ChangeKind::Repeated, what);
        }
    }

    /// Goes on at the line that the saved one has become, with its state if that still fits.
    pub(super) fn go_on_at(
        &mut self,
        found: Match,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
    ) -> Visited {
        let line = &self.description.lines[found.to];
        let checkpoint = self.loader.log.checkpoint();
        self.enter(found.to, waiting, alignment, Arrival::Resumed)?;
        let slot = Slot {
            background: None,
            line,
            old: &waiting.outline.lines,
            number: waiting.line,
            text: waiting.text,
            rebuild: &|this| this.enter(found.to, waiting, alignment, Arrival::Resumed),
        };
        if let Some(cause) = self.load_task(&slot, &waiting.running)? {
            self.loader.log.forget_since(checkpoint);
            return self.restart_at(found.to, waiting, alignment, &cause, true);
        }
        if !line.changed.is_empty() {
            let saved = &mut waiting.running.variables.clone();
            let scope = Scope { script: self.description, line, saved: &waiting.running.variables };
            self.script.put_back(&mut VariableReader::new(
                line.changed,
                saved,
                scope,
                self.loader,
            ))?;
        }
        self.report_line(found, waiting)?;
        self.list_surroundings(waiting, alignment, found.to, None);
        self.load_backgrounds(found.to, waiting, alignment)
    }

    fn report_line(&mut self, found: Match, waiting: &Waiting<'a>) -> Visited {
        let line = &self.description.lines[found.to];
        let (was, is) = (waiting.text, line.text);
        let is_moved = found.to != waiting.line;
        let log = &mut self.loader.log;
        if line.key.digest != waiting.node().key.digest && log.follows_edits() {
            let what = || format!("`{was}.await` goes on as `{is}.await`");
            log.remark_or_guess(ChangeKind::Moved, found.is_guess, what);
        } else if found.is_guess && log.follows_edits() {
            log.guess(ChangeKind::Moved, || {
                format!("`{is}.await` goes on, though its conditions or its like lines were edited")
            });
        } else if is_moved && self.outer.is_none() {
            log.change(ChangeKind::Moved, format!("`{is}.await` goes on in its new place"))?;
        }
        Ok(())
    }
}
