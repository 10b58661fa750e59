//! How a `for` loop gives the items that were still to come, when a load makes them in another order.
//!
//! A save holds a digest of each, and the loop picks those out. If the items may themselves depend on
//! the order, as those of `enumerate` or `take` do, it holds the items too.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;
use core::marker::PhantomData;

use serde::{Deserialize, Serialize};

use crate::save::encoding::{Bytes, Encoder, Output, Tag, read_alone, write_alone};
use crate::save::shape::hash_of;

/// What the type of an iterator says of the order of its items.
#[derive(Clone, Copy, PartialEq)]
pub enum ItemOrder {
    /// It is a range, so a count is enough.
    Counted,
    /// A count is enough unless a variable that it is made from holds a hash table.
    OfItsSources,
    Unknown,
}

/// The answer to whether an iterator has an order of its own.
pub trait InOrder<A> {
    const ORDER: ItemOrder = ItemOrder::Unknown;
}

/// The answer to whether a load can make a loop's items.
pub trait Loadable<A>: Sized {
    fn write(_items: Kept<Self>) -> Option<Vec<u8>> {
        None
    }

    fn read(_bytes: &[u8]) -> Option<Kept<Self>> {
        None
    }
}

/// The items that are still to come.
pub struct Kept<T> {
    is_hashed: bool,
    items: Vec<T>,
}

impl<T: Serialize + Deserialize<'static>> Kept<T> {
    pub(crate) fn write(self) -> Option<Vec<u8>> {
        write_alone(&(self.is_hashed, self.items)).ok()
    }

    pub(crate) fn read(bytes: &[u8]) -> Option<Self> {
        read_alone(bytes).map(|(is_hashed, items)| Self { is_hashed, items })
    }
}

/// What a save holds of the items that are still to come.
#[derive(Clone)]
pub struct Rest {
    pub(super) digests: Vec<u64>,
    /// A [`Kept`]. Format 2 has none.
    pub(super) kept: Option<Vec<u8>>,
}

/// How a cursor can follow a save, which depends on the types of its iterator and its items.
pub trait Replay<It: Iterator> {
    const ORDER: ItemOrder;

    /// What to save of a bounded loop that has given `taken` items, if anything will do.
    fn rest(&self, _items: &It, _taken: usize, _is_hashed: bool) -> Option<Rest> {
        None
    }

    /// Makes ready to give the `rest`, unless the loop has been edited and so goes on by count.
    fn follow(&mut self, _rest: &Rest, _all: &It, _taken: usize) {}

    /// The items that it made ready, if it did.
    #[inline]
    fn picked(&mut self) -> Option<&mut VecDeque<It::Item>> {
        None
    }
}

/// For items that cannot be serialised.
pub struct NoReplay<Ordered>(PhantomData<fn() -> Ordered>);

