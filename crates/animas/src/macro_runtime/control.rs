//! `?` and the order of evaluation inside a script.

use core::ops::ControlFlow::{self, Break, Continue};

use super::{No, Stop, TypeOf, Yes};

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

/// A variable that is a method's receiver, while the method's arguments use it.
pub struct Lend<'a, T>(pub &'a mut T);

/// A `Copy` receiver may have been read already, so a change to it now must not compile.
impl<'a, T: Copy> Lend<'a, T> {
    #[inline]
    pub fn unchanged_if_copy(self) -> &'a T {
        self.0
    }
}

pub trait LendMutably<'a, T> {
    fn unchanged_if_copy(self) -> &'a mut T;
}

impl<'a, T> LendMutably<'a, T> for Lend<'a, T> {
    #[inline]
    fn unchanged_if_copy(self) -> &'a mut T {
        self.0
    }
}

/// The order in which `left += right` is evaluated. `Numbers` says whether both are plain numbers.
pub struct Order<L, R, Numbers>(TypeOf<(L, R, Numbers)>);

#[diagnostic::on_unimplemented(
    message = "a script cannot keep Rust's order in this assignment, whose left side comes first",
    note = "await into a `let` first"
)]
pub trait RightFirst {}

impl RightFirst for Yes {}

pub trait Answer {
    const IS_YES: bool;
}

impl Answer for Yes {
    const IS_YES: bool = true;
}

impl Answer for No {
    const IS_YES: bool = false;
}

impl<L, R, Numbers> Order<L, R, Numbers> {
    #[inline]
    pub fn unknown() -> Self {
        Self(TypeOf::unknown())
    }

    #[inline]
    pub fn is_left_first(&self) -> bool
    where
        Numbers: Answer,
    {
        !Numbers::IS_YES
    }

    pub fn is_of(&self, _: &L, _: &R) {}

    pub fn needs_numbers(&self)
    where
        Numbers: RightFirst,
    {
    }

    pub fn operands(&self) -> TypeOf<(L, R)> {
        TypeOf::unknown()
    }

    pub fn decide(&self, _: Numbers) {}
}

/// The type of a name that a script's code must not read, since the value is not at hand there.
pub enum NotKeptByTheScript {}

pub fn end_with<T>(_: T) {}
