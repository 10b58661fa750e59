//! Finding each of a script's variables in a save, and saying what to do where one is not there.

use alloc::format;
use alloc::string::String;
use core::ptr;
use core::slice::Iter;

use super::key::{hidden_name, in_words, is_input, is_named, is_plain_name};
use crate::kernel::description::{Description, Line, Variable};
use crate::save::encoding::Bytes;
use crate::save::patch::{FALLBACK_REMEDY, SERDE_REMEDY};
use crate::save::read::{Decoded, Fields, Loader};
use crate::save::{ChangeKind, SaveData, SaveError};

/// What a reader [in order](VariableReader::in_order) fails with.
struct NotInOrder;

impl From<NotInOrder> for SaveError {
    #[inline]
    fn from(NotInOrder: NotInOrder) -> Self {
        Self::OtherProgram
    }
}

/// The variables of the line that a script is being put at.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'r, 'a> {
    pub script: &'static Description,
    pub line: &'static Line,
    pub saved: &'r Fields<'a>,
}

impl<'a> Scope<'_, 'a> {
    /// The saved item of a variable that a loop or a background task above the line is built from.
    fn find(&self, variable: &Variable) -> Option<Bytes<'a>> {
        if let Some((_, key)) = self.line.hidden.iter().find(|(id, _)| *id == variable.id) {
            return self.saved.get(key);
        }
        let name = hidden_name(variable.key).unwrap_or(variable.key);
        [name].iter().chain(variable.was).find_map(|key| self.saved.get(key))
    }
}

/// Reads variables in the order of their descriptions.
pub struct VariableReader<'r, 'a> {
    described: Iter<'static, Variable>,
    saved: Lookup<'r, 'a>,
    pub(super) loader: &'r mut Loader<'a>,
}

enum Lookup<'r, 'a> {
    /// They must come next in the loader's input, in the described order and under their present names.
    InOrder,
    ByName(ByName<'r, 'a>),
}

/// Saved variables that are looked up by name.
struct ByName<'r, 'a> {
    own: &'r mut Fields<'a>,
    /// Where else they may be, if they are not the line's own.
    scope: Scope<'r, 'a>,
}

impl<'a> ByName<'_, 'a> {
    /// The saved item of `variable`, under its present name or an earlier one.
    fn take(&mut self, variable: &Variable) -> Option<Bytes<'a>> {
        (self.own.take(variable.key))
            .or_else(|| variable.was.iter().find_map(|key| self.own.take(key)))
            .or_else(|| self.in_scope(variable))
    }

    /// The same without taking it, and with the key that it was saved under.
    fn peek(&self, variable: &'static Variable) -> Option<(&'static str, Bytes<'a>)> {
        let mut keys = [&variable.key].into_iter().chain(variable.was);
        let own = keys.clone().find_map(|key| Some((*key, self.own.get(key)?)));
        let in_scope = || {
            let key = keys.find(|key| self.scope.saved.get(key).is_some()).unwrap_or(&variable.key);
            Some((*key, self.in_scope(variable)?))
        };
        own.or_else(in_scope)
    }

    fn in_scope(&self, variable: &Variable) -> Option<Bytes<'a>> {
        let line = self.scope.line;
        let is_the_lines =
            line.variables.iter().chain(line.changed).any(|own| ptr::eq(own, variable));
        self.scope.find(variable).filter(|_| !is_the_lines)
    }
}

impl<'r, 'a> VariableReader<'r, 'a> {
    pub(crate) fn new(
        described: &'static [Variable],
        saved: &'r mut Fields<'a>,
        scope: Scope<'r, 'a>,
        loader: &'r mut Loader<'a>,
    ) -> Self {
        Self {
            described: described.iter(),
            saved: Lookup::ByName(ByName { own: saved, scope }),
            loader,
        }
    }

    /// A reader that follows no edit, and fails if the variables are not saved just as they are described.
    #[inline]
    pub(crate) fn in_order(described: &'static [Variable], loader: &'r mut Loader<'a>) -> Self {
        Self { described: described.iter(), saved: Lookup::InOrder, loader }
    }

