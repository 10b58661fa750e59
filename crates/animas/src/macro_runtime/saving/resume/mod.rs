//! Loading a script of format 2: finds its line again, and decides what to do where that fails.

mod sides;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::changed::is_changed;
use super::points::SaveSide;
use super::seeds::{in_words, is_name};
use crate::__private::{Description, Key, Line};
use crate::save::{Alignment, Contents, Fields, Input, Outline, Step, Tag, Visited};
use crate::{Archive, ChangeKind, SaveError};

pub(super) const ENDED: usize = 0;
pub(super) const CANCELLED: usize = 1;
pub(super) const AT_POINT: usize = 2;

/// A script, whatever its types.
pub(super) trait Resumable {
    /// Puts it at `point`, with the variables in `saved` and a task that has not started.
    fn enter<'a>(
        &mut self,
        point: usize,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Visited;
    fn load_task(&mut self, archive: &mut Archive<'_>) -> Visited;
    /// Gives the variables that the awaited expression changed their values in `saved`.
    fn put_back<'a>(&mut self, saved: &mut Fields<'a>, archive: &mut Archive<'a>) -> Visited;
    fn load_result(&mut self, archive: &mut Archive<'_>) -> Visited;
    fn set_cancelled(&mut self);
    fn side(&mut self, number: usize) -> Option<&mut dyn SaveSide>;
    /// Builds the side that has been sown.
    fn build_side(&mut self) -> Visited;
}

/// An await or a side, as it was saved.
struct Running<'a> {
    variables: Fields<'a>,
    task: Input<'a>,
}

/// A script that was waiting, as it was saved.
struct Waiting<'a> {
    point: usize,
    text: &'a str,
    running: Running<'a>,
    /// Each side that was in scope, with its state unless it had been stopped.
    sides: Vec<(usize, Option<Running<'a>>)>,
}

/// Loads the next item into `script`. It gives `false` if the script must start afresh instead.
pub(super) fn load(
    description: &'static Description,
    script: &mut dyn Resumable,
    archive: &mut Archive<'_>,
) -> Result<bool, SaveError> {
    let Description { name, file, line, .. } = *description;
    let outline = archive.reader().outline_ahead(Tag::Script)?;
    archive.at(Step { name, is_field: false, file, line }, |archive| {
        let mut loader = Loader { description, script, archive };
        loader.clear_sides();
        let Some(outline) = outline else { return loader.load_into_helper().map(|()| true) };
        if !(description.restart && loader.archive.reader().patching) {
            return loader.load_script(&outline).map(|()| true);
        }
        let item = archive.reader().input.item()?;
        let outcome = archive.attempt(true, |archive| {
            archive.within(item, |archive| {
                Loader { description, script, archive }.load_script(&outline)
            })
        })?;
        let Err(cause) = outcome else { return Ok(true) };
        let what = || format!("the script starts afresh, as {cause}");
        archive.reader().change(ChangeKind::Restarted, what)?;
        Ok(false)
    })
}

/// Whether the author says that saves at the `old` line may start this one.
fn replaces(line: &Line, old: Key) -> bool {
    line.instead_of.iter().any(|named| [old.digest, old.label].contains(named))
}

struct Loader<'l, 'a> {
    description: &'static Description,
    script: &'l mut dyn Resumable,
    archive: &'l mut Archive<'a>,
}

impl<'a> Loader<'_, 'a> {
    fn change(&mut self, kind: ChangeKind, what: impl FnOnce() -> String) -> Visited {
        self.archive.reader().change(kind, what)
    }

    /// Like [`Archive::attempt`].
    fn attempt(
        &mut self,
        lost_too: bool,
        load: impl FnOnce(&mut Loader<'_, 'a>) -> Visited,
    ) -> Result<Result<(), String>, SaveError> {
        let Self { description, script, archive } = self;
        archive.attempt(lost_too, |archive| {
            load(&mut Loader { description, script: &mut **script, archive })
        })
    }

    fn clear_sides(&mut self) {
        for number in 0..self.description.sides.len() {
            if let Some(side) = self.script.side(number) {
                side.clear();
            }
        }
    }

    /// The save has a bare task here. If it has been moved into a script of one line, loads it there.
    fn load_into_helper(&mut self) -> Visited {
        let Description { name, lines, sides, .. } = self.description;
        let reader = self.archive.reader();
        let is_helper = matches!(lines, [_, only] if only.variables.is_empty()) && sides.is_empty();
        if !is_helper || !reader.patching || reader.peek()? == Tag::End {
            return Err(reader.unexpected(&format!("the script `{name}`")));
        }
        self.script.enter(1, &mut Fields::default(), self.archive)?;
        self.archive.rebuilding(|archive| self.script.load_task(archive))?;
        self.change(ChangeKind::Moved, || "the saved task goes on inside this script".into())
    }

