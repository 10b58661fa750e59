//! `?` and `for` inside a script.

use core::convert::Infallible;
use core::ops::ControlFlow::{self, Break, Continue};

/// The standard library's `Try`, which is not stable.
#[diagnostic::on_unimplemented(
    message = "`?` needs an `Option`, a `Result` or a `ControlFlow`, not a `{Self}`"
)]
pub trait Try {
    type Output;
    type Residual;
    fn branch(self) -> ControlFlow<Self::Residual, Self::Output>;
}

#[diagnostic::on_unimplemented(
    message = "`?` cannot end this script, whose result is `{Self}`",
    note = "make the script's `Result` an `Option` or a `Result` that can hold what `?` passes on"
)]
pub trait FromResidual<R> {
    fn from_residual(residual: R) -> Self;
}

impl<T> Try for Option<T> {
    type Output = T;
    type Residual = Option<Infallible>;

    #[inline]
    fn branch(self) -> ControlFlow<Self::Residual, T> {
        self.map_or(Break(None), Continue)
    }
}

impl<T> FromResidual<Option<Infallible>> for Option<T> {
    #[inline]
    fn from_residual(_: Option<Infallible>) -> Self {
        None
    }
}

impl<T, E> Try for Result<T, E> {
    type Output = T;
    type Residual = Result<Infallible, E>;

    #[inline]
    fn branch(self) -> ControlFlow<Self::Residual, T> {
        self.map_or_else(|error| Break(Err(error)), Continue)
    }
}

impl<T, E, F: From<E>> FromResidual<Result<Infallible, E>> for Result<T, F> {
    #[inline]
    fn from_residual(Err(error): Result<Infallible, E>) -> Self {
        Err(error.into())
    }
}

impl<B, C> Try for ControlFlow<B, C> {
    type Output = C;
    type Residual = ControlFlow<B, Infallible>;

    #[inline]
    fn branch(self) -> ControlFlow<Self::Residual, C> {
        self.map_break(Break)
    }
}

impl<B, C> FromResidual<ControlFlow<B, Infallible>> for ControlFlow<B, C> {
    #[inline]
    fn from_residual(Break(value): ControlFlow<B, Infallible>) -> Self {
        Break(value)
    }
}

/// The iterator of a `for` loop in a `Save` script.
///
/// Most iterators cannot be serialised, so this saves the variables that made it and how many items
/// it has given. After a load, the loop makes it again and skips those.
#[cfg(feature = "serde")]
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Cursor<V, It> {
    made_from: V,
    taken: usize,
    #[serde(skip, default = "Option::default")]
    iter: Option<It>,
}

#[cfg(feature = "serde")]
impl<V: Clone, It> Cursor<V, It> {
    #[inline]
    pub fn new(made_from: V) -> Self {
        Self { made_from, taken: 0, iter: None }
    }

    #[inline]
    pub fn is_made(&self) -> bool {
        self.iter.is_some()
    }

    #[inline]
    pub fn made_from(&self) -> V {
        self.made_from.clone()
    }

    /// Takes the iterator, and tells whether this is the start of the loop rather than a load.
    #[inline]
    pub fn make(&mut self, mut iter: It) -> bool
    where
        It: Iterator,
    {
        if let Some(last) = self.taken.checked_sub(1) {
            iter.nth(last);
        }
        self.iter = Some(iter);
        self.taken == 0
    }

    #[inline]
    pub fn size_hint(&self) -> (usize, Option<usize>)
    where
        It: Iterator,
    {
        self.iter.as_ref().map_or((0, None), It::size_hint)
    }

    #[inline]
    pub fn advance(&mut self) -> Option<It::Item>
    where
        It: Iterator,
    {
        self.taken = self.taken.saturating_add(1);
        self.iter.as_mut()?.next()
    }
}
