//! The way out for what a step emits: parcels, and the chain of sinks that take them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, type_name};
use core::cell::RefCell;

use crate::Tick;

/// An emitted event or a crowd's order on its way out, which the right sink empties.
pub(crate) trait Parcel: Any + Send {
    /// Panics, because no sink took this.
    fn undelivered(&self) -> !;
    /// Notes that a crowd with these types of seed and mail let this pass.
    fn passed_crowd(&mut self, _seed: &'static str, _mail: &'static str) {}
    fn take_boxed(&mut self) -> Box<dyn Parcel>;
}

impl<E: Send + 'static> Parcel for Option<E> {
    fn undelivered(&self) -> ! {
        panic!(
            "an event of type `{0}` was emitted, but nothing collects it; \
             add `.collecting::<{0}>()` to the program",
            type_name::<E>()
        )
    }

    fn take_boxed(&mut self) -> Box<dyn Parcel> {
        Box::new(self.take())
    }
}

impl dyn Parcel {
    /// Takes the event out if it is an `E`.
    pub(crate) fn open<E: 'static>(&mut self) -> Option<E> {
        self.open_if(|_| true)
    }

    /// Takes the event out if it is an `E` that is `wanted`.
    pub(crate) fn open_if<E: 'static>(&mut self, wanted: impl FnOnce(&E) -> bool) -> Option<E> {
        (self as &mut dyn Any).downcast_mut::<Option<E>>()?.take_if(|event| wanted(event))
    }
}

/// Receives the events emitted in a subtree.
pub(crate) trait Sink {
    fn accept(&self, parcel: &mut dyn Parcel);
}

/// Hands `parcel` to `sink`. With no sink the event would be lost, so that panics.
pub(crate) fn deliver(sink: Option<&dyn Sink>, parcel: &mut dyn Parcel) {
    match sink {
        Some(sink) => sink.accept(parcel),
        None => parcel.undelivered(),
    }
}

/// Holds back events of every type, until it is known whether and when they count.
#[derive(Default)]
pub(crate) struct HeldBack(RefCell<Vec<Box<dyn Parcel>>>);

impl HeldBack {
    /// Emits what was held back, in order.
    pub(crate) fn release(self, tick: Tick<'_>) {
        for mut parcel in self.0.into_inner() {
            deliver(tick.sink, &mut *parcel);
        }
    }
}

impl Sink for HeldBack {
    fn accept(&self, parcel: &mut dyn Parcel) {
        self.0.borrow_mut().push(parcel.take_boxed());
    }
}
