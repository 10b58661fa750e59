//! Items that are saved under names.

use smallvec::SmallVec;

use super::Loader;
use crate::save::encoding::{Bytes, Damaged, Tag};

/// The named items of a struct or a script, which are asked for in any order.
#[derive(Default)]
pub struct Fields<'a>(SmallVec<[Field<'a>; 4]>);

#[derive(Clone, Copy)]
struct Field<'a> {
    name: &'a str,
    item: Bytes<'a>,
    taken: bool,
}

impl Clone for Fields<'_> {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl<'a> Fields<'a> {
    /// The item called `name`.
    #[inline]
    pub(crate) fn take(&mut self, name: &str) -> Option<Bytes<'a>> {
        let field = self.0.iter_mut().find(|field| field.name == name && !field.taken)?;
        field.taken = true;
        Some(field.item)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().map(|field| field.name)
    }

    /// The item called `name`, whether or not something has taken it.
    pub(crate) fn get(&self, name: &str) -> Option<Bytes<'a>> {
        self.0.iter().find(|field| field.name == name).map(|field| field.item)
    }

    #[inline]
    pub(crate) fn push(&mut self, name: &'a str, item: Bytes<'a>) {
        self.0.push(Field { name, item, taken: false });
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|field| keep(field.name));
    }

    pub(crate) fn left_items(&self) -> impl Iterator<Item = (&'a str, Bytes<'a>)> {
        self.0.iter().filter(|field| !field.taken).map(|field| (field.name, field.item))
    }

    /// The names of those that nothing has asked for.
    pub(crate) fn left(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(|field| !field.taken).map(|field| field.name)
    }
}

impl<'a> Loader<'a> {
    /// Takes all the `Key`s that come next.
    #[inline]
    pub(crate) fn fields(&mut self) -> Result<Fields<'a>, Damaged> {
        let mut fields = Fields::default();
        while self.input.eat(Tag::Key) {
            fields.push(self.name()?, self.input.item()?);
        }
        Ok(fields)
    }

    /// All that follows the next `Key`, if that comes next and is called `name`.
    #[inline]
    pub(crate) fn after_key(&self, name: &str) -> Option<Bytes<'a>> {
        let mut ahead = self.input;
        (ahead.eat(Tag::Key) && *ahead.entry(&self.names).ok()? == name).then_some(ahead)
    }
}
