//! Typed keys for emitted events.

use alloc::borrow::Cow;
use core::fmt;
use core::marker::PhantomData;

use crate::kernel::declare::Phantom;
use crate::kernel::sink::{Parcel, collect};
use crate::{At, Batch, Data, SignalFn, Tick};

/// A named key for events of type `E`, which the compiler checks at both ends.
///
/// A bare `emit(5)` sends an `i32`, which `collecting::<u32>()` does not catch. Through a channel,
/// the `5` is a `u32`, and a value of another type does not compile. Channels with different names
/// are collected apart, though their type is the same.
///
/// ```
/// # use animas::prelude::*;
/// use animas::Channel;
///
/// const DAMAGE: Channel<u32> = Channel::new("damage");
///
/// let strike = wait(secs(1.0)).and_then(|()| emit(DAMAGE.of(5)));
/// let taken = DAMAGE.collecting(strike).map(|(_, hits)| hits.iter().sum::<u32>());
/// assert_eq!(trace(taken, [(); 3]), [0, 5, 0]);
/// ```
///
/// ```compile_fail,E0308
/// # const DAMAGE: animas::Channel<u32> = animas::Channel::new("damage");
/// DAMAGE.of(2.5);
/// ```
pub struct Channel<E> {
    name: &'static str,
    event: Phantom<E>,
}

/// An event for one [`Channel`]. Only that channel collects it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use = "hand it to `emit` or `finally`"]
pub struct OnChannel<E> {
    pub(crate) channel: Cow<'static, str>,
    pub(crate) event: E,
}

impl<E: Data + 'static> Channel<E> {
    /// The channel called `name`.
    pub const fn new(name: &'static str) -> Self {
        Self { name, event: PhantomData }
    }

    /// Addresses `event` to this channel, for [`emit`](crate::emit), [`Tick::emit`] or
    /// [`finally`](crate::Task::finally).
    #[inline]
    pub fn of(self, event: E) -> OnChannel<E> {
        OnChannel { channel: Cow::Borrowed(self.name), event }
    }

    /// [`SignalFn::collecting`], for this channel.
    #[inline]
    pub fn collecting<S: SignalFn>(self, sf: S) -> CollectChannel<E, S> {
        CollectChannel { inner: sf, channel: self }
    }

    /// [`Tick::collect`], for this channel.
    #[inline]
    pub fn collect<R>(self, tick: Tick<'_>, run: impl FnOnce(Tick<'_>) -> R) -> (R, Batch<E>) {
        let is_ours = |sent: &OnChannel<E>| sent.channel == self.name;
        collect(tick, |parcel: &mut dyn Parcel| Some(parcel.open_if(is_ours)?.event), run)
    }
}

impl<E> Clone for Channel<E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Channel<E> {}

impl<E> fmt::Debug for Channel<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Channel").field(&self.name).finish()
    }
}

adapter! {
    /// See [`Channel::collecting`].
    pub struct CollectChannel<E, S> { part inner: S, code channel: Channel<E> }
}

impl<E: Data + 'static, S: SignalFn> SignalFn for CollectChannel<E, S> {
    type In = S::In;
    type Out = (S::Out, Batch<E>);

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> Self::Out {
        self.channel.collect(tick, |tick| self.inner.step(tick, input))
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}
