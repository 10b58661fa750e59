//! The iterator of a `for` loop in a `Save` script.
//!
//! Most iterators cannot be serialised, so a cursor saves the variables that made it and how many
//! items it has given. After a load, the loop makes it again and skips those.
//!
//! The items of a `HashMap` come back in another order. So where that may be their source, a save
//! also holds a digest of each item still to come, and the loop picks those out.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::format;
use alloc::vec::Vec;
use core::any::type_name;

use serde::{Deserialize, Serialize};

use super::{VariableReader, VariableWriter, Variables};
use crate::save::read::Loader;
use crate::save::write::digest_of;
use crate::save::{SaveError, Visited};

/// The most items still to come whose order is saved.
const MAX_ORDERED: usize = 1 << 20;

/// The names and the order of the serialised fields are part of format 1.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cursor<V, It, Q> {
    made_from: V,
    taken: usize,
    #[serde(skip, default = "Source::unmade")]
    source: Source<It, Q>,
}

#[derive(Clone)]
enum Source<It, Q> {
    Unmade(Option<Box<Digests>>),
    Made(It, Q),
}

impl<It, Q> Source<It, Q> {
    fn unmade() -> Self {
        Self::Unmade(None)
    }
}

/// The digest of each item that is still to come.
type Digests = Vec<u64>;

/// How a cursor can follow a saved order, which depends on whether its items can be serialised.
pub trait Replay<T> {
    /// The digests of what is left of `items`, or `None` if they have none.
    fn order(&self, items: impl Iterator<Item = T>) -> Option<Result<Digests, SaveError>>;
    /// Picks the items of `order` out of `all`, if every one is there.
    fn follow(&mut self, order: &[u64], all: impl Iterator<Item = T>);
    /// The items that were picked, if any were.
    fn picked(&mut self) -> Option<&mut VecDeque<T>>;
}

#[derive(Clone)]
pub struct NoReplay;

impl<T> Replay<T> for NoReplay {
    fn order(&self, _: impl Iterator<Item = T>) -> Option<Result<Digests, SaveError>> {
        None
    }

    fn follow(&mut self, _: &[u64], _: impl Iterator<Item = T>) {}

    #[inline]
    fn picked(&mut self) -> Option<&mut VecDeque<T>> {
        None
    }
}

#[derive(Clone)]
#[expect(clippy::box_collection, reason = "it is nearly always `None`, and should be small")]
pub struct ByDigest<T>(Option<Box<VecDeque<T>>>);

impl<T> Default for ByDigest<T> {
    #[inline]
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Serialize> Replay<T> for ByDigest<T> {
    fn order(&self, items: impl Iterator<Item = T>) -> Option<Result<Digests, SaveError>> {
        Some(match &self.0 {
            Some(picked) => picked.iter().map(digest_of).collect(),
            None => items.map(|item| digest_of(&item)).collect(),
        })
    }

    fn follow(&mut self, order: &[u64], all: impl Iterator<Item = T>) {
        let mut by_digest: BTreeMap<u64, Vec<T>> = BTreeMap::new();
        for item in all {
            let Ok(digest) = digest_of(&item) else { return };
            by_digest.entry(digest).or_default().push(item);
        }
        let picked = order.iter().map(|digest| by_digest.get_mut(digest)?.pop());
        self.0 = picked.collect::<Option<_>>().map(Box::new);
    }

    #[inline]
    fn picked(&mut self) -> Option<&mut VecDeque<T>> {
        self.0.as_deref_mut()
    }
}

impl<V: Clone, It, Q> Cursor<V, It, Q> {
    #[inline]
    pub fn new(made_from: V) -> Self {
        Self { made_from, taken: 0, source: Source::unmade() }
    }

    #[inline]
    pub fn is_made(&self) -> bool {
        matches!(self.source, Source::Made(..))
    }

    #[inline]
    pub fn made_from(&self) -> V {
        self.made_from.clone()
    }

    /// Takes the iterator, and tells whether this is the start of the loop rather than a load.
    #[inline]
    pub fn make(&mut self, mut items: It, mut replay: Q) -> bool
    where
        It: Iterator + Clone,
        Q: Replay<It::Item>,
    {
        // If the loop has become longer or shorter, it has been edited, and goes on by count.
        if let Source::Unmade(Some(order)) = &self.source
            && let length = self.taken.saturating_add(order.len())
            && items.size_hint().1.is_some()
            && items.clone().count() == length
        {
            replay.follow(order, items.clone());
        }
        if let Some(last) = self.taken.checked_sub(1) {
            items.nth(last);
        }
        self.source = Source::Made(items, replay);
        self.taken == 0
    }

    #[inline]
    pub fn size_hint(&self) -> (usize, Option<usize>)
    where
        It: Iterator,
    {
        match &self.source {
            Source::Made(items, _) => items.size_hint(),
            Source::Unmade(_) => (0, None),
        }
    }

    #[inline]
    pub fn advance(&mut self) -> Option<It::Item>
    where
        It: Iterator,
        Q: Replay<It::Item>,
    {
        self.taken = self.taken.saturating_add(1);
        let Source::Made(items, replay) = &mut self.source else { return None };
        replay.picked().map_or_else(|| items.next(), VecDeque::pop_front)
    }
}

impl<V, It: Iterator + Clone, Q: Replay<It::Item>> Cursor<V, It, Q> {
    /// The order of the items to come, if it may be one that a load would not repeat.
    fn order(&self) -> Result<Option<Digests>, SaveError> {
        let (items, replay) = match &self.source {
            Source::Unmade(order) => return Ok(order.as_deref().cloned()),
            Source::Made(items, replay) => (items, replay),
        };
        let is_hashed = type_name::<It>().contains("hash") || type_name::<V>().contains("hash");
        if !is_hashed && !type_name::<It>().contains("::vec") {
            return Ok(None);
        }
        let is_short = items.size_hint().1.is_some_and(|most| most <= MAX_ORDERED);
        match is_short.then(|| replay.order(items.clone())).flatten() {
            None if is_hashed => Err(SaveError::Unsupported(format!(
                "a `for` loop goes through a hash table, whose order a load cannot repeat unless the \
                 items are `Serialize` and at most {MAX_ORDERED}; use a `BTreeMap` or a `BTreeSet`"
            ))),
            order => order.transpose(),
        }
    }
}

impl<V: Variables, It: Iterator + Clone, Q: Replay<It::Item>> Variables for Cursor<V, It, Q> {
    fn record(&self, writer: &mut VariableWriter<'_>) -> Visited {
        let variable = writer.next();
        writer.writer.keyed(variable.key, |writer| {
            writer.grouped(|writer| {
                self.made_from.record(&mut VariableWriter::new(variable.parts, writer))?;
                writer.write_number(self.taken);
                if writer.is_for_checksum() { Ok(()) } else { writer.write(&self.order()?) }
            })
        })
    }

    fn read(reader: &mut VariableReader<'_, '_>) -> Result<Self, SaveError> {
        let (variable, item) = reader.next();
        let Some(item) = item else { return Err(reader.lost(variable, None)) };
        let items = reader.loader.within(item, Loader::group)?;
        reader.loader.within(items, |loader| {
            let mut sources = loader.fields()?;
            let made_from =
                V::read(&mut VariableReader::new(variable.parts, &mut sources, loader))?;
            let taken = loader.own()?;
            let order: Option<Digests> = loader.own()?;
            Ok(Self { made_from, taken, source: Source::Unmade(order.map(Box::new)) })
        })
    }
}
