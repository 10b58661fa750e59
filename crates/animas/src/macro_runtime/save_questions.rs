//! The questions about types that decide how a variable or a `for` loop is saved.

use alloc::vec::Vec;
use core::iter;
use core::ops::{Range, RangeFrom, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{Answer, No, TypeOf, Yes, YesOrNo};
use crate::Data;
use crate::save::support::Inclusive;
use crate::save::variables::replay::{ByDigest, InOrder, ItemOrder, Kept, Loadable, NoReplay};

/// Whether a save can hold the order of a loop's items.
pub trait CanReplay<A> {}
impl<T> CanReplay<No> for T {}
impl<T: Data + Serialize> CanReplay<Yes> for T {}

// `DeserializeOwned` would be answered `Yes` for a `&str`, and then fail on its lifetime.
impl<T> Loadable<No> for T {}
impl<T: Serialize + Deserialize<'static>> Loadable<Yes> for T {
    fn write(items: Kept<T>) -> Option<Vec<u8>> {
        items.write()
    }

    fn read(bytes: &[u8]) -> Option<Kept<T>> {
        Kept::read(bytes)
    }
}

impl<I> InOrder<No> for I {}

macro_rules! in_order {
    ($($order:expr => { $([$($generics:tt)*] $ty:ty,)* })*) => {$($(
        impl<$($generics)*> InOrder<Yes> for $ty {
            const ORDER: ItemOrder = $order;
        }
    )*)*};
}

in_order! {
    ItemOrder::Counted => { [T] Range<T>, [T] RangeInclusive<T>, [T] RangeFrom<T>, }
    I::ORDER => { [I: InOrder<Yes>] iter::Rev<I>, [I: InOrder<Yes>] iter::StepBy<I>, }
    ItemOrder::OfItsSources => {
        [T, const N: usize] core::array::IntoIter<T, N>,
        [T] core::slice::Iter<'_, T>,
        [] core::str::Chars<'_>,
        [T] iter::Repeat<T>,
        [T] iter::RepeatN<T>,
        [F] iter::RepeatWith<F>,
        [I: InOrder<Yes>] iter::Cloned<I>,
        [I: InOrder<Yes>] iter::Copied<I>,
        [I: InOrder<Yes>] iter::Cycle<I>,
        [I: InOrder<Yes>] iter::Enumerate<I>,
        [I: InOrder<Yes>] iter::Skip<I>,
        [I: InOrder<Yes>] iter::Take<I>,
        [I: InOrder<Yes>, F] iter::Filter<I, F>,
        [I: InOrder<Yes>, F] iter::FilterMap<I, F>,
        [I: InOrder<Yes>, F] iter::Map<I, F>,
        [I: InOrder<Yes>, F] iter::SkipWhile<I, F>,
        [I: InOrder<Yes>, F] iter::TakeWhile<I, F>,
        [I: InOrder<Yes>, J: InOrder<Yes>] iter::Chain<I, J>,
        [I: InOrder<Yes>, J: InOrder<Yes>] iter::Zip<I, J>,
    }
}

impl<It> TypeOf<It> {
    #[inline]
    pub fn replay<T, A: YesOrNo, Ordered, Loads>(
        self,
        _: &Answer<A>,
        _: &Answer<Ordered>,
        _: &Answer<Loads>,
    ) -> A::Either<ByDigest<T, Ordered, Loads>, NoReplay<Ordered>>
    where
        It: Iterator<Item = T> + InOrder<Ordered>,
        T: CanReplay<A> + Loadable<Loads>,
    {
        A::either(ByDigest::default(), NoReplay::default())
    }
}

/// Whether a range is an iterator. No other can be spent.
pub trait Steps<A> {
    #[inline]
    fn is_spent(&self) -> bool {
        false
    }

    fn spend(&mut self) {}
}

impl<T> Steps<No> for RangeInclusive<T> {}

impl<T: PartialOrd> Steps<Yes> for RangeInclusive<T>
where
    Self: Iterator,
{
    #[inline]
    fn is_spent(&self) -> bool {
        self.is_empty() && self.start() == self.end()
    }

    fn spend(&mut self) {
        self.next();
    }
}

impl<T> Inclusive<T> {
    #[inline]
    pub fn new<A>(range: RangeInclusive<T>, _: &Answer<A>) -> Self
    where
        RangeInclusive<T>: Steps<A>,
    {
        Self { spent: range.is_spent(), range }
    }

    #[inline]
    pub fn into_inner<A>(mut self, _: &Answer<A>) -> RangeInclusive<T>
    where
        RangeInclusive<T>: Steps<A>,
    {
        if self.spent {
            self.range.spend();
        }
        self.range
    }
}
