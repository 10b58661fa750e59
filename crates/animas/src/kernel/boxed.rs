//! Signal functions behind a pointer.

use alloc::boxed::Box;
use core::fmt;

use crate::{At, Data, Input, SignalFn, Status, Tick, Time, Visitor};

/// The part of [`SignalFn`] that can be called through a pointer.
pub(crate) trait Erased<I: Input, O>: Send + Sync {
    fn erased_step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> O;
    fn erased_overshoot(&self) -> Option<Time>;
    fn erased_visit_parts(&mut self, visitor: &mut Visitor<'_>);
    fn erased_clone(&self) -> Box<dyn Erased<I, O>>;
}

impl<S: SignalFn + 'static> Erased<S::In, S::Out> for S {
    fn erased_step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> S::Out {
        self.step(tick, input)
    }

    fn erased_overshoot(&self) -> Option<Time> {
        self.overshoot()
    }

    fn erased_visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.visit_parts(visitor);
    }

    fn erased_clone(&self) -> Box<dyn Erased<S::In, S::Out>> {
        Box::new(self.clone())
    }
}

/// Any signal function from `I` to `O`, made by [`SignalFn::boxed`].
///
/// It can be cloned and watched. To save it too, use `Save::boxed_saveable` instead.
#[must_use = "a signal function does nothing until it is stepped or awaited"]
pub struct Boxed<I, O>(Box<dyn Erased<I, O>>);

/// Any task that reads `I`, yields `Y` and ends with `R`.
pub type BoxedTask<I, Y, R> = Boxed<I, Status<Y, R>>;

impl<I: Input, O> Boxed<I, O> {
    pub(crate) fn new<S: SignalFn<In = I, Out = O> + 'static>(sf: S) -> Self {
        Self(Box::new(sf))
    }
}

impl<I: Input, O> Clone for Boxed<I, O> {
    fn clone(&self) -> Self {
        Self((*self.0).erased_clone())
    }
}

impl<I, O> fmt::Debug for Boxed<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boxed").finish_non_exhaustive()
    }
}

impl<I: Input, O: Data> SignalFn for Boxed<I, O> {
    type In = I;
    type Out = O;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> O {
        (*self.0).erased_step(tick, input)
    }

    fn overshoot(&self) -> Option<Time> {
        (*self.0).erased_overshoot()
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        (*self.0).erased_visit_parts(visitor);
    }
}
