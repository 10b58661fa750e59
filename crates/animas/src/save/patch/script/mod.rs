//! Loading a script: finds its line again, and decides what to do where that fails.

mod backgrounds;
mod debts;
mod loops;
mod moved;
mod plain;
mod resume;
mod search;
mod surroundings;
mod task;
mod waiting;

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use backgrounds::clear_backgrounds;
use debts::Debts;
use moved::Handover;
use search::Search;
pub(crate) use search::offer;
use waiting::Waiting;

use super::log::{Catch, Step};
use super::{Alignment, Order};
use crate::kernel::debts::Debt;
use crate::kernel::description::Description;
use crate::save::encoding::{Bytes, Tag};
use crate::save::outline::{Outline, Path};
use crate::save::read::{Fields, Loader};
use crate::save::script::{AT_LINE, CANCELLED, ENDED, LoadScript, Resumable};
use crate::save::variables::{Scope, VariableReader, VariableSource};
use crate::save::{ChangeKind, SaveError, Visited};

/// What the scripts of one load tell each other.
#[derive(Default)]
pub(crate) struct Scripts<'a> {
    /// How many are being loaded, one inside the other.
    depth: u32,
    /// Whether the next one counts as marked `restart`.
    pub restarts_next: bool,
    /// The lines that have moved into the next one.
    handover: Option<Handover<'a>>,
    /// While this is set, a part is loaded only for the clean-ups that it owes, which go here.
    collected: Option<Vec<Debt>>,
    search: Search<'a>,
    /// Whether the task of a [`plain`] line has had to be loaded twice. No later line then counts as
    /// plain, or each depth of sub-scripts would double the time.
    has_met_a_misfit: bool,
}

/// The load of one script.
struct Resumer<'l, 'a> {
    description: &'static Description,
    script: &'l mut dyn Resumable,
    loader: &'l mut Loader<'a>,
    /// The clean-ups that it is to emit on its next step.
    debts: Debts,
    /// The branches and loops round the line that awaits it, if its lines have moved here from there.
    outer: Option<Path>,
}

/// Loads the next item into `script`.
pub(crate) fn load<S: LoadScript>(
    description: &'static Description,
    script: &mut S,
    loader: &mut Loader<'_>,
) -> Visited {
    let may_restart = core::mem::take(&mut loader.scripts.restarts_next) || description.restart;
    let may_restart = may_restart && loader.follows_edits();
    loader.peek()?;
    if !may_restart && plain::load(description, script, loader)? {
        return Ok(());
    }
    let fresh = may_restart.then(|| script.clone());
    let start = loader.input;
    let outcome = load_or_restart(description, script, fresh.is_some(), loader)?;
    if let (Some(fresh), true) = (fresh, outcome.starts_afresh) {
        *script = fresh;
    }
    debts::hand_over(outcome.debts, start, script, loader)
}

/// Has `read` load a script. What has crossed the saved lines is reported as the outermost one ends.
#[inline]
fn inside<'a, T>(
    description: &'static Description,
    loader: &mut Loader<'a>,
    read: impl FnOnce(&mut Loader<'a>) -> T,
) -> T {
    let Description { name, file, line, .. } = *description;
    loader.scripts.depth += 1;
    let outcome = loader.at(Step { name, is_field: false, file, line }, read);
    loader.scripts.depth -= 1;
    if loader.scripts.depth == 0 {
        loader.log.report_crossings();
    }
    outcome
}

#[derive(Default)]
struct Outcome {
    starts_afresh: bool,
    debts: Debts,
}

fn load_or_restart(
    description: &'static Description,
    script: &mut dyn Resumable,
    may_restart: bool,
    loader: &mut Loader<'_>,
) -> Result<Outcome, SaveError> {
    let start = loader.input;
    let outcome = inside(description, loader, |loader| {
        let mut resumer = Resumer::new(description, script, loader);
        let starts_afresh = resumer.load(may_restart)?;
        Ok(Outcome { starts_afresh, debts: resumer.debts })
    });
    outcome.or_else(|error| {
        if matches!(start.peek()?, Tag::End) {
            return Err(error);
        }
        loader.log.go_on_after(Err(error))?;
        loader.input = start;
        loader.input.item()?;
        Ok(Outcome::default())
    })
}

impl<'l, 'a> Resumer<'l, 'a> {
    fn new(
        description: &'static Description,
        script: &'l mut dyn Resumable,
        loader: &'l mut Loader<'a>,
    ) -> Self {
        Self { description, script, loader, debts: Debts::default(), outer: None }
    }

    /// Like [`Loader::attempt`].
    fn attempt(
        &mut self,
        catch: Catch,
        load: impl FnOnce(&mut Resumer<'_, 'a>) -> Visited,
    ) -> Result<Option<String>, SaveError> {
        let Self { description, script, loader, debts, outer } = self;
        let mut found = Debts::default();
        let failure = loader.attempt(catch, |loader| {
            let mut inner = Resumer::new(description, &mut **script, loader);
            inner.outer.clone_from(outer);
            load(&mut inner)?;
            found = inner.debts;
            Ok(())
        })?;
        if failure.is_none() {
            debts.append(found);
        }
        Ok(failure)
    }

