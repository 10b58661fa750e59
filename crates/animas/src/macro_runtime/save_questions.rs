//! The questions about types that decide how a variable or a `for` loop is saved.

use core::ops::RangeInclusive;

use serde::Serialize;

use super::{Answer, No, TypeOf, Yes, YesOrNo};
use crate::Data;
use crate::save::support::{ByDigest, Inclusive, NoReplay};

/// Whether a save can hold the order of a loop's items.
pub trait CanReplay<A> {}
impl<T> CanReplay<No> for T {}
impl<T: Data + Serialize> CanReplay<Yes> for T {}

impl<T> TypeOf<T> {
    #[inline]
    pub fn replay<A: YesOrNo>(self, _: &Answer<A>) -> A::Either<ByDigest<T>, NoReplay>
    where
        T: CanReplay<A>,
    {
        A::either(ByDigest::default(), NoReplay)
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
