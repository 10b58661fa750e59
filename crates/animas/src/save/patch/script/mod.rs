//! Loading a script of format 2: finds its line again, and decides what to do where that fails.

mod sides;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::log::{Catch, Step};
use crate::kernel::description::{Description, Key, Line};
use crate::save::encoding::{Bytes, Tag};
use crate::save::outline::{Alignment, Outline};
use crate::save::read::{Contents, Fields, Loader};
use crate::save::script::{AT_LINE, CANCELLED, ENDED, LoadScript, Resumable};
use crate::save::variables::key::{hidden_name, in_words, is_changed, is_plain_name};
use crate::save::variables::{VariableReader, VariableSource};
use crate::save::{ChangeKind, SaveError, Visited};

/// An await or a side, as it was saved.
struct Running<'a> {
    variables: Fields<'a>,
    task: Bytes<'a>,
}

/// A script that was waiting, as it was saved.
struct Waiting<'a> {
    point: usize,
    text: &'a str,
    running: Running<'a>,
    /// Each side that was in scope, with its state unless it had been stopped.
    sides: Vec<(usize, Option<Running<'a>>)>,
}

/// Loads the next item into `script`.
pub(crate) fn load<S: LoadScript>(
    description: &'static Description,
    script: &mut S,
    loader: &mut Loader<'_>,
) -> Visited {
    let fresh = (description.restart && loader.follows_edits()).then(|| script.clone());
    if !try_load(description, script, loader)? {
        *script = fresh.expect("only a script that is marked so starts afresh");
    }
    Ok(())
}

/// Gives `false` if the script must start afresh instead.
fn try_load(
    description: &'static Description,
    script: &mut dyn Resumable,
    loader: &mut Loader<'_>,
) -> Result<bool, SaveError> {
    let Description { name, file, line, .. } = *description;
    let outline = loader.outline_ahead(Tag::Script)?;
    loader.at(Step { name, is_field: false, file, line }, |loader| {
        let mut resumer = Resumer { description, script, loader };
        resumer.clear_sides();
        let Some(outline) = outline else { return resumer.load_into_helper().map(|()| true) };
        if !(description.restart && resumer.loader.follows_edits()) {
            return resumer.load_script(&outline).map(|()| true);
        }
        let item = loader.input.item()?;
        let outcome = loader.attempt(Catch::Losses, |loader| {
            loader.within(item, |loader| {
                Resumer { description, script, loader }.load_script(&outline)
            })
        })?;
        let Some(cause) = outcome else { return Ok(true) };
        let what = format!("the script starts afresh, as {cause}");
        loader.log.change(ChangeKind::Restarted, what)?;
        Ok(false)
    })
}

/// Whether the author says that saves at the `old` line may start this one.
fn replaces(line: &Line, old: Key) -> bool {
    line.instead_of.iter().any(|named| [old.digest, old.label].contains(named))
}

struct Resumer<'l, 'a> {
    description: &'static Description,
    script: &'l mut dyn Resumable,
    loader: &'l mut Loader<'a>,
}