    /// Gives `true` if the script must start afresh instead.
    fn load(&mut self, may_restart: bool) -> Result<bool, SaveError> {
        if let Some(handover) = self.loader.scripts.handover.take() {
            return self.take_over(handover).map(|()| false);
        }
        let Some(outline) = self.loader.outline_ahead(Tag::Script)? else {
            return self.load_into_helper().map(|()| false);
        };
        if self.loader.scripts.collected.is_some() {
            return self.collect_all(&outline).map(|()| false);
        }
        if !may_restart {
            return self.load_state(&outline).map(|()| false);
        }
        let item = self.loader.input.item()?;
        let after = self.loader.input;
        self.loader.input = item;
        let failure = self.attempt(Catch::Losses, |this| this.load_state(&outline));
        self.loader.input = after;
        let Some(cause) = failure? else { return Ok(false) };
        self.loader
            .log
            .change(ChangeKind::Restarted, format!("the script starts afresh, as {cause}"))?;
        self.settle_script(item, &outline)?;
        Ok(true)
    }

    /// The save has a bare task here. If that has moved into a script of one line, loads it there.
    fn load_into_helper(&mut self) -> Visited {
        let script = self.description;
        let line = match script.lines {
            [_, only] if only.variables.is_empty() && only.position.block == 0 => Some(only),
            _ => None,
        };
        let may_move = script.backgrounds.is_empty() && self.loader.follows_edits();
        let is_saved = self.loader.peek()? != Tag::End;
        let Some(line) = line.filter(|_| may_move && is_saved) else {
            return Err(self.loader.unexpected(&format!("the script `{}`", script.name)));
        };
        let loader = &mut *self.loader;
        let is_template = loader.nesting.is_template;
        let mut load = |helper: &mut dyn Resumable| {
            let scope = Scope { script, line, saved: &Fields::default() };
            let none = &mut Fields::default();
            let variables = VariableReader::new(&[], none, scope, loader);
            if !helper.enter(1, &mut VariableSource::Named(variables))? {
                return Err(SaveError::OtherProgram);
            }
            loader.reader().task(line, |reader| helper.load_task(reader))
        };
        // Later turns of a loop start the script from its beginning.
        if is_template {
            return self.script.with_copy(&mut load);
        }
        load(self.script)?;
        self.loader
            .log
            .guess(ChangeKind::Moved, || "the saved task goes on inside this script".into());
        Ok(())
    }

    fn load_state(&mut self, outline: &Arc<Outline<'a>>) -> Visited {
        let (old_name, name) = (outline.name, self.description.name);
        if !outline.is_of(self.description) {
            if self.skip_unstarted()? {
                return Ok(());
            }
            self.guess_a_rename(outline)?;
        } else if old_name != name {
            let what = format!("the script `{old_name}` goes on under its new name");
            self.loader.log.change(ChangeKind::Moved, what)?;
        }
        let alignment = self.open()?;
        clear_backgrounds(self.description, self.script);
        match self.loader.own()? {
            ENDED => self.load_result()?,
            CANCELLED => self.script.set_cancelled(),
            state => {
                let waiting = Waiting::read(state - AT_LINE, outline, self.loader)?;
                self.recall_debts(&waiting)?;
                self.resume(&waiting, &alignment)?;
            }
        }
        self.loader.close()
    }

    fn open(&mut self) -> Result<Arc<Alignment>, SaveError> {
        Ok(self.loader.open_outlined(self.description, &*self.script, Order::Counts)?)
    }

    /// The save has another script here. Passes over it if it had not started, and tells whether it did so.
    fn skip_unstarted(&mut self) -> Result<bool, SaveError> {
        let mut ahead = self.loader.input;
        let item: Bytes<'a> = ahead.item()?;
        let waiting = Waiting::of_item(item, self.loader)?;
        let is_unstarted = |waiting: Waiting<'a>| {
            waiting.line == 0
                && waiting.running.variables.names().next().is_none()
                && waiting.owing.is_none()
        };
        let skips = self.loader.follows_edits() && waiting.is_some_and(is_unstarted);
        if skips {
            self.loader.input = ahead;
        }
        Ok(skips)
    }

    /// Takes a script of another name for this one, if nothing else about it differs.
    fn guess_a_rename(&mut self, outline: &Outline<'a>) -> Visited {
        let (old_name, name) = (outline.name, self.description.name);
        if self.loader.follows_edits() && outline.has_body_of(self.description) {
            let what =
                || format!("the script `{old_name}` goes on as `{name}`, which has its body");
            self.loader.log.guess(ChangeKind::Moved, what);
            return Ok(());
        }
        let cause = format!("the save has the script `{old_name}` where there is now `{name}`");
        let remedy = format!("if it was renamed, write `#[script(was = \"{old_name}\")]`");
        Err(match outline.resembles(self.description) {
            true => self.loader.log.lost(cause, &remedy),
            false => self.loader.log.misfit(cause, &remedy),
        })
    }

    /// A script that has ended must not run again unless its author allows it.
    fn load_result(&mut self) -> Visited {
        let load = |this: &mut Resumer<'_, 'a>| this.script.load_result(&mut this.loader.reader());
        let Some(cause) = self.attempt(Catch::Misfits, load)? else { return Ok(()) };
        let remedy = "keep a type that can read the old result, or write `#[script(restart)]`";
        Err(self.loader.log.lost(format!("its result has another type: {cause}"), remedy))
    }
}
