//! `?` and the order of evaluation inside a script.

use core::ops::ControlFlow::{self, Break, Continue};

use super::{Answer, No, Stop, TypeOf, Yes, YesOrNo};

/// A script's result that `?` can give.
#[diagnostic::on_unimplemented(
    message = "`?` cannot end this script, whose result is `{Self}`",
    note = "make the script's `Result` an `Option` or a `Result` that can hold what `?` passes on"
)]
pub trait Try: Sized {
    /// This type, with `T` in place of what `?` unwraps.
    type With<T>;
    fn passing<T>(value: T) -> Self::With<T>;
    fn caught<T>(outcome: Self::With<T>) -> Result<T, Self>;
}

impl<V> Try for Option<V> {
    type With<T> = Option<T>;

    #[inline]
    fn passing<T>(value: T) -> Option<T> {
        Some(value)
    }

    #[inline]
    fn caught<T>(outcome: Option<T>) -> Result<T, Self> {
        outcome.ok_or(None)
    }
}

impl<V, E> Try for Result<V, E> {
    type With<T> = Result<T, E>;

    #[inline]
    fn passing<T>(value: T) -> Result<T, E> {
        Ok(value)
    }

    #[inline]
    fn caught<T>(outcome: Result<T, E>) -> Result<T, Self> {
        outcome.map_err(Err)
    }
}

impl<B, C> Try for ControlFlow<B, C> {
    type With<T> = ControlFlow<B, T>;

    #[inline]
    fn passing<T>(value: T) -> ControlFlow<B, T> {
        Continue(value)
    }

    #[inline]
    fn caught<T>(outcome: ControlFlow<B, T>) -> Result<T, Self> {
        match outcome {
            Continue(value) => Ok(value),
            Break(value) => Err(Break(value)),
        }
    }
}

/// Runs a script's code in a closure that Rust's own `?` can leave.
#[inline(always)]
pub fn catching<R: Try, P>(code: impl FnOnce() -> R::With<Stop<P, R>>) -> Stop<P, R> {
    R::caught(code()).unwrap_or_else(Stop::Return)
}

/// A value that Rust reads before an `.await`, and uses after it. A save of format 1 has none, and
/// the value is then read late, as it was when that was written.
#[derive(Clone)]
pub struct Early<T>(pub Option<T>);

impl<T> Default for Early<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone> Early<T> {
    #[inline]
    pub fn copy_of(value: &T) -> Self {
        Self(Some(value.clone()))
    }

    #[inline]
    pub fn or_copy_of(self, value: &T) -> T {
        self.0.unwrap_or_else(|| value.clone())
    }
}

/// A variable that is a method's receiver, while the method's arguments use it. If it is `Copy` it may
/// have been read already, so a change to it now must not compile.
pub struct Receiver<'a, T, NotCopy>(pub &'a mut T, pub TypeOf<NotCopy>);

impl<'a, T> Receiver<'a, T, Yes> {
    #[inline]
    pub fn borrowed(self) -> &'a mut T {
        self.0
    }
}

impl<'a, T> Receiver<'a, T, No> {
    #[inline]
    pub fn borrowed(self) -> &'a T {
        self.0
    }
}

pub trait Number {}

macro_rules! numbers {
    ($($ty:ty)*) => { $(impl Number for $ty {})* };
}

numbers!(bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

pub trait AreNumbers<A> {}
impl<L, R> AreNumbers<No> for (L, R) {}
impl<L: Number, R: Number> AreNumbers<Yes> for (L, R) {}

#[diagnostic::on_unimplemented(
    message = "a script cannot keep Rust's order in this assignment, whose left side comes first",
    label = "its sides are not plain numbers",
    note = "await into a `let` first"
)]
pub trait RightFirst {}

#[diagnostic::do_not_recommend]
impl RightFirst for Yes {}

/// A `left += right` or one of its kin. `Numbers` says whether both are plain numbers, in which case
/// Rust evaluates the right side first.
pub struct Compound<L, R, Numbers>(TypeOf<(L, R, Numbers)>);

impl<L, R, Numbers: YesOrNo> Compound<L, R, Numbers> {
    #[inline]
    pub fn unknown() -> Self {
        Self(TypeOf::unknown())
    }

    #[inline]
    pub fn is_left_first(&self) -> bool {
        !Numbers::IS_YES
    }

    /// What is kept of an index on the left. For numbers there is none, so its type does not matter.
    #[inline]
    pub fn keep_index<T>(&self, index: Option<T>) -> Early<Numbers::Either<(), T>> {
        Early(index.map(|index| Numbers::either((), index)))
    }

    #[inline]
    pub fn kept_index<T>(&self, kept: Early<Numbers::Either<(), T>>) -> Early<T> {
        Early(kept.0.and_then(Numbers::if_no))
    }

    pub fn is_of(&self, _: &L, _: &R) {}

    pub fn are_numbers<A>(&self) -> TypeOf<A>
    where
        (L, R): AreNumbers<A>,
    {
        TypeOf::unknown()
    }

    pub fn decide(&self, _: &Answer<Numbers>)
    where
        (L, R): AreNumbers<Numbers>,
    {
    }

    pub fn decide_or_refuse(&self, _: &Answer<Numbers>)
    where
        (L, R): AreNumbers<Numbers>,
        Numbers: RightFirst,
    {
    }
}

/// The type of a name that a script's code must not read, since the value is not at hand there.
pub enum NotKeptByTheScript {}

pub fn end_with<T>(_: T) {}
