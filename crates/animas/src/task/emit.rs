//! Events that leave a script sideways, past its output.

use core::marker::PhantomData;

use crate::kernel::declare::Phantom;
use crate::{At, Batch, Data, Input, SignalFn, Status, Tick};

/// A task that hands `event` to the nearest enclosing [`collecting`](SignalFn::collecting) of its type, and ends at once.
///
/// However many lines of a script pass in one instant, none of their events is lost.
///
/// # Panics
///
/// When stepped, if nothing collects events of this type.
///
/// ```
/// # use animas::prelude::*;
/// #[script]
/// fn gun() -> impl Task<In = (), Yield = (), Result = ()> {
///     emit("click").await;
///     emit("bang").await;
///     wait(secs(2.0)).await;
///     emit("reload").await;
/// }
///
/// let sounds = gun().collecting::<&str>().map(|(_, sounds)| sounds.join(" "));
/// assert_eq!(trace(sounds, [(); 4]), ["click bang", "", "reload", ""]);
/// ```
#[inline]
pub fn emit<I: Input, Y: Data, E: Data + 'static>(event: E) -> Emit<I, Y, E> {
    Emit { event, sent: false, types: PhantomData }
}

adapter! {
    /// See [`emit`].
    pub struct Emit<I, Y, E> { code event: E, data sent: bool, code types: Phantom<(I, Y)> }
    impl Acts;
}

#[cfg(feature = "serde")]
impl<I, Y, E: Data + 'static> crate::save::Acts for Emit<I, Y, E> {
    fn effect(&self) -> crate::save::Effect<'_> {
        crate::save::Effect::Emit { event: &self.event, is_sent: self.sent }
    }
}

impl<I, Y, E> Emit<I, Y, E> {
    #[inline]
    pub(crate) fn into_event(self) -> E {
        self.event
    }
}

impl<I, Y, E: Clone> Emit<I, Y, E> {
    /// The event, the first time only.
    #[inline]
    pub(crate) fn take(&mut self) -> Option<E> {
        let was_sent = core::mem::replace(&mut self.sent, true);
        if was_sent { None } else { Some(self.event.clone()) }
    }
}

impl<I: Input, Y: Data, E: Data + 'static> SignalFn for Emit<I, Y, E> {
    type In = I;
    type Out = Status<Y, ()>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Self::Out {
        if let Some(event) = self.take() {
            tick.emit(event);
        }
        Status::Done(())
    }
}

/// Emits the value of each input event, as [`emit`] does, and outputs nothing.
///
/// ```
/// # use animas::prelude::*;
/// let heard = emit_each::<char>().collecting::<char>().map(|((), batch)| batch.into_first());
/// assert_eq!(trace(heard, [Quiet, Fired('a'), Quiet]), [Quiet, Fired('a'), Quiet]);
/// ```
#[inline]
pub fn emit_each<E: Data + 'static>() -> EmitEach<E> {
    EmitEach { event: PhantomData }
}

adapter! {
    /// See [`emit_each`].
    pub struct EmitEach<E> { code event: Phantom<E> }
    impl Acts;
}

#[cfg(feature = "serde")]
impl<E> crate::save::Acts for EmitEach<E> {
    fn effect(&self) -> crate::save::Effect<'_> {
        crate::save::Effect::Emit { event: &(), is_sent: false }
    }
}

impl<E: Data + 'static> SignalFn for EmitEach<E> {
    type In = crate::Event<E>;
    type Out = ();

    #[inline]
    fn step(&mut self, tick: Tick<'_>, event: crate::Event<E>) {
        if let Some(event) = event.value() {
            tick.emit(event);
        }
    }
}

adapter! {
    /// See [`SignalFn::collecting`].
    pub struct Collect<E, S> { part inner: S, code event: Phantom<E> }
}

impl<E, S> Collect<E, S> {
    #[inline]
    pub(crate) fn new(inner: S) -> Self {
        Self { inner, event: PhantomData }
    }
}

impl<E: Data + 'static, S: SignalFn> SignalFn for Collect<E, S> {
    type In = S::In;
    type Out = (S::Out, Batch<E>);

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> Self::Out {
        tick.collect(|tick| self.inner.step(tick, input))
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}
