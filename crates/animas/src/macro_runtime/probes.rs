//! Questions about a variable's type, which a script asks in code that never runs.
//!
//! The compiler picks an inherent method where its bound holds, and [`Otherwise`]'s where not. It
//! also picks the former for a type that is not yet known, which can only be a number, so each row
//! of questions starts with one that is true of numbers.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::{self, Vec};
use core::marker::PhantomData;

use crate::kernel::declare::Phantom;

/// Pins the type of a variable or slot, for code that sees it only later.
pub struct TypeOf<T>(Phantom<T>);

impl<T> Clone for TypeOf<T> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for TypeOf<T> {}

impl<T> TypeOf<T> {
    #[inline]
    pub fn unknown() -> Self {
        Self(PhantomData)
    }

    #[inline]
    pub fn item_of(_: &impl Iterator<Item = T>) -> Self {
        Self::unknown()
    }

    #[inline]
    pub fn is(&self, _: &T) {}

    /// Called only from code that never runs.
    pub fn conjure(&self) -> T {
        unreachable!("only the type of this value is needed")
    }

    /// What is handed on of a variable that is no longer used. `T` says whether it is a guard.
    #[inline]
    pub fn park<V>(self, value: V) -> T::Parked<V>
    where
        T: Parking,
    {
        T::park(value)
    }
}

pub struct Yes;
pub struct No;
/// Stands for a type that the next questions do not concern.
pub struct Nothing(PhantomData<*const ()>);

impl Yes {
    #[deprecated = "a script drops a variable that is not used again at the next `.await`, or at a \
                    branch that holds one, and this one has a `Drop`; to hold it longer, end its \
                    scope with `drop(name)`; to end it sooner, put it in a block"]
    pub fn ends_early(self) {}

    #[deprecated = "the script clones this variable, so its `Drop` would run twice; only borrow it, \
                    as in `(&name).method()`, or share it through an `Arc`; an argument that is \
                    declared `mut` is not cloned"]
    pub fn is_cloned(self) {}

    pub fn then<T>(self, next: TypeOf<T>) -> TypeOf<T> {
        next
    }
}

impl No {
    pub fn ends_early(self) {}

    pub fn is_cloned(self) {}

    pub fn then<T>(self, _: TypeOf<T>) -> TypeOf<Nothing> {
        TypeOf::unknown()
    }
}

pub trait Parking {
    type Parked<V>;
    fn park<V>(value: V) -> Self::Parked<V>;
}

impl Parking for Yes {
    type Parked<V> = V;

    #[inline]
    fn park<V>(value: V) -> V {
        value
    }
}

impl Parking for No {
    type Parked<V> = ();

    #[inline]
    fn park<V>(_: V) {}
}

pub trait Number {}

macro_rules! numbers {
    ($($ty:ty)*) => { $(impl Number for $ty {})* };
}

numbers!(bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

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

pub trait BorrowedText {}

impl BorrowedText for &str {}

impl<H: Holder<Item: BorrowedText>> BorrowedText for H {}

#[diagnostic::on_unimplemented(
    message = "a `Save` script cannot keep a `{Self}` at an `.await`, since a load cannot make a `&str`",
    label = "this would be saved",
    note = "make it a `Cow<'static, str>`, as in `Cow::from(\"text\")`, or keep an index or an enum; \
            text that stands in the awaited expression itself is never saved"
)]
pub trait Loadable<Verdict> {}

macro_rules! questions {
    ($([$($bounds:tt)*] $question:ident: $yes:ty = $value:expr, else $no:ty = $otherwise:expr;)*) => {
        $(impl<T: $($bounds)*> TypeOf<T> {
            pub fn $question(self) -> $yes {
                $value
            }
        })*

        #[expect(clippy::wrong_self_convention, reason = "each must match its inherent namesake")]
        pub trait Otherwise: Sized {
            $(fn $question(self) -> $no {
                ($otherwise)(self)
            })*

            fn is_something(self) -> Yes {
                Yes
            }

            fn are_numbers(self) -> No {
                No
            }

            fn refuse_borrowed_text(self) {}

            #[cfg(feature = "serde")]
            #[inline]
            fn replay(self) -> super::NoReplay {
                super::NoReplay
            }
        }
    };
}

questions! {
    [Copy] unless_copy: TypeOf<Nothing> = TypeOf::unknown(), else Self = |same| same;
    [Number] unless_number: TypeOf<Nothing> = TypeOf::unknown(), else Self = |same| same;
    [Holder] unless_holder: TypeOf<Nothing> = TypeOf::unknown(), else Self = |same| same;
    [Holder] inside: TypeOf<T::Item> = TypeOf::unknown(), else Self = |same| same;
    [Send] is_send: Yes = Yes, else No = |_| No;
}

impl<T> Otherwise for TypeOf<T> {}

#[expect(drop_bounds, reason = "it asks for a `Drop` of the type's own")]
impl<T: Drop> TypeOf<T> {
    pub fn has_drop(self) -> Yes {
        Yes
    }
}

pub trait WithoutDrop: Sized {
    fn has_drop(self) -> No {
        No
    }
}

impl<T> WithoutDrop for TypeOf<T> {}

impl TypeOf<Nothing> {
    pub fn is_something(self) -> No {
        No
    }
}

impl<L: Number, R: Number> TypeOf<(L, R)> {
    pub fn are_numbers(self) -> Yes {
        Yes
    }
}

impl<T: BorrowedText> TypeOf<T> {
    pub fn refuse_borrowed_text<Verdict>(self)
    where
        T: Loadable<Verdict>,
    {
    }
}
