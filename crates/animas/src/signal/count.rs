//! Counting events, and passing some by their number.

use core::marker::PhantomData;

use crate::kernel::declare::Phantom;
use crate::{Data, Event, SignalFn, Tick};

/// Fires with 1 on the first event, 2 on the second, and so on.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(count(), [Fired('a'), Quiet, Fired('b')]), [Fired(1), Quiet, Fired(2)]);
/// ```
#[inline]
pub fn count<T: Clone>() -> Count<T> {
    Count { seen: 0, value: PhantomData }
}

adapter! {
    /// See [`count`].
    pub struct Count<T> { data seen: u64, code value: Phantom<T> }
}

impl<T: Clone> SignalFn for Count<T> {
    type In = Event<T>;
    type Out = Event<u64>;

    #[inline]
    fn step(&mut self, _: Tick<'_>, event: Event<T>) -> Event<u64> {
        event.map(|_| {
            self.seen = self.seen.saturating_add(1);
            self.seen
        })
    }
}

/// Passes the first `n` events, and no more.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(take_events(1), [Quiet, Fired(1), Fired(2)]), [Quiet, Fired(1), Quiet]);
/// ```
#[doc(alias("takeEvents", "once"))]
#[inline]
pub fn take_events<T: Data>(n: u32) -> TakeEvents<T> {
    TakeEvents { left: n, value: PhantomData }
}

adapter! {
    /// See [`take_events`].
    pub struct TakeEvents<T> { timer left: u32, code value: Phantom<T> }
}

impl<T: Data> SignalFn for TakeEvents<T> {
    type In = Event<T>;
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, _: Tick<'_>, event: Event<T>) -> Event<T> {
        event.filter(|_| spend(&mut self.left))
    }
}

/// Drops the first `n` events, and passes the rest.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(skip_events(1), [Quiet, Fired(1), Fired(2)]), [Quiet, Quiet, Fired(2)]);
/// ```
#[doc(alias = "dropEvents")]
#[inline]
pub fn skip_events<T: Data>(n: u32) -> SkipEvents<T> {
    SkipEvents { left: n, value: PhantomData }
}

adapter! {
    /// See [`skip_events`].
    pub struct SkipEvents<T> { timer left: u32, code value: Phantom<T> }
}

impl<T: Data> SignalFn for SkipEvents<T> {
    type In = Event<T>;
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, _: Tick<'_>, event: Event<T>) -> Event<T> {
        event.filter(|_| !spend(&mut self.left))
    }
}

/// Takes one from `left`, and tells whether there was one to take.
#[inline]
pub(crate) fn spend(left: &mut u32) -> bool {
    let Some(rest) = left.checked_sub(1) else { return false };
    *left = rest;
    true
}
