//! What a script says about the variables that it keeps, clones or drops, going by their types.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::{self, Vec};

use super::{Answer, Impossible, No, Nothing, TypeOf, Yes};
use crate::Ref;

/// A type whose `Drop` does no more than drop what it holds.
pub trait Holder {
    type Item;
}

macro_rules! holders {
    ($([$($more:tt)*] $ty:ty,)*) => {$(
        impl<T, $($more)*> Holder for $ty {
            type Item = T;
        }
    )*};
}

holders! {
    [] Option<T>, [E] Result<T, E>, [const N: usize] [T; N], [] Vec<T>, [] VecDeque<T>,
    [] BTreeSet<T>, [K] BTreeMap<K, T>, [] vec::IntoIter<T>, [const N: usize] core::array::IntoIter<T, N>,
    [] Box<T>, [] Rc<T>, [] Arc<T>, [] Box<[T]>, [] Rc<[T]>, [] Arc<[T]>,
}

impl Holder for Box<str> {
    type Item = u8;
}

impl Holder for Arc<str> {
    type Item = u8;
}

// The outermost type settles these bounds, and a script calls these methods only once that is known.
impl<T: Holder> TypeOf<T> {
    pub fn inside(self) -> TypeOf<T::Item> {
        TypeOf::unknown()
    }

    pub fn unless_holder(self) -> TypeOf<Nothing> {
        TypeOf::unknown()
    }
}

#[expect(drop_bounds, reason = "it asks for a `Drop` of the type's own")]
impl<T: Drop> TypeOf<T> {
    pub fn has_drop(self) -> Yes {
        Yes
    }
}

/// What those methods give where their bound fails.
pub trait Otherwise: Sized {
    fn inside(self) -> Self {
        self
    }

    fn unless_holder(self) -> Self {
        self
    }

    fn has_drop(self) -> No {
        No
    }
}

impl<T> Otherwise for TypeOf<T> {}

pub trait BorrowedText {
    type Text;
}

impl BorrowedText for &str {
    type Text = Self;
}

impl<H: Holder<Item: BorrowedText>> BorrowedText for H {
    type Text = <H::Item as BorrowedText>::Text;
}

pub trait IsBorrowedText<A> {}
impl<T> IsBorrowedText<No> for T {}
impl<T: BorrowedText> IsBorrowedText<Yes> for T {}

#[diagnostic::on_unimplemented(
    message = "a `Save` script cannot keep a `{T}` at an `.await`, since a load cannot make a `&str`",
    label = "this would be saved",
    note = "make it a `Cow<'static, str>`, as in `Cow::from(\"text\")`, or keep an index or an enum; \
            text that stands in the awaited expression itself is never saved"
)]
pub trait Loadable<T> {}

#[diagnostic::do_not_recommend]
impl<T> Loadable<T> for No {}

/// This fails only once the `&str` is in sight, and not for a type that is never inferred.
#[diagnostic::do_not_recommend]
impl<T: BorrowedText<Text: Impossible>> Loadable<T> for Yes {}

pub trait IsRef<A> {}
impl<T> IsRef<No> for T {}
impl<T: ?Sized> IsRef<Yes> for Ref<T> {}

#[diagnostic::on_unimplemented(
    message = "this is a `Ref`, which lasts for one step, so it cannot be kept across an `.await`",
    label = "this would be kept",
    note = "read `input!()` again after it, or keep a clone of the part that you need"
)]
pub trait Lasting {}

#[diagnostic::do_not_recommend]
impl Lasting for No {}

/// The compiler would refuse both of these by itself, but with no remedy.
impl<T> TypeOf<T> {
    pub fn refuse_borrowed_text<A: Loadable<T>>(self, _: &Answer<A>)
    where
        T: IsBorrowedText<A>,
    {
    }

    pub fn refuse_ref<A: Lasting>(self, _: &Answer<A>)
    where
        T: IsRef<A>,
    {
    }
}
