//! Takes emitted events of every type, in order, and answers questions within the step. It is for
//! `bevy_animas`, and is not public API.

use alloc::boxed::Box;
use core::any::Any;

use super::sink::{Parcel, Sink, deliver};
use super::watch::journal::Purpose;
use crate::{Data, Tick};

/// What a part asks of an [`Interceptor`], which writes its answer in it.
struct Question<Q>(Q);

impl<Q: Send + 'static> Parcel for Question<Q> {
    fn undelivered(&self) -> ! {
        panic!(
            "a script waits to receive an event from Bevy, but no `ScriptPlugin` steps it; \
             test it in an `App`, with `bevy_animas_test::record`"
        )
    }

    fn is_question(&self) -> bool {
        true
    }

    fn take_boxed(&mut self) -> Box<dyn Parcel> {
        unreachable!("a question is never held back")
    }
}

/// Shows `question` to the interceptors round this step, and gives it back. The extra steps of a
/// skip, and a crowd's other threads, reach none.
pub fn ask<Q: Send + 'static>(tick: Tick<'_>, question: Q) -> Q {
    let mut parcel = Question(question);
    deliver(tick.sink, &mut parcel);
    parcel.0
}

/// Tells whoever watches this step of the answer to a question.
pub fn note_answer<E: Data + 'static>(tick: Tick<'_>, answer: &E) {
    tick.note_event(Purpose::Reply, answer);
}

/// An emitted event, of a type that is not known yet.
pub struct Intercepted<'a>(&'a mut dyn Parcel);

impl Intercepted<'_> {
    /// Takes the event out if it is an `E`.
    pub fn open<E: 'static>(&mut self) -> Option<E> {
        self.0.open()
    }

    /// The question, if this is one of type `Q` from [`ask`].
    pub fn question<Q: 'static>(&mut self) -> Option<&mut Q> {
        let parcel: &mut dyn Any = &mut *self.0;
        parcel.downcast_mut::<Question<Q>>().map(|question| &mut question.0)
    }

    /// Sends it on to whatever takes the events of `tick`.
    pub fn pass_on(self, tick: Tick<'_>) {
        deliver(tick.sink, self.0);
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