    #[inline]
    fn next(&mut self) -> &'static Variable {
        self.described.next().expect("each variable is described")
    }

    /// Passes over the next variable, whose item has been [peeked](Self::peek) at and converted.
    /// That is an edit, so a reader in order leaves the item where it is, and fails on it.
    pub(super) fn skip(&mut self) {
        let variable = self.next();
        if let Lookup::ByName(saved) = &mut self.saved {
            saved.take(variable);
        }
    }

    /// A reader of the next variable's parts, which were saved in its place.
    pub(super) fn of_next_parts(&mut self) -> VariableReader<'_, 'a> {
        let parts = self.next().parts;
        match &mut self.saved {
            Lookup::ByName(saved) => {
                VariableReader::new(parts, saved.own, saved.scope, self.loader)
            }
            Lookup::InOrder => VariableReader::in_order(parts, self.loader),
        }
    }

    /// Has `read` read the next variable, which was saved as a group that starts with its parts.
    /// Its second argument is false if the variable is new, and there is no group.
    #[inline]
    pub(super) fn read_group<T>(
        &mut self,
        read: impl Fn(&mut VariableReader<'_, 'a>, bool) -> Result<T, SaveError>,
    ) -> Result<T, SaveError> {
        let variable = self.next();
        let Lookup::ByName(saved) = &mut self.saved else {
            self.loader.input = self.loader.after_key(variable.key).ok_or(NotInOrder)?;
            self.loader.open_group()?;
            let value = read(&mut VariableReader::in_order(variable.parts, self.loader), true)?;
            return self.loader.close().map(|()| value);
        };
        let scope = saved.scope;
        let Some(item) = saved.take(variable) else { return Err(self.missing(variable, None)) };
        let is_saved = !item.0.is_empty();
        let items = if is_saved { self.loader.within(item, Loader::group)? } else { item };
        self.loader.within(items, |loader| {
            let parts = &mut loader.fields()?;
            read(&mut VariableReader::new(variable.parts, parts, scope, loader), is_saved)
        })
    }

    pub(super) fn upcoming(&self) -> &'static Variable {
        self.described.clone().next().expect("each variable is described")
    }

    /// The key that the next variable was saved under, and its item.
    pub(super) fn peek(&self) -> Option<(&'static str, Bytes<'a>)> {
        let variable = self.upcoming();
        match &self.saved {
            Lookup::ByName(saved) => saved.peek(variable),
            Lookup::InOrder => {
                Some((variable.key, self.loader.after_key(variable.key)?.item().ok()?))
            }
        }
    }

    /// Keeps a loss for the report, though an earlier one is what the load stops at.
    #[inline]
    pub(super) fn note_loss<T>(&mut self, outcome: &Result<T, SaveError>) {
        if let Err(error) = outcome {
            self.loader.log.note(error);
        }
    }

    /// The next variable, and its value if it is in the save.
    pub(super) fn try_read<T: SaveData>(
        &mut self,
    ) -> Result<(&'static Variable, Option<Decoded<T>>), SaveError> {
        let variable = self.next();
        let Lookup::ByName(saved) = &mut self.saved else {
            return Ok((variable, Some(Decoded::Value(self.read_in_order(variable)?))));
        };
        let decoded = saved.take(variable).map(|mut item| self.loader.value_in(&mut item));
        Ok((variable, decoded.transpose()?))
    }

    #[inline]
    fn read_in_order<T: SaveData>(&mut self, variable: &Variable) -> Result<T, SaveError> {
        self.loader.input = self.loader.after_key(variable.key).ok_or(NotInOrder)?;
        Ok(self.loader.take_whole().ok_or(NotInOrder)?)
    }

    #[inline]
    pub(crate) fn read<T: SaveData>(&mut self) -> Result<T, SaveError> {
        if matches!(self.saved, Lookup::ByName(_)) {
            return self.read_by_name();
        }
        let variable = self.next();
        self.read_in_order(variable)
    }

    #[cold]
    fn read_by_name<T: SaveData>(&mut self) -> Result<T, SaveError> {
        match self.try_read()? {
            (_, Some(Decoded::Value(value))) => Ok(value),
            (variable, Some(Decoded::Mismatch(how))) => Err(self.of_another_type(variable, &how)),
            (variable, None) => {
                let old_name =
                    self.likely_old_name(|loader, item| loader.exactly::<T>(item).is_some());
                Err(self.missing(variable, old_name))
            }
        }
    }

    /// Gives `None` for a variable that is to get its default.
    pub(super) fn read_or_default<T: SaveData>(&mut self) -> Result<Option<T>, SaveError> {
        let (variable, decoded) = self.try_read()?;
        let filled = |why: &str| format!("{} gets its default: {why}", in_words(variable.key));
        let log = &mut self.loader.log;
        match decoded {
            Some(Decoded::Value(value)) => return Ok(Some(value)),
            Some(Decoded::Mismatch(how)) => log.change(ChangeKind::Filled, filled(&how))?,
            None => log.remark(ChangeKind::Filled, || filled("it is not in the save")),
        }
        Ok(None)
    }

    /// The saved name that a renamed variable is likely to have had: the only one of its type that
    /// the script no longer uses.
    #[cold]
    fn likely_old_name(&self, has_type: fn(&Loader<'a>, Bytes<'a>) -> bool) -> Option<&'a str> {
        let Lookup::ByName(saved) = &self.saved else { return None };
        let is_claimed = |key: &str| {
            saved.scope.script.layout.names.contains(&key)
                || self.described.clone().any(|other| other.was.contains(&key))
        };
        let is_spare = |(key, item): &(&str, Bytes<'a>)| {
            is_plain_name(key) && !is_claimed(key) && has_type(self.loader, *item)
        };
        let mut spare = saved.own.left_items().filter(is_spare);
        spare.next().filter(|_| spare.next().is_none()).map(|(key, _)| key)
    }

    fn lost(&mut self, variable: &Variable, cause: String, remedy: &str) -> SaveError {
        self.loader.log.lost_at(variable.line, cause, remedy)
    }

    #[cold]
    fn missing(&mut self, variable: &Variable, old_name: Option<&str>) -> SaveError {
        let default = "give old saves a value with `#[save(default = ..)]`";
        let remedy = match old_name {
            _ if !is_named(variable.key) => FALLBACK_REMEDY.into(),
            _ if is_input(variable.key) => {
                format!("read it into a `let` above this line, and {default}")
            }
            Some(old) => format!(
                "if it is `{old}` under a new name, mark its `let` `#[save(was = {old:?})]`; if it is \
                 new, or was not used after this await, {default}"
            ),
            None => format!(
                "if it is new, or was not used after this await, {default}; if it was renamed, mark \
                 its `let` `#[save(was = \"old_name\")]`"
            ),
        };
        self.lost(variable, format!("{} is not in the save", in_words(variable.key)), &remedy)
    }

    #[cold]
    fn of_another_type(&mut self, variable: &Variable, how: &str) -> SaveError {
        let remedy = match is_named(variable.key) && !is_input(variable.key) {
            true => format!(
                "convert the saved value with `#[save(from = |old: OldType| ..)]` on its `let`; or, {SERDE_REMEDY}"
            ),
            false => FALLBACK_REMEDY.into(),
        };
        self.lost(variable, format!("{} has another type: {how}", in_words(variable.key)), &remedy)
    }
}
