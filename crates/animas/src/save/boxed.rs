//! A box that can be saved.

use alloc::boxed::Box;
use core::fmt;

use super::{Reader, Save, Shape, Visited, Writer};
use crate::kernel::boxed::Erased;
use crate::{At, Data, Input, SignalFn, Tick, Time, Visitor};

trait ErasedSave<I: Input, O>: Erased<I, O> {
    fn erased_record(&self, writer: &mut Writer) -> Visited;
    fn erased_load(&mut self, reader: &mut Reader<'_, '_>) -> Visited;
    fn erased_shape(&self) -> Shape;
    fn saveable_clone(&self) -> Box<dyn ErasedSave<I, O>>;
}

impl<S: SignalFn + Save + 'static> ErasedSave<S::In, S::Out> for S {
    fn erased_record(&self, writer: &mut Writer) -> Visited {
        writer.record(self)
    }

    fn erased_shape(&self) -> Shape {
        S::SHAPE
    }

    fn erased_load(&mut self, reader: &mut Reader<'_, '_>) -> Visited {
        reader.load(self)
    }

    fn saveable_clone(&self) -> Box<dyn ErasedSave<S::In, S::Out>> {
        Box::new(self.clone())
    }
}

/// Any saveable signal function from `I` to `O`, made by [`Save::boxed_saveable`].
#[must_use = "a signal function does nothing until it is stepped or awaited"]
pub struct SaveBoxed<I, O> {
    inner: Box<dyn ErasedSave<I, O>>,
    /// A hash of the box's name.
    name: u64,
}

impl<I: Input, O> SaveBoxed<I, O> {
    pub(super) fn new<S: SignalFn<In = I, Out = O> + Save + 'static>(name: &str, sf: S) -> Self {
        Self { inner: Box::new(sf), name: Shape::named(name).hash() }
    }
}

impl<I: Input, O> Clone for SaveBoxed<I, O> {
    fn clone(&self) -> Self {
        Self { inner: (*self.inner).saveable_clone(), name: self.name }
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
    const SHAPE: Shape = Shape::part("SaveBoxed").acting();

    save_fields! {
        record(self, archive) {
            let name = Shape::of_hash(self.name);
            archive.identify(name);
            archive.expect(name.with((*self.inner).erased_shape()))?;
            archive.boxed(|writer| (*self.inner).erased_record(writer))
        }
        load {
            let name = Shape::of_hash(self.name);
            archive.identify(name, "no box of this name")?;
            archive.expect(name.with((*self.inner).erased_shape()))?;
            archive.boxed(|reader| (*self.inner).erased_load(reader))
        }
    }
}
