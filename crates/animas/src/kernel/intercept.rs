//! Takes emitted events of every type, in order. It is for `bevy_animas`, and is not public API.

use super::sink::{Parcel, Sink};
use crate::Tick;

/// An emitted event, of a type that is not known yet.
pub struct Intercepted<'a>(&'a mut dyn Parcel);

impl Intercepted<'_> {
    /// Takes the event out if it is an `E`.
    pub fn open<E: 'static>(&mut self) -> Option<E> {
        self.0.open()
    }

    /// Panics, because `plugin` has not been told of this type.
    pub fn refuse(&self, plugin: &str) -> ! {
        let Some((event, by_whom)) = self.0.described() else { self.0.undelivered() };
        panic!(
            "an event of type `{event}` was emitted{by_whom}, but nothing collects it; \
             add `.emits::<{event}>()` to `{plugin}`"
        )
    }
}

/// Takes all that is emitted through its ticks.
pub trait Interceptor: Sized {
    /// Takes one event.
    fn take(&self, event: Intercepted<'_>);

    /// `tick`, with what is emitted coming here.
    #[inline]
    fn intercept<'a>(&'a self, tick: Tick<'a>) -> Tick<'a> {
        tick.emitting_to(self)
    }
}

impl<T: Interceptor> Sink for T {
    fn accept(&self, parcel: &mut dyn Parcel) {
        self.take(Intercepted(parcel));
    }
}
