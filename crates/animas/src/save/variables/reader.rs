//! Finding each of a script's variables in a save, and saying what to do where one is not there.

use alloc::format;
use alloc::string::String;
use core::slice::Iter;

use super::key::{in_words, is_named, is_plain_name};
use crate::kernel::description::Variable;
use crate::save::encoding::Bytes;
use crate::save::patch::SERDE_REMEDY;
use crate::save::read::{Decoded, Fields, Loader};
use crate::save::{ChangeKind, SaveData, SaveError};

/// Reads variables in the order of their descriptions.
pub struct VariableReader<'r, 'a> {
    described: Iter<'static, Variable>,
    saved: &'r mut Fields<'a>,
    pub(super) loader: &'r mut Loader<'a>,
}

impl<'r, 'a> VariableReader<'r, 'a> {
    pub(crate) fn new(
        described: &'static [Variable],
        saved: &'r mut Fields<'a>,
        loader: &'r mut Loader<'a>,
    ) -> Self {
        Self { described: described.iter(), saved, loader }
    }

    /// The next variable, and its saved item under its present name or an earlier one.
    #[inline]
    pub(super) fn next(&mut self) -> (&'static Variable, Option<Bytes<'a>>) {
        let variable = self.described.next().expect("each variable is described");
        let renamed = |saved: &mut Fields<'a>| variable.was.iter().find_map(|key| saved.take(key));
        (variable, self.saved.take(variable.key).or_else(|| renamed(self.saved)))
    }

    /// The next variable, and its value if it is in the save.
    pub(super) fn try_read<T: SaveData>(
        &mut self,
    ) -> Result<(&'static Variable, Option<Decoded<T>>), SaveError> {
        let (variable, item) = self.next();
        let decoded = item.map(|mut item| self.loader.value_in(&mut item)).transpose()?;
        Ok((variable, decoded))
    }

    pub(crate) fn read<T: SaveData>(&mut self) -> Result<T, SaveError> {
        match self.try_read()? {
            (_, Some(Decoded::Value(value))) => Ok(value),
            (variable, Some(Decoded::Mismatch(how))) => Err(self.lost(variable, Some(how))),
            (variable, None) => Err(self.lost(variable, None)),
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

    /// The saved name that a renamed variable may have had: the only one that nothing else asks for.
    fn spare_name(&self) -> Option<&'a str> {
        let is_wanted = |key: &&str| {
            self.described.clone().any(|other| other.key == *key || other.was.contains(key))
        };
        let mut spare = self.saved.left().filter(|key| is_plain_name(key) && !is_wanted(key));
        spare.next().filter(|_| spare.next().is_none())
    }

    /// The error for a variable that is not in the save, or is there with this `mismatch` of types.
    #[cold]
    pub(super) fn lost(&mut self, variable: &Variable, mismatch: Option<String>) -> SaveError {
        let name = in_words(variable.key);
        let (cause, remedy) = match (mismatch, is_named(variable.key)) {
            (None, true) => (
                format!("{name} is not in the save"),
                format!(
                    "if it was renamed, mark its `let` `#[save(was = {:?})]`; if it is new, or was not \
                     used after this await, give old saves a value with `#[save(default = ..)]`",
                    self.spare_name().unwrap_or("old_name")
                ),
            ),
            (Some(how), true) => (
                format!("{name} has another type: {how}"),
                format!(
                    "{SERDE_REMEDY}; otherwise give old saves a value with `#[save(default = ..)]`, or mark \
                     the await where they go on `#[save(fallback)]`"
                ),
            ),
            (_, false) => (
                format!("{name} is not in the save"),
                "mark the await where such saves go on `#[save(fallback)]`".into(),
            ),
        };
        self.loader.log.at_line(variable.line);
        self.loader.log.lost(cause, &remedy)
    }
}