impl<'a> Resumer<'_, 'a> {
    fn change(&mut self, kind: ChangeKind, what: impl FnOnce() -> String) -> Visited {
        self.loader.log.change(kind, what())
    }

    /// Like [`Loader::attempt`].
    fn attempt(
        &mut self,
        catch: Catch,
        load: impl FnOnce(&mut Resumer<'_, 'a>) -> Visited,
    ) -> Result<Option<String>, SaveError> {
        let Self { description, script, loader } = self;
        loader.attempt(catch, |loader| {
            load(&mut Resumer { description, script: &mut **script, loader })
        })
    }

    fn clear_sides(&mut self) {
        for number in 0..self.description.sides.len() {
            if let Some(side) = self.script.side_mut(number) {
                side.clear();
            }
        }
    }

    /// The save has a bare task here. If it has been moved into a script of one line, loads it there.
    fn load_into_helper(&mut self) -> Visited {
        let Description { name, lines, sides, .. } = self.description;
        let loader = &mut *self.loader;
        let is_helper = matches!(lines, [_, only] if only.variables.is_empty()) && sides.is_empty();
        if !is_helper || !loader.follows_edits() || loader.peek()? == Tag::End {
            return Err(loader.unexpected(&format!("the script `{name}`")));
        }
        let mut none = Fields::default();
        let variables = VariableReader::new(&[], &mut none, self.loader);
        self.script.enter(1, &mut VariableSource::Named(variables))?;
        self.loader.reader().rebuilding(|reader| self.script.load_task(reader))?;
        self.change(ChangeKind::Moved, || "the saved task goes on inside this script".into())
    }

    fn load_script(&mut self, outline: &Outline<'a>) -> Visited {
        let Description { name, .. } = self.description;
        let old_name = outline.name;
        let loader = &mut *self.loader;
        if !outline.is_of(self.description) {
            let cause = format!("the save has the script `{old_name}` where there is now `{name}`");
            let remedy = format!("if it was renamed, write `#[script(was = \"{old_name}\")]`");
            return Err(match outline.resembles(self.description) {
                true => loader.log.lost(cause, &remedy),
                false => loader.log.misfit(cause, &remedy),
            });
        }
        let alignment = loader.open_outlined(self.description)?;
        if old_name != *name {
            self.change(ChangeKind::Moved, || {
                format!("the script `{old_name}` goes on under its new name")
            })?;
        }
        match self.loader.own()? {
            ENDED => self.load_result()?,
            CANCELLED => self.script.set_cancelled(),
            state => {
                let waiting = self.read_waiting(state - AT_LINE)?;
                self.resume(&waiting, outline, &alignment)?;
            }
        }
        self.loader.close()
    }

    /// A script that has ended must not run again unless its author allows it.
    fn load_result(&mut self) -> Visited {
        let Some(cause) = self
            .attempt(Catch::Misfits, |this| this.script.load_result(&mut this.loader.reader()))?
        else {
            return Ok(());
        };
        let remedy = "keep a type that can read the old result, or write `#[script(restart)]`";
        Err(self.loader.log.lost(format!("its result has another type: {cause}"), remedy))
    }

    #[inline]
    fn read_running(&mut self) -> Result<Running<'a>, SaveError> {
        let loader = &mut *self.loader;
        Ok(Running { variables: loader.fields()?, task: loader.group()? })
    }

    #[inline]
    fn read_waiting(&mut self, point: usize) -> Result<Waiting<'a>, SaveError> {
        let loader = &mut *self.loader;
        let text = if loader.input.eat(Tag::UnitVariant) {
            loader.name()?
        } else {
            return Err(SaveError::Damaged);
        };
        let running = self.read_running()?;
        let mut sides = Vec::new();
        while self.loader.input.peek()? != Tag::End {
            let number = self.loader.own()?;
            let runs = matches!(self.loader.input.peek()?, Tag::Key | Tag::Group);
            sides.push((number, runs.then(|| self.read_running()).transpose()?));
        }
        Ok(Waiting { point, text, running, sides })
    }

    /// Goes on at the saved line, or else at the fallback.
    fn resume(
        &mut self,
        waiting: &Waiting<'a>,
        outline: &Outline<'a>,
        alignment: &Alignment,
    ) -> Visited {
        let fallback = self.description.lines.iter().position(|line| line.fallback);
        let Some(fallback) = fallback.filter(|_| self.loader.follows_edits()) else {
            return self.resume_in_place(waiting, outline, alignment);
        };
        let Some(cause) =
            self.attempt(Catch::Losses, |this| this.resume_in_place(waiting, outline, alignment))?
        else {
            return Ok(());
        };
        self.clear_sides();
        self.restart_at(fallback, waiting, &cause)?;
        self.load_sides(fallback, waiting, outline, alignment)
    }

    fn resume_in_place(
        &mut self,
        waiting: &Waiting<'a>,
        outline: &Outline<'a>,
        alignment: &Alignment,
    ) -> Visited {
        let lines = self.description.lines;
        let old = *outline.lines.get(waiting.point).ok_or(SaveError::Damaged)?;
        let text = waiting.text;
        let is_same = |point: &usize| {
            let key = lines[*point].key;
            key.digest == old.digest || (old.label != 0 && key.label == old.label)
        };
        let found = alignment.lines[waiting.point];
        let point = match (found, lines.iter().position(|line| replaces(line, old))) {
            (_, Some(point)) if found.filter(is_same).is_none() => {
                self.restart_at(point, waiting, &format!("it stands instead of `{text}`"))?;
                point
            }
            (Some(point), _) => {
                self.go_on_at(point, waiting, old)?;
                point
            }
            (None, _) => return Err(self.line_is_lost(waiting)),
        };
        if lines[point].key.loops != old.loops && self.loader.follows_edits() {
            self.change(ChangeKind::Moved, || {
                "the `for` loops round the line were edited, and go on from the number of their turn".into()
            })?;
        }
        self.load_sides(point, waiting, outline, alignment)
    }

    fn line_is_lost(&mut self, waiting: &Waiting<'a>) -> SaveError {
        let text = waiting.text;
        let cause = format!(
            "the save is at `{text}.await`, which is gone or cannot be told from a like line"
        );
        let mut remedy = format!(
            "mark the line that it has become `#[save(label = {text:?})]`, or the await where such \
             saves go on `#[save(instead_of = {text:?})]` or `#[save(fallback)]`"
        );
        let variables = || self.description.lines.iter().flat_map(|line| line.variables);
        let is_known = |key: &str| variables().any(|own| own.key == key || own.was.contains(&key));
        let is_gone = |key: &&str| is_plain_name(key) && text.contains(key) && !is_known(key);
        if let Some(old) = waiting.running.variables.names().find(is_gone) {
            remedy = format!(
                "if `{old}` was renamed, mark its `let` `#[save(was = {old:?})]`; otherwise {remedy}"
            );
        }
        self.loader.log.lost(cause, &remedy)
    }

    /// Puts the script at `point`, and accounts for the saved variables that it has no use for.
    fn enter(&mut self, point: usize, waiting: &Waiting<'a>) -> Visited {
        let line = &self.description.lines[point];
        self.loader.log.at_line(line.line);
        let mut variables = waiting.running.variables.clone();
        let reader = VariableReader::new(line.variables, &mut variables, self.loader);
        self.script.enter(point, &mut VariableSource::Named(reader))?;
        for key in variables.left().filter(|key| !is_changed(key)) {
            if let Some(name) = hidden_name(key)
                && line.variables.iter().any(|variable| variable.key == name)
            {
                let cause = format!(
                    "the save has more than one of {}, and the script now has fewer",
                    in_words(key)
                );
                let remedy = "mark the await where such saves go on `#[save(fallback)]`";
                return Err(self.loader.log.lost(cause, &remedy));
            }
            self.change(ChangeKind::Dropped, || format!("{} is no longer needed", in_words(key)))?;
        }
        Ok(())
    }

    fn contents(&mut self, running: &Running<'a>) -> Result<Contents<'a>, SaveError> {
        Ok(Contents::of(running.task, self.loader)?)
    }

    fn restart_at(&mut self, point: usize, waiting: &Waiting<'a>, cause: &str) -> Visited {
        self.enter(point, waiting)?;
        let text = self.description.lines[point].text;
        let held = self.contents(&waiting.running)?;
        self.change(ChangeKind::Restarted, || {
            format!("`{text}.await` starts afresh, as {cause}{held}")
        })
    }

    /// Goes on at the line that the `old` one has become, with its state if that still fits.
    fn go_on_at(&mut self, point: usize, waiting: &Waiting<'a>, old: Key) -> Visited {
        let line = &self.description.lines[point];
        let reported = self.loader.log.checkpoint();
        self.enter(point, waiting)?;
        let misfit = match self.doubt_state(line, &waiting.running, old)? {
            Some(cause) => Some(cause.into()),
            None => self.attempt(Catch::Misfits, |Resumer { script, loader, .. }| {
                loader.within(waiting.running.task, |loader| {
                    loader.reader().rebuilding(|reader| script.load_task(reader))
                })
            })?,
        };
        let (was, is) = (waiting.text, line.text);
        if let Some(cause) = misfit {
            let held = self.contents(&waiting.running)?;
            if (held.owes_clean_up || held.has_reply) && !replaces(line, old) {
                let debt = if held.owes_clean_up { "a clean-up that is owed" } else { "a reply" };
                let cause = format!("`{is}.await` would start afresh and lose {debt}, as {cause}");
                let remedy =
                    format!("undo that edit, or allow this with `#[save(instead_of = {was:?})]`");
                return Err(self.loader.log.lost(cause, &remedy));
            }
            self.loader.log.forget_since(reported);
            return self.restart_at(point, waiting, &cause);
        }
        if !line.changed.is_empty() {
            let mut saved = waiting.running.variables.clone();
            self.script.put_back(&mut VariableReader::new(
                line.changed,
                &mut saved,
                self.loader,
            ))?;
        }
        if line.key.digest != old.digest && self.loader.follows_edits() {
            self.change(ChangeKind::Moved, || format!("`{was}.await` goes on as `{is}.await`"))
        } else if point != waiting.point {
            self.change(ChangeKind::Moved, || format!("`{is}.await` goes on in its new place"))
        } else {
            Ok(())
        }
    }

    /// Why the saved state may belong to other parts of `line`, though it has their shape.
    fn doubt_state(
        &mut self,
        line: &Line,
        running: &Running<'a>,
        old: Key,
    ) -> Result<Option<&'static str>, SaveError> {
        if line.key.form == old.form
            || line.formerly.contains(&old.digest)
            || !self.loader.follows_edits()
        {
            return Ok(None);
        }
        let held = self.contents(running)?;
        let is_reordered = line.key.words == old.words && !held.is_one_script;
        let may_ask_another =
            held.has_reply && line.key.skeleton != old.skeleton && line.key.label == 0;
        Ok(match (is_reordered, may_ask_another) {
            (true, _) => Some("its parts are in another order"),
            (_, true) => Some("it may be another request"),
            _ => None,
        })
    }
}
