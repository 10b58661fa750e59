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

struct Interceptor<F>(F);

impl<F: Fn(Intercepted<'_>)> Sink for Interceptor<F> {
    fn accept(&self, parcel: &mut dyn Parcel) {
        (self.0)(Intercepted(parcel));
    }
}

/// Calls `run`, and hands all that it emits to `take`.
#[inline]
pub fn intercept<R>(
    tick: Tick<'_>,
    take: impl Fn(Intercepted<'_>),
    run: impl FnOnce(Tick<'_>) -> R,
) -> R {
    run(tick.emitting_to(&Interceptor(take)))
}
