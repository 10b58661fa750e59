//! A box that can be saved.

use alloc::boxed::Box;
use core::fmt;

use super::{Archive, Save, SaveError, Shape};
use crate::kernel::boxed::Erased;
use crate::{At, Data, Input, SignalFn, Tick, Time, Visitor};

trait ErasedSave<I: Input, O>: Erased<I, O> {
    fn erased_visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError>;
    fn saveable_clone(&self) -> Box<dyn ErasedSave<I, O>>;
}

impl<S: SignalFn + Save + 'static> ErasedSave<S::In, S::Out> for S {
    fn erased_visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        self.visit(archive)
    }

    fn saveable_clone(&self) -> Box<dyn ErasedSave<S::In, S::Out>> {
        Box::new(self.clone())
    }
}

/// Any saveable signal function from `I` to `O`, made by [`Save::boxed_saveable`].
#[must_use = "a signal function does nothing until it is stepped or awaited"]
pub struct SaveBoxed<I, O> {
    inner: Box<dyn ErasedSave<I, O>>,
    /// The box's name, and the shape of what it holds.
    code: Shape,
}

impl<I: Input, O> SaveBoxed<I, O> {
    pub(super) fn new<S: SignalFn<In = I, Out = O> + Save + 'static>(name: &str, sf: S) -> Self {
        Self { inner: Box::new(sf), code: Shape::named(name).with(S::SHAPE) }
    }
}

impl<I: Input, O> Clone for SaveBoxed<I, O> {
    fn clone(&self) -> Self {
        Self { inner: (*self.inner).saveable_clone(), code: self.code }
    }
}

impl<I, O> fmt::Debug for SaveBoxed<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SaveBoxed").finish_non_exhaustive()
    }
}

impl<I: Input, O: Data> SignalFn for SaveBoxed<I, O> {
    type In = I;
    type Out = O;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> O {
        (*self.inner).erased_step(tick, input)
    }

    fn overshoot(&self) -> Option<Time> {
        (*self.inner).erased_overshoot()
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        (*self.inner).erased_visit_parts(visitor);
    }
}

impl<I: Input, O> Save for SaveBoxed<I, O> {
    const SHAPE: Shape = Shape::named("SaveBoxed");

    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        archive.expect(self.code)?;
        archive.nested(|archive| (*self.inner).erased_visit(archive))
    }
}