impl<Ordered> Default for NoReplay<Ordered> {
    #[inline]
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<Ordered> Clone for NoReplay<Ordered> {
    #[inline]
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<It: Iterator + InOrder<Ordered>, Ordered> Replay<It> for NoReplay<Ordered> {
    const ORDER: ItemOrder = It::ORDER;
}

pub struct ByDigest<T, Ordered, Loads> {
    #[expect(clippy::box_collection, reason = "it is nearly always `None`, and should be small")]
    picked: Option<Box<VecDeque<T>>>,
    answers: PhantomData<fn() -> (Ordered, Loads)>,
}

impl<T, Ordered, Loads> Default for ByDigest<T, Ordered, Loads> {
    #[inline]
    fn default() -> Self {
        Self { picked: None, answers: PhantomData }
    }
}

impl<T: Clone, Ordered, Loads> Clone for ByDigest<T, Ordered, Loads> {
    #[inline]
    fn clone(&self) -> Self {
        Self { picked: self.picked.clone(), answers: PhantomData }
    }
}

impl<T, It, Ordered, Loads> Replay<It> for ByDigest<T, Ordered, Loads>
where
    T: Clone + Serialize + Loadable<Loads>,
    It: Iterator<Item = T> + Clone + InOrder<Ordered>,
{
    const ORDER: ItemOrder = It::ORDER;

    fn rest(&self, items: &It, taken: usize, is_hashed: bool) -> Option<Rest> {
        // This spares compiling the rest for a range.
        if const { matches!(It::ORDER, ItemOrder::Counted) } {
            return None;
        }
        let items = match &self.picked {
            Some(picked) => Vec::from_iter(picked.iter().cloned()),
            None => items.clone().collect(),
        };
        let mut digester = Digester::new();
        let digests = items.iter().map(|item| digester.whole(item)).collect::<Option<_>>()?;
        let first = items.first().and_then(|first| digester.numbered(first));
        let is_numbered = first.is_some_and(|(number, _)| number == taken);
        let kept =
            if is_hashed || is_numbered { T::write(Kept { is_hashed, items }) } else { None };
        let is_enough = kept.is_some() || !(is_hashed && is_numbered);
        is_enough.then_some(Rest { digests, kept })
    }

    fn follow(&mut self, rest: &Rest, all: &It, taken: usize) {
        if const { matches!(It::ORDER, ItemOrder::Counted) } {
            return;
        }
        let mut digester = Digester::new();
        let length = taken.saturating_add(rest.digests.len());
        let is_as_long = all.size_hint().1.is_some() && all.clone().count() == length;
        let mut picked = None;
        if is_as_long {
            picked = pick(&rest.digests, all.clone(), |item| digester.whole(item));
        }
        if picked.is_none()
            && let Some(kept) = rest.kept.as_deref().and_then(T::read)
            && (kept.is_hashed || (is_as_long && is_renumbered(&kept.items, all.clone())))
        {
            picked = Some(kept.items.into());
        }
        self.picked = picked.map(Box::new);
    }

    #[inline]
    fn picked(&mut self) -> Option<&mut VecDeque<T>> {
        self.picked.as_deref_mut()
    }
}

/// Picks the items of the `wanted` digests out of `all`, if every one is there.
fn pick<T>(
    wanted: &[u64],
    all: impl Iterator<Item = T>,
    mut digest_of: impl FnMut(&T) -> Option<u64>,
) -> Option<VecDeque<T>> {
    let mut by_digest: BTreeMap<u64, Vec<T>> = BTreeMap::new();
    for item in all {
        by_digest.entry(digest_of(&item)?).or_default().push(item);
    }
    wanted.iter().map(|digest| by_digest.get_mut(digest)?.pop()).collect()
}

/// Whether each of the `saved` items is among `all`, under one number or another.
fn is_renumbered<T: Serialize>(saved: &[T], all: impl Iterator<Item = T>) -> bool {
    let mut digester = Digester::new();
    let mut unnumbered = |item: &T| digester.numbered(item).map(|(_, digest)| digest);
    let wanted: Option<Vec<u64>> = saved.iter().map(&mut unnumbered).collect();
    wanted.is_some_and(|wanted| pick(&wanted, all, unnumbered).is_some())
}

/// Hashes one item after another.
struct Digester(Output);

impl Digester {
    fn new() -> Self {
        Self(Output::new(true))
    }

    fn encode(&mut self, item: &impl Serialize) -> Option<Bytes<'_>> {
        self.0.items.clear();
        Encoder::encode_for_digest(&mut self.0, item).ok()?;
        Some(Bytes(&self.0.items))
    }

    fn whole(&mut self, item: &impl Serialize) -> Option<u64> {
        self.encode(item).map(|bytes| hash_of(bytes.0))
    }

    /// If `item` is a tuple that starts with a `usize`, that and the digest of the rest.
    fn numbered(&mut self, item: &impl Serialize) -> Option<(usize, u64)> {
        let mut bytes = self.encode(item)?;
        if !(bytes.eat(Tag::Tuple) && bytes.eat(Tag::U64)) {
            return None;
        }
        Some((bytes.number().ok()?, hash_of(bytes.0)))
    }
}
