//! What a signal function reads on each step: plain values, or borrows taken afresh.

use core::marker::PhantomData;

use crate::kernel::declare::Phantom;

/// A value that a signal function may keep or output: `Clone + Send + Sync`.
pub trait Data: Clone + Send + Sync {}

impl<T: Clone + Send + Sync> Data for T {}

/// Names the type that a signal function is handed on each step.
///
/// A source that ignores its input, such as [`every`](crate::every), learns this type from what it
/// is wired to. If you only step it by hand, the compiler says "cannot satisfy `_: Input`": name
/// the type, as in `every::<()>(period)`.
///
/// Every `Clone` type is its own input. To borrow, name [`Ref`] or [`Pair`], or declare a marker
/// that is not `Clone` for your own struct of borrows:
///
/// ```
/// # use animas::prelude::*;
/// #[derive(Clone, Copy)]
/// struct View<'a> { heights: &'a [f32], column: usize }
///
/// struct Sight;
/// impl Input for Sight { type At<'a> = View<'a>; }
///
/// let mut height = input::<Sight>().map(|view| view.heights[view.column]);
/// let mut heights = vec![1.0, 2.0];
/// assert_eq!(height.step(Tick::FIRST, View { heights: &heights, column: 1 }), 2.0);
/// heights[1] = 5.0; // The borrow ended with the step.
/// assert_eq!(height.step(Tick::new(secs(1.0)), View { heights: &heights, column: 1 }), 5.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an input, because it is not `Clone`",
    note = "derive `Clone` for it, or borrow it on each step with `Ref<{Self}>`"
)]
pub trait Input {
    /// The value for one step, which may borrow for `'a`.
    type At<'a>: Clone;
}

impl<T: Clone> Input for T {
    type At<'a> = T;
}

/// The value of the input `I` for one step.
pub type At<'a, I> = <I as Input>::At<'a>;

/// The input `&T`, borrowed afresh on each step.
#[derive(Debug)]
pub struct Ref<T: ?Sized>(PhantomData<fn(&T)>);

impl<T: ?Sized + 'static> Input for Ref<T> {
    type At<'a> = &'a T;
}

/// The input `(a, b)`, where either half may borrow.
#[derive(Debug)]
pub struct Pair<A, B>(Phantom<(A, B)>);

impl<A: Input, B: Input> Input for Pair<A, B> {
    type At<'a> = (A::At<'a>, B::At<'a>);
}

/// An owned value that serves as the input `I`: any value as itself, and a tuple as a [`Pair`].
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be fed to a signal function whose input is `{I}`",
    note = "convert it first with `.map(..)`"
)]
pub trait Feeds<I: Input> {
    /// Hands the value over for one step.
    fn feed<'a>(self) -> I::At<'a>;
}

impl<T: Clone> Feeds<T> for T {
    #[inline]
    fn feed<'a>(self) -> At<'a, T> {
        self
    }
}

impl<A: Input, B: Input, X: Feeds<A>, Y: Feeds<B>> Feeds<Pair<A, B>> for (X, Y) {
    #[inline]
    fn feed<'a>(self) -> At<'a, Pair<A, B>> {
        (self.0.feed(), self.1.feed())
    }
}
