//! The way out for what a step emits: parcels, and the chain of sinks that take them.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::{Any, type_name};
use core::cell::RefCell;

use crate::Tick;
use crate::kernel::description::Description;

/// An emitted event or a crowd's order on its way out, which the right sink empties.
pub(crate) trait Parcel: Any + Send {
    /// Panics, because no sink took this.
    fn undelivered(&self) -> !;
    /// An event's type, and words that say which line emitted it. An order has neither.
    fn described(&self) -> Option<(&'static str, String)> {
        None
    }
    /// Notes that a crowd with these types of seed and mail let this pass.
    fn passed_crowd(&mut self, _seed: &'static str, _mail: &'static str) {}
    /// Notes that this has come out of a script, which is at `point`.
    fn left_script(&mut self, _script: &'static Description, _point: usize) {}
    fn take_boxed(&mut self) -> Box<dyn Parcel>;
}

/// An emitted event.
pub(crate) struct EventParcel<E> {
    event: Option<E>,
    /// The innermost script that it has come out of, and the point that that was at.
    origin: Option<(&'static Description, usize)>,
}

impl<E> EventParcel<E> {
    #[inline]
    pub(crate) fn new(event: E) -> Self {
        Self { event: Some(event), origin: None }
    }

    fn by_whom(&self) -> String {
        let origin = self.origin.map(|(script, point)| {
            format!(" by `{}` at {}:{}", script.name, script.file, script.lines[point].line)
        });
        origin.unwrap_or_default()
    }
}

impl<E: Send + 'static> Parcel for EventParcel<E> {
    fn undelivered(&self) -> ! {
        let name = type_name::<E>();
        let remedy = match name.starts_with("animas::task::channel::") {
            true => "give the program to `Channel::collecting` for its channel".into(),
            false => format!("add `.collecting::<{name}>()` to the program"),
        };
        let origin = self.by_whom();
        panic!("an event of type `{name}` was emitted{origin}, but nothing collects it; {remedy}")
    }

    fn described(&self) -> Option<(&'static str, String)> {
        Some((type_name::<E>(), self.by_whom()))
    }

    fn left_script(&mut self, script: &'static Description, point: usize) {
        self.origin.get_or_insert((script, point));
    }

    fn take_boxed(&mut self) -> Box<dyn Parcel> {
        Box::new(Self { event: self.event.take(), origin: self.origin })
    }
}

impl dyn Parcel {
    /// Takes the event out if it is an `E`.
    pub(crate) fn open<E: 'static>(&mut self) -> Option<E> {
        self.open_if(|_| true)
    }

    /// Takes the event out if it is an `E` that is `wanted`.
    pub(crate) fn open_if<E: 'static>(&mut self, wanted: impl FnOnce(&E) -> bool) -> Option<E> {
        (self as &mut dyn Any)
            .downcast_mut::<EventParcel<E>>()?
            .event
            .take_if(|event| wanted(event))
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
