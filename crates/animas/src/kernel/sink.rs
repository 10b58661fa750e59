//! The way out for what a step emits: parcels, and the chain of sinks that take them.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::{Any, type_name};
use core::cell::RefCell;

use crate::kernel::description::Description;
use crate::{Batch, Tick};

/// An emitted event or a crowd's command on its way out, which the right sink empties.
pub(crate) trait Parcel: Any + Send {
    /// Panics, because no sink took this.
    fn undelivered(&self) -> !;
    /// An event's type, and words that say which line emitted it. A command has neither.
    fn described(&self) -> Option<(&'static str, String)> {
        None
    }
    /// Notes that a crowd with these types of seed and mail let this pass.
    fn passed_crowd(&mut self, _seed: &'static str, _mail: &'static str) {}
    /// Notes that this has come out of a script, which is at `point`.
    fn left_script(&mut self, _script: &'static Description, _point: usize) {}
    /// Notes that this was emitted during a skip.
    fn left_skip(&mut self) {}
    /// Whether its sender waits for an answer, so that it cannot be held back.
    fn is_question(&self) -> bool {
        false
    }
    fn take_boxed(&mut self) -> Box<dyn Parcel>;
}

/// An emitted event.
pub(crate) struct EventParcel<E> {
    event: Option<E>,
    /// The innermost script that it has come out of, and the point that that was at.
    origin: Option<(&'static Description, usize)>,
    is_skipped: bool,
}

impl<E> EventParcel<E> {
    #[inline]
    pub(crate) fn new(event: E) -> Self {
        Self { event: Some(event), origin: None, is_skipped: false }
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

    fn left_skip(&mut self) {
        self.is_skipped = true;
    }

    fn take_boxed(&mut self) -> Box<dyn Parcel> {
        Box::new(Self { event: self.event.take(), ..*self })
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

    /// The event, to be changed or taken out, if it is an `E` that was emitted during a skip.
    pub(crate) fn skipped<E: 'static>(&mut self) -> Option<&mut Option<E>> {
        let parcel = (self as &mut dyn Any).downcast_mut::<EventParcel<E>>()?;
        parcel.is_skipped.then_some(&mut parcel.event)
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

/// Gathers the events that `open` takes, and passes the others outward.
struct Collector<'a, E, F> {
    open: F,
    batch: RefCell<Batch<E>>,
    outer: Option<&'a dyn Sink>,
}

impl<E, F: Fn(&mut dyn Parcel) -> Option<E>> Sink for Collector<'_, E, F> {
    fn accept(&self, parcel: &mut dyn Parcel) {
        match (self.open)(parcel) {
            Some(event) => self.batch.borrow_mut().push(event),
            None => deliver(self.outer, parcel),
        }
    }
}

/// Calls `run`, and gathers the events that `open` takes out of what it emits.
#[inline]
pub(crate) fn collect<E, R>(
    tick: Tick<'_>,
    open: impl Fn(&mut dyn Parcel) -> Option<E>,
    run: impl FnOnce(Tick<'_>) -> R,
) -> (R, Batch<E>) {
    let collector = Collector { open, batch: RefCell::default(), outer: tick.sink };
    let result = run(tick.emitting_to(&collector));
    (result, collector.batch.into_inner())
}

/// Holds back events of every type, until it is known whether and when they count.
#[derive(Default)]
pub(crate) struct HeldBack(RefCell<Vec<Box<dyn Parcel>>>);

impl HeldBack {
    /// Emits what was held back, in order.
    pub(crate) fn release(&self, tick: Tick<'_>) {
        for mut parcel in self.0.take() {
            deliver(tick.sink, &mut *parcel);
        }
    }
}

impl Sink for HeldBack {
    fn accept(&self, parcel: &mut dyn Parcel) {
        if !parcel.is_question() {
            self.0.borrow_mut().push(parcel.take_boxed());
        }
    }
}

/// Holds back events, and lets questions through to the sink beside it.
pub(crate) struct AllButQuestions<'a>(pub &'a HeldBack, pub Option<&'a dyn Sink>);

impl Sink for AllButQuestions<'_> {
    fn accept(&self, parcel: &mut dyn Parcel) {
        deliver(if parcel.is_question() { self.1 } else { Some(self.0) }, parcel);
    }
}
