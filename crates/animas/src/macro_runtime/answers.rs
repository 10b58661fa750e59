//! The answers to [`questions`](super::questions), and the warnings and choices that follow from them.

use core::convert::Infallible;
use core::ops::Deref;

use super::{Nothing, TypeOf};

pub struct Yes;
pub struct No;

impl Yes {
    #[deprecated = "a script drops a variable that is not used again at the next `.await`, or at a \
                    branch that holds one, and this one has a `Drop`; to hold it longer, end its \
                    scope with `drop(name)`; to end it sooner, put it in a block"]
    pub fn ends_early(self) {}

    #[deprecated = "a script drops a temporary before it waits, where an `async fn` keeps it to the \
                    end of the statement, and one here has a `Drop`; to hold it, give it a name \
                    with `let` and `drop` it afterwards; if not, use it in a `let` of its own"]
    pub fn temporary_ends_early(self) {}

    #[deprecated = "the script clones this variable, so its `Drop` would run twice; only borrow it, \
                    as in `(&name).method()`, or share it through an `Arc`; an argument that is \
                    declared `mut` is not cloned"]
    pub fn is_cloned(self) {}

    #[deprecated = "a script evaluates the right side of this assignment first, and Rust the left; \
                    await into a `let` first"]
    pub fn is_reordered(self) {}

    pub fn then<T>(self, next: TypeOf<T>) -> TypeOf<T> {
        next
    }
}

impl No {
    pub fn ends_early(self) {}

    pub fn temporary_ends_early(self) {}

    pub fn is_cloned(self) {}

    pub fn is_reordered(self) {}

    pub fn then<T>(self, _: TypeOf<T>) -> TypeOf<Nothing> {
        TypeOf::unknown()
    }
}

#[deprecated = "an awaited expression assigns to this variable, and a save does not hold that value: \
                a load evaluates the expression again, and may get another; assign to it on a line \
                before the `.await`"]
pub fn assigned_while_awaiting() {}

/// What follows from an answer.
pub trait YesOrNo {
    const IS_YES: bool;
    type Either<Y, N>;
    fn either<Y, N>(yes: Y, no: N) -> Self::Either<Y, N>;
    fn only_no<Y, N>(no: N) -> Self::Either<Y, N>;
    fn if_no<Y, N>(either: Self::Either<Y, N>) -> Option<N>;
}

impl YesOrNo for Yes {
    const IS_YES: bool = true;
    type Either<Y, N> = Y;

    #[inline]
    fn either<Y, N>(yes: Y, _: N) -> Y {
        yes
    }

    fn only_no<Y, N>(_: N) -> Y {
        unreachable!("this is called only where the answer is no")
    }

    #[inline]
    fn if_no<Y, N>(_: Y) -> Option<N> {
        None
    }
}

impl YesOrNo for No {
    const IS_YES: bool = false;
    type Either<Y, N> = N;

    #[inline]
    fn either<Y, N>(_: Y, no: N) -> N {
        no
    }

    #[inline]
    fn only_no<Y, N>(no: N) -> N {
        no
    }

    #[inline]
    fn if_no<Y, N>(no: N) -> Option<N> {
        Some(no)
    }
}

impl<A: YesOrNo> TypeOf<A> {
    #[inline]
    pub fn either<Y, N>(self, yes: Y, no: N) -> A::Either<Y, N> {
        A::either(yes, no)
    }

    #[inline]
    pub fn is_yes(self) -> bool {
        A::IS_YES
    }

    /// If the answer is `Yes`, the compiler knows by this type that the code after it never runs.
    #[inline]
    pub fn diverge_if_yes(self) -> A::Either<Infallible, ()> {
        A::only_no(())
    }
}

/// A cast of this to an [`Answer`] takes the first that fits, of `Yes` and `No`.
pub struct Open;

pub struct Answer<A>(TypeOf<A>);

impl Deref for Open {
    type Target = Answer<Yes>;

    #[inline]
    fn deref(&self) -> &Answer<Yes> {
        &const { Answer(TypeOf::unknown()) }
    }
}

impl Deref for Answer<Yes> {
    type Target = Answer<No>;

    #[inline]
    fn deref(&self) -> &Answer<No> {
        &const { Answer(TypeOf::unknown()) }
    }
}
