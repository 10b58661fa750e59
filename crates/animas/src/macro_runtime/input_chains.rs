//! What a `Save` script keeps of a chain such as `input!().tuning().rest` in an awaited expression.
//!
//! It keeps the part of the input that the chain starts with, if that can be saved, and otherwise
//! the chain's value. The part's type is always known, so a bound can choose between methods here.

use core::marker::PhantomData;

use super::{Answer, IsBorrowedText, KeepableInSave, Loadable, TypeOf};
use crate::save::support::{InputValue, Plain};
use crate::{Data, SaveData};

/// Stands for the types of a chain's part and of its value.
pub struct ChainTypes<P, V: ?Sized>(PhantomData<(*const P, *const V)>);

impl<P, V: ?Sized> Clone for ChainTypes<P, V> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, V: ?Sized> Copy for ChainTypes<P, V> {}

impl<P, V: ?Sized> ChainTypes<P, V> {
    #[inline]
    pub const fn unknown() -> Self {
        Self(PhantomData)
    }

    pub fn are(self, _: Self) {}

    #[inline]
    pub fn of_part(self, part: &P) -> TypeOf<P> {
        TypeOf::of(part)
    }

    #[inline]
    pub fn place(self, place: &V) -> &V {
        place
    }

    #[inline]
    pub fn value(self, value: V) -> V
    where
        V: Sized,
    {
        value
    }
}

pub struct KeepPart<P>(TypeOf<P>);
pub struct KeepValue;

/// The first choice. A `&str` would pass for a type that can be saved, and then fail on its lifetime.
impl<T: ?Sized> TypeOf<&T> {
    #[inline]
    pub fn part_or_value(self) -> KeepValue {
        KeepValue
    }
}

/// The second choice.
pub trait PartIsSaved<P>: Sized {
    #[inline]
    fn part_or_value(self) -> KeepPart<P> {
        KeepPart(TypeOf::unknown())
    }
}

impl<P: Data + SaveData> PartIsSaved<P> for TypeOf<P> {}

/// The last choice.
pub trait PartIsNotSaved: Sized {
    #[inline]
    fn part_or_value(self) -> KeepValue {
        KeepValue
    }
}

impl<P> PartIsNotSaved for &TypeOf<P> {}

impl<P> KeepPart<P> {
    #[inline]
    pub fn keeps_the_part(&self) -> bool {
        true
    }

    #[inline]
    pub fn part(self, part: P) -> Plain<P> {
        Plain::new(part)
    }

    pub fn value<V: ?Sized, A>(self, _: &V, _: &Answer<A>) -> Plain<P> {
        unreachable!("the part is kept")
    }
}

impl KeepValue {
    #[inline]
    pub fn keeps_the_part(&self) -> bool {
        false
    }

    pub fn part<P, V>(self, _: P) -> InputValue<V> {
        unreachable!("the value is kept")
    }

    #[inline]
    pub fn value<V, Verdict, A>(self, value: &V, _: &Answer<A>) -> InputValue<V::Same>
    where
        V: Clone + KeepableInSave<Verdict> + IsBorrowedText<A>,
        A: Loadable<V>,
    {
        InputValue(value.clone().same())
    }
}

/// What there is of a chain's value where its part is kept.
pub struct NoValue;

impl<P> Plain<P> {
    #[inline]
    pub fn open<V: ?Sized>(self, _: ChainTypes<P, V>) -> Result<P, NoValue> {
        Ok(self.into_inner())
    }
}

impl NoValue {
    pub fn get<P, V: ?Sized>(&self, _: ChainTypes<P, V>) -> &V {
        unreachable!("the part is kept")
    }

    pub fn into_value<P, V>(self, _: ChainTypes<P, V>) -> V {
        unreachable!("the part is kept")
    }
}

impl<V> InputValue<V> {
    #[inline]
    pub fn open<P>(self, _: ChainTypes<P, V>) -> Result<P, Self> {
        Err(self)
    }

    #[inline]
    pub fn get<P>(&self, _: ChainTypes<P, V>) -> &V {
        &self.0
    }

    #[inline]
    pub fn into_value<P>(self, _: ChainTypes<P, V>) -> V {
        self.0
    }
}