    fn load_script(&mut self, outline: &Outline<'a>) -> Visited {
        let Description { name, .. } = self.description;
        let old_name = outline.name;
        let reader = self.archive.reader();
        if !outline.is_of(self.description) {
            let cause = format!("the save has the script `{old_name}` where there is now `{name}`");
            let remedy = format!("if it was renamed, write `#[script(was = \"{old_name}\")]`");
            return Err(match outline.resembles(self.description) {
                true => reader.lost(cause, remedy),
                false => reader.misfit_with(|| cause, &remedy),
            });
        }
        let alignment = reader.open_outlined(self.description)?;
        if old_name != *name {
            self.change(ChangeKind::Moved, || {
                format!("the script `{old_name}` goes on under its new name")
            })?;
        }
        match self.archive.reader().own()? {
            ENDED => self.load_result()?,
            CANCELLED => self.script.set_cancelled(),
            state => {
                let waiting = self.read_waiting(state - AT_POINT)?;
                self.resume(&waiting, outline, &alignment)?;
            }
        }
        self.archive.reader().close()
    }

    /// A script that has ended must not run again unless its author allows it.
    fn load_result(&mut self) -> Visited {
        let Err(cause) = self.attempt(false, |this| this.script.load_result(this.archive))? else {
            return Ok(());
        };
        let remedy = "keep a type that can read the old result, or write `#[script(restart)]`";
        Err(self
            .archive
            .reader()
            .lost(format!("its result has another type: {cause}"), remedy.into()))
    }

    #[inline]
    fn read_running(&mut self) -> Result<Running<'a>, SaveError> {
        let reader = self.archive.reader();
        Ok(Running { variables: reader.fields()?, task: reader.group()? })
    }

    #[inline]
    fn read_waiting(&mut self, point: usize) -> Result<Waiting<'a>, SaveError> {
        let reader = self.archive.reader();
        let text = if reader.input.eat(Tag::UnitVariant) {
            reader.name()?
        } else {
            return Err(SaveError::Damaged);
        };
        let running = self.read_running()?;
        let mut sides = Vec::new();
        while self.archive.reader().input.peek()? != Tag::End {
            let number = self.archive.reader().own()?;
            let runs = matches!(self.archive.reader().input.peek()?, Tag::Key | Tag::Group);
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
        let Some(fallback) = fallback.filter(|_| self.archive.reader().patching) else {
            return self.resume_in_place(waiting, outline, alignment);
        };
        let Err(cause) =
            self.attempt(true, |this| this.resume_in_place(waiting, outline, alignment))?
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
        if lines[point].key.loops != old.loops && self.archive.reader().patching {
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
        let is_gone = |key: &&str| is_name(key) && text.contains(key) && !is_known(key);
        if let Some(old) = waiting.running.variables.names().find(is_gone) {
            remedy = format!(
                "if `{old}` was renamed, mark its `let` `#[save(was = {old:?})]`; otherwise {remedy}"
            );
        }
        self.archive.reader().lost(cause, remedy)
    }

    /// Puts the script at `point`, and accounts for the saved variables that it has no use for.
    fn enter(&mut self, point: usize, waiting: &Waiting<'a>) -> Visited {
        let line = &self.description.lines[point];
        self.archive.reader().at_line(line.line);
        let mut variables = waiting.running.variables.clone();
        self.script.enter(point, &mut variables, self.archive)?;
        for key in variables.left().filter(|key| !is_changed(key)) {
            if let Some((name, _)) = key.split_once('^')
                && line.variables.iter().any(|variable| variable.key == name)
            {
                let cause = format!(
                    "the save has more than one of {}, and the script now has fewer",
                    in_words(key)
                );
                let remedy = "mark the await where such saves go on `#[save(fallback)]`";
                return Err(self.archive.reader().lost(cause, remedy.into()));
            }
            self.change(ChangeKind::Dropped, || format!("{} is no longer needed", in_words(key)))?;
        }
        Ok(())
    }

    fn contents(&mut self, running: &Running<'a>) -> Result<Contents<'a>, SaveError> {
        Ok(Contents::of(running.task, self.archive.reader())?)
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
        let reported = self.archive.reader().changes.len();
        self.enter(point, waiting)?;
        let loaded = match self.doubt_state(line, &waiting.running, old)? {
            Some(cause) => Err(cause.into()),
            None => self.attempt(false, |Loader { script, archive, .. }| {
                archive.within(waiting.running.task, |archive| {
                    archive.rebuilding(|archive| script.load_task(archive))
                })
            })?,
        };
        let (was, is) = (waiting.text, line.text);
        if let Err(cause) = loaded {
            let held = self.contents(&waiting.running)?;
            if (held.owes_clean_up || held.has_reply) && !replaces(line, old) {
                let debt = if held.owes_clean_up { "a clean-up that is owed" } else { "a reply" };
                let cause = format!("`{is}.await` would start afresh and lose {debt}, as {cause}");
                let remedy =
                    format!("undo that edit, or allow this with `#[save(instead_of = {was:?})]`");
                return Err(self.archive.reader().lost(cause, remedy));
            }
            self.archive.reader().changes.truncate(reported);
            return self.restart_at(point, waiting, &cause);
        }
        if !line.changed.is_empty() {
            self.script.put_back(&mut waiting.running.variables.clone(), self.archive)?;
        }
        if line.key.digest != old.digest && self.archive.reader().patching {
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
            || !self.archive.reader().patching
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
