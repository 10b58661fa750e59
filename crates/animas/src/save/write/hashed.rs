//! Refusing a list of parts that may have been built in the order of a hash table.
//!
//! A load builds such a list again from the saved table, which then has another order, and gives each
//! part the state that was saved in its place. Parts hold code, so nothing says which is which.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::Writer;
use crate::save::encoding::{Bytes, Damaged, Table, Tag};
use crate::save::variables::key;
use crate::save::{AnyPart, Save, SaveError, Visited};

/// What may follow a table in the source without showing its order.
const LOOKUPS: [&str; 6] = ["[", ".get(", ".contains(", ".contains_key(", ".len(", ".is_empty("];

/// A list whose parts are not all in the same state.
pub(super) struct List {
    length: usize,
    /// Whether the script or closure that built it has been looked at.
    is_checked: bool,
}

/// The saved values that a load builds something from.
pub(crate) struct Sources {
    bytes: Range<usize>,
    /// The numbers of the hash tables among them.
    tables: Range<usize>,
}

impl Writer {
    /// Records what `write` does, which is to write the values that something is built from.
    #[inline]
    pub(crate) fn sources(
        &mut self,
        write: impl FnOnce(&mut Self) -> Visited,
    ) -> Result<Sources, SaveError> {
        let (start, first_table) = (self.output.items.len(), self.output.tables.len());
        write(self)?;
        let bytes = start..self.output.items.len();
        Ok(Sources { bytes, tables: first_table..self.output.tables.len() })
    }

    /// Records what `write` does, which is to record a part that a load builds from `sources`. Those
    /// are variables if there is an `expression`, and otherwise a closure's argument.
    #[inline]
    pub(crate) fn built_from(
        &mut self,
        sources: &Sources,
        expression: Option<&str>,
        write: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        let first = self.lists.len();
        write(self)?;
        if self.lists.len() == first {
            Ok(())
        } else {
            self.check_lists(first, sources, expression)
        }
    }

    /// Records parts that are known only by their places.
    pub(crate) fn record_list<S: Save>(&mut self, parts: &[S]) -> Visited {
        let differ =
            self.differing_members(&Vec::from_iter(parts.iter().map(|part| part as &dyn AnyPart)))?;
        if differ && !self.output.tables.is_empty() {
            self.lists.push(List { length: parts.len(), is_checked: false });
        }
        Ok(())
    }

    /// A list that the expression itself builds may come from any table that it goes through. One that
    /// a closure or another script builds is taken to come from a table of its own length.
    #[cold]
    fn check_lists(
        &mut self,
        first: usize,
        sources: &Sources,
        expression: Option<&str>,
    ) -> Visited {
        let tables = match expression {
            Some(expression) => self.tables_gone_through(sources, expression)?,
            None => {
                let tables = self.output.tables[sources.tables.clone()].iter();
                tables.map(|table| ("the seed of a part".into(), table)).collect()
            }
        };
        for (holder, table) in tables {
            let may_follow = |list: &List| {
                (expression.is_some() && !list.is_checked) || table.length == Some(list.length)
            };
            if self.lists[first..].iter().any(may_follow) {
                return Err(SaveError::Unsupported(format!(
                    "{holder} holds a hash table, and a list of tasks may follow its order, which a \
                     load cannot repeat; use a `BTreeMap` or a `BTreeSet`, or first collect what you \
                     need into a `Vec` in a `let`"
                )));
            }
        }
        for list in &mut self.lists[first..] {
            list.is_checked = true;
        }
        Ok(())
    }

    /// Each hash table whose order `expression` may depend on, after the variable that holds it.
    pub(crate) fn tables_gone_through(
        &self,
        variables: &Sources,
        expression: &str,
    ) -> Result<Vec<(String, &Table)>, Damaged> {
        let tables = &self.output.tables[variables.tables.clone()];
        let mut found = Vec::new();
        let mut input = Bytes(&self.output.items[variables.bytes.clone()]);
        while !tables.is_empty() && input.eat(Tag::Key) {
            let (key, value) = (*input.entry(&self.output.names)?, input.item()?);
            for after in key::uses(key, expression) {
                let (field, after) = self.follow_fields(value, after)?;
                let bytes = self.output.place_of(field);
                let is_lookup = LOOKUPS.iter().any(|lookup| after.starts_with(lookup));
                let shows = |table: &&Table| {
                    table.is_inside(&bytes) && !(is_lookup && table.bytes == bytes)
                };
                found.extend(tables.iter().filter(shows).map(|table| (key::in_words(key), table)));
            }
        }
        Ok(found)
    }

    /// Goes down into `value` for each `.field` that `source` starts with, and gives the rest of that.
    fn follow_fields<'v, 's>(
        &self,
        mut value: Bytes<'v>,
        mut source: &'s str,
    ) -> Result<(Bytes<'v>, &'s str), Damaged> {
        let mut fields = value;
        while fields.eat(Tag::Struct)
            && let Some(path) = source.strip_prefix('.')
        {
            let (name, after) = path.split_at(path.find(key::ends_name).unwrap_or(path.len()));
            let is_method = after.starts_with(['(', ':']);
            let Some(field) = self.field(fields, name)?.filter(|_| !is_method) else { break };
            (value, fields, source) = (field, field, after);
        }
        Ok((value, source))
    }

    fn field<'v>(&self, mut fields: Bytes<'v>, name: &str) -> Result<Option<Bytes<'v>>, Damaged> {
        while fields.eat(Tag::Key) {
            let (key, value) = (*fields.entry(&self.output.names)?, fields.item()?);
            if key == name {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }
}
