//! Keeps a script's type small, so that compile time does not multiply with each level of sub-scripts.
//!
//! Two things would make it:
//!
//! - Debug information spells a type out as a tree, and a [`Script`] names each awaited task twice,
//!   in its points and in its closure's signature. A [`Sealed`] names only a marker closure, whose
//!   printed name says nothing of what it returns, and through that each task once.
//! - To find the method that a call means, the compiler proves the impl's bounds again, down through
//!   every sub-script. A [`Sealed`] calls through [`Methods`], for which that was done once.

use core::marker::PhantomData;

use super::{InstantSwitches, Script, Stop};
use crate::kernel::declare::Phantom;
use crate::{At, Data, Input, SignalFn, Status, Tick, Time, Visitor};

/// A script's code, from whose signature the rest of its type follows.
pub trait Signature<N, I, Y, E, B> {
    type Script;
    type Result;
}

impl<N, I: Input, Y, R, P, E, B, F> Signature<N, I, Y, E, B> for F
where
    F: Fn(Option<E>, Option<At<'_, I>>, &mut InstantSwitches, &mut B, Tick<'_>) -> Stop<P, R>,
{
    type Script = Script<N, I, Y, R, P, B, F>;
    type Result = R;
}

/// A script's methods. They are constants, so the optimiser calls them directly.
pub struct Methods<N, I: Input, Y, E, B, F: Signature<N, I, Y, E, B>> {
    step: fn(&mut F::Script, Tick<'_>, At<'_, I>) -> Status<Y, F::Result>,
    overshoot: fn(&F::Script) -> Option<Time>,
    visit_parts: fn(&mut F::Script, &mut Visitor<'_>),
    clone: fn(&F::Script) -> F::Script,
    types: Phantom<(N, E, B)>,
}

#[inline(always)]
pub fn methods<N, I: Input, Y, E, B, F>() -> Methods<N, I, Y, E, B, F>
where
    F: Signature<N, I, Y, E, B, Script: SignalFn<In = I, Out = Status<Y, F::Result>>>,
{
    Methods {
        step: SignalFn::step,
        overshoot: SignalFn::overshoot,
        visit_parts: SignalFn::visit_parts,
        clone: Clone::clone,
        types: PhantomData,
    }
}

/// The type of a marker closure, which gives a script's [`Methods`].
pub trait Seal {
    type Inside;
}

impl<M, N, I: Input, Y, E, B, F: Signature<N, I, Y, E, B>> Seal for M
where
    M: FnOnce() -> Methods<N, I, Y, E, B, F>,
{
    type Inside = F::Script;
}

/// See `#[script]`.
pub struct Sealed<M: Seal>(M::Inside, M);

/// The marker must be written in the script's own function: a closure here would be named after
/// this function's type parameters.
#[inline]
pub fn seal<M, N, I: Input, Y, R, P, E, B, F>(
    script: Script<N, I, Y, R, P, B, F>,
    marker: M,
) -> Sealed<M>
where
    M: Fn() -> Methods<N, I, Y, E, B, F>,
    F: Fn(Option<E>, Option<At<'_, I>>, &mut InstantSwitches, &mut B, Tick<'_>) -> Stop<P, R>,
{
    Sealed(script, marker)
}

impl<M, N, I: Input, Y, E, B, F: Signature<N, I, Y, E, B>> Clone for Sealed<M>
where
    M: Copy + Fn() -> Methods<N, I, Y, E, B, F>,
{
    #[inline]
    fn clone(&self) -> Self {
        Self((self.1().clone)(&self.0), self.1)
    }
}

impl<M, N, I: Input, Y: Data, E, B, F> SignalFn for Sealed<M>
where
    M: Copy + Data + Fn() -> Methods<N, I, Y, E, B, F>,
    F: Signature<N, I, Y, E, B, Script: Send + Sync, Result: Data>,
{
    type In = I;
    type Out = Status<Y, F::Result>;

    #[inline(always)]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> Self::Out {
        (self.1().step)(&mut self.0, tick, input)
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        (self.1().overshoot)(&self.0)
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        (self.1().visit_parts)(&mut self.0, visitor);
    }
}

#[cfg(feature = "serde")]
impl<M: Seal<Inside = S>, S: crate::Save> crate::Save for Sealed<M>
where
    Self: Clone,
{
    const SHAPE: crate::Shape = S::SHAPE;

    save_fields! {
        record(self, archive) {
            self.0.record(archive)
        }
        load {
            self.0.restore(archive)
        }
    }
}
