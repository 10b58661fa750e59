//! Questions about types, which a macro cannot see. No answer can stop a program from compiling.
//!
//! A question is a trait with two impls, as [`IsCopy`] is. `No` is always allowed, and `Yes` only
//! where a bound holds. So the compiler infers `No` as soon as it sees that the bound fails, and
//! otherwise leaves the answer open. A script closes it in one of two ways:
//!
//! - **At the end.** `&Open as &Answer<_>` makes it `Yes` if that is still allowed. The compiler checks
//!   casts last, even after a literal has defaulted to `i32`, so this answer is exact. It comes too
//!   late to choose a method, and too soon for what a closure captures.
//! - **So far.** [`TypeOf::diverge`] shows whether a type is known yet. An answer that is not is
//!   taken as "perhaps".
//!
//! Do not let a bound choose between an inherent method and a trait's, unless the outermost type is
//! known and settles it. The compiler picks the inherent one for a type that it has yet to infer, and
//! reports an error if the bound then fails.

use core::marker::PhantomData;

use super::{No, Yes};

/// Stands for the type of a variable or slot, in code that cannot see the value.
pub struct TypeOf<T>(PhantomData<fn(T) -> T>);

impl<T> Clone for TypeOf<T> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for TypeOf<T> {}

impl<T> TypeOf<T> {
    #[inline]
    pub const fn unknown() -> Self {
        Self(PhantomData)
    }

    #[inline]
    pub fn of(_: &T) -> Self {
        Self::unknown()
    }

    #[inline]
    pub fn is(&self, _: &T) {}

    /// A value for code that never runs.
    pub fn placeholder(&self) -> T {
        unreachable!("only the type of this value is needed")
    }
}

pub trait IsCopy<A> {}
impl<T> IsCopy<No> for T {}
impl<T: Copy> IsCopy<Yes> for T {}

pub trait IsSend<A> {}
impl<T> IsSend<No> for T {}
impl<T: Send> IsSend<Yes> for T {}

impl<T> TypeOf<T> {
    pub fn is_copy<A>(self) -> TypeOf<A>
    where
        T: IsCopy<A>,
    {
        TypeOf::unknown()
    }

    pub fn is_send<A>(self) -> TypeOf<A>
    where
        T: IsSend<A>,
    {
        TypeOf::unknown()
    }
}

/// Gives a name to the type `!`.
pub trait Function {
    type Output;
}

impl<R> Function for fn() -> R {
    type Output = R;
}

/// The compiler looks for no impl until it knows the outermost type.
pub trait Known {
    type Never;
}

impl<T> Known for T {
    type Never = <fn() -> ! as Function>::Output;
}

/// Stands for a type that is not known so far, or that the next questions do not concern.
pub struct Nothing(PhantomData<*const ()>);

/// A type, and the type of a block that calls [`TypeOf::diverge`] on it.
pub struct SoFar<T, Block>(TypeOf<(T, Block)>);

impl<T> TypeOf<T> {
    /// If `T` is known, the compiler sees that this never returns, and lets the block that calls it
    /// have any type. If not, that block is a `()`.
    pub fn diverge(self) -> T::Never
    where
        T: Known,
    {
        unreachable!("a question stands in code that never runs")
    }

    pub fn so_far<Block>(self, _: Block) -> SoFar<T, Block> {
        SoFar(TypeOf::unknown())
    }
}

impl<T> SoFar<T, Yes> {
    pub fn or_nothing(self) -> TypeOf<T> {
        TypeOf::unknown()
    }

    pub fn is_known(self) -> Yes {
        Yes
    }
}

#[expect(clippy::wrong_self_convention, reason = "each must match its inherent namesake")]
pub trait NotKnown: Sized {
    fn or_nothing(self) -> TypeOf<Nothing> {
        TypeOf::unknown()
    }

    fn is_known(self) -> No {
        No
    }
}

impl<T> NotKnown for SoFar<T, ()> {}
