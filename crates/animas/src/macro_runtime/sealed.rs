//! Keeps a script's type small, so that compile time does not multiply with each level of sub-scripts.
//!
//! The compiler walks a type as a tree, and debug information spells it out as one. A [`Script`]
//! names each awaited task twice, in its points and in its closure's signature. A [`Sealed`] names
//! only a marker closure, whose printed name says nothing of what it returns, and through that each
//! task once: the points are worked out from the signature.

use super::{Script, Spin, Stop};
use crate::kernel::declare::Tie;
use crate::{At, Input, SignalFn, Tick, Time, Visitor};

/// A script's type parameters, but for its points.
pub struct Parts<N, I, Y, E, B, F>(Tie<(N, I, Y, E, B, F)>);

/// The type of a closure that stands for a script's type. It is never called.
pub trait Seal {
    type Inside;
}

impl<M, N, I: Input, Y, R, P, E, B, F> Seal for M
where
    M: FnOnce() -> Parts<N, I, Y, E, B, F>,
    F: Fn(Option<E>, Option<At<'_, I>>, &mut Spin, &mut B, Tick<'_>) -> Stop<P, R>,
{
    type Inside = Script<N, I, Y, R, P, B, F>;
}

/// See `#[script]`.
pub struct Sealed<M: Seal>(M::Inside, ());

/// The marker must be written in the script's own function: a closure here would be named after
/// this function's type parameters.
#[inline]
pub fn seal<M, N, I: Input, Y, R, P, E, B, F>(
    script: Script<N, I, Y, R, P, B, F>,
    _marker: M,
) -> Sealed<M>
where
    M: FnOnce() -> Parts<N, I, Y, E, B, F>,
    F: Fn(Option<E>, Option<At<'_, I>>, &mut Spin, &mut B, Tick<'_>) -> Stop<P, R>,
{
    Sealed(script, ())
}

impl<M: Seal<Inside: Clone>> Clone for Sealed<M> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone(), ())
    }
}

impl<M: Seal<Inside = S>, S: SignalFn> SignalFn for Sealed<M> {
    type In = S::In;
    type Out = S::Out;

    #[inline(always)]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> S::Out {
        self.0.step(tick, input)
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        self.0.overshoot()
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.0.visit_parts(visitor);
    }
}

#[cfg(feature = "serde")]
impl<M: Seal<Inside = S>, S: crate::Save> crate::Save for Sealed<M> {
    const SHAPE: crate::Shape = S::SHAPE;

    fn visit(&mut self, archive: &mut crate::Archive<'_>) -> Result<(), crate::SaveError> {
        self.0.visit(archive)
    }

    fn record(&self, archive: &mut crate::Archive<'_>) -> Result<(), crate::SaveError> {
        self.0.record(archive)
    }
}
