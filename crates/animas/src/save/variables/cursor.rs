//! The iterator of a `for` loop in a `Save` script.
//!
//! Most iterators cannot be serialised, so a cursor saves the variables that made it and how many
//! items it has given. After a load, the loop makes it again and skips those.
//!
//! The items of a hash table come back in another order. [`Replay`] deals with that.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::format;

use serde::{Deserialize, Serialize};

use super::replay::{ItemOrder, Replay, Rest};
use super::{VariableReader, VariableWriter, Variables};
use crate::save::encoding::{Tag, is_in_hash_order};
use crate::save::write::Sources;
use crate::save::{SaveError, Visited, Writer};

/// The most items still to come whose order is saved.
const MAX_ORDERED: usize = 1 << 20;

/// The names and the order of the serialised fields are part of format 1.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cursor<V, It, Q> {
    made_from: V,
    pub(super) taken: usize,
    #[serde(skip, default = "Source::unmade")]
    source: Source<It, Q>,
}

#[derive(Clone)]
enum Source<It, Q> {
    Unmade(Option<Box<Rest>>),
    Made(It, Q),
}

impl<It, Q> Source<It, Q> {
    fn unmade() -> Self {
        Self::Unmade(None)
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
        Q: Replay<It>,
    {
        if let Source::Unmade(Some(rest)) = &self.source {
            replay.follow(rest, &items, self.taken);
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
        Q: Replay<It>,
    {
        self.taken = self.taken.saturating_add(1);
        let Source::Made(items, replay) = &mut self.source else { return None };
        replay.picked().map_or_else(|| items.next(), VecDeque::pop_front)
    }
}

impl<V, It: Iterator + Clone, Q: Replay<It>> Cursor<V, It, Q> {
    /// What a load needs besides the count, where the `expression` makes the iterator from `sources`.
    fn rest(
        &self,
        writer: &Writer,
        sources: &Sources,
        expression: &str,
    ) -> Result<Option<Rest>, SaveError> {
        let (items, replay) = match &self.source {
            Source::Unmade(rest) => return Ok(rest.as_deref().cloned()),
            Source::Made(..) if Q::ORDER == ItemOrder::Counted => return Ok(None),
            Source::Made(items, replay) => (items, replay),
        };
        let tables = writer.tables_gone_through(sources, expression)?;
        let is_hashed = !tables.is_empty() || is_in_hash_order::<It>();
        if !is_hashed && Q::ORDER == ItemOrder::OfItsSources {
            return Ok(None);
        }
        let is_short = items.size_hint().1.is_some_and(|most| most <= MAX_ORDERED);
        let rest = if is_short { replay.rest(items, self.taken, is_hashed) } else { None };
        if rest.is_some() || !is_hashed {
            return Ok(rest);
        }
        let holder = tables.first().map_or("what the script was built with", |(holder, _)| holder);
        Err(SaveError::Unsupported(format!(
            "a `for` loop goes through a hash table in {holder}, whose order a load cannot repeat \
             unless the items can be saved, hold no entity's `Link`, and are known to be at most \
             {MAX_ORDERED}; use a `BTreeMap` or a `BTreeSet`, or first collect them into a `Vec` in a `let`"
        )))
    }
}

impl<V: Variables, It: Iterator + Clone, Q: Replay<It>> Variables for Cursor<V, It, Q> {
    fn record(&self, writer: &mut VariableWriter<'_>) -> Visited {
        let variable = writer.next();
        writer.writer.keyed(variable.key, |writer| {
            writer.grouped(|writer| {
                let sources = writer.sources(|writer| {
                    self.made_from.record(&mut VariableWriter::new(variable.parts, writer))
                })?;
                writer.write_number(self.taken);
                if writer.is_for_checksum() {
                    return Ok(());
                }
                let rest = self.rest(writer, &sources, variable.expression)?;
                writer.write_own(&rest.as_ref().map(|rest| &rest.digests))?;
                if let Some(kept) = rest.and_then(|rest| rest.kept) {
                    writer.write_bytes(&kept);
                }
                Ok(())
            })
        })
    }

    #[inline]
    fn read(reader: &mut VariableReader<'_, '_>) -> Result<Self, SaveError> {
        reader.read_group(|sources, is_saved| {
            let made_from = V::read(sources)?;
            // The loop is new, and the save is in its first turn.
            if !is_saved {
                return Ok(Self { made_from, taken: 1, source: Source::unmade() });
            }
            let loader = &mut *sources.loader;
            let taken = loader.own()?;
            let digests = loader.own::<Option<_>>()?;
            let has_items = loader.input.eat(Tag::Bytes);
            let kept = if has_items { Some(loader.input.bytes()?.to_vec()) } else { None };
            let rest = digests.map(|digests| Box::new(Rest { digests, kept }));
            Ok(Self { made_from, taken, source: Source::Unmade(rest) })
        })
    }
}
