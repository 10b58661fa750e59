//! Things that happen at an instant.

use crate::Batch;
use Event::{Fired, Quiet};

/// Whether something happens on this step, and with what value.
///
/// An `Option` is a state that lasts; an `Event` is an occurrence, to be acted on once.
/// They have the same size, and convert both ways with `from`.
///
/// ```
/// # use animas::prelude::*;
/// let pressed = Event::when(true);
/// assert_eq!(pressed.tag("jump"), Fired("jump"));
/// assert_eq!(pressed.gate(false).or(Quiet), Quiet);
/// assert_eq!(Fired(5).merge_with(Fired(2), |a, b| a - b), Fired(3));
/// ```
#[doc(alias = "maybeToEvent")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Event<T = ()> {
    /// Nothing happens.
    #[default]
    #[doc(alias = "noEvent")]
    Quiet,
    /// It happens, with this value.
    Fired(T),
}

impl Event {
    /// Fires if `condition` holds.
    #[inline]
    pub fn when(condition: bool) -> Self {
        if condition { Fired(()) } else { Quiet }
    }
}

impl<T> Event<T> {
    /// Whether the event occurs.
    #[doc(alias = "isEvent")]
    #[inline]
    pub fn is_fired(&self) -> bool {
        matches!(self, Fired(_))
    }

    /// Whether the event does not occur.
    #[doc(alias = "isNoEvent")]
    #[inline]
    pub fn is_quiet(&self) -> bool {
        !self.is_fired()
    }

    /// The value, if the event occurs.
    #[doc(alias = "fromEvent")]
    #[inline]
    pub fn value(self) -> Option<T> {
        match self {
            Fired(value) => Some(value),
            Quiet => None,
        }
    }

    /// Borrows the value.
    #[inline]
    pub fn as_ref(&self) -> Event<&T> {
        match self {
            Fired(value) => Fired(value),
            Quiet => Quiet,
        }
    }

    /// Changes the value.
    #[inline]
    pub fn map<U>(self, f: impl FnOnce(T) -> U) -> Event<U> {
        self.value().map(f).into()
    }

    /// `f` of the value, or `default` if the event does not occur.
    #[doc(alias = "event")]
    #[inline]
    pub fn map_or<U>(self, default: U, f: impl FnOnce(T) -> U) -> U {
        self.value().map_or(default, f)
    }

    /// Replaces the value.
    #[doc(alias = "tagWith")]
    #[inline]
    pub fn tag<U>(self, value: U) -> Event<U> {
        self.map(|_| value)
    }

    /// Pairs the value with another.
    #[inline]
    pub fn attach<U>(self, other: U) -> Event<(T, U)> {
        self.map(|value| (value, other))
    }

    /// Keeps the event if its value passes `keep`.
    #[doc(alias = "filterE")]
    #[inline]
    pub fn filter(self, keep: impl FnOnce(&T) -> bool) -> Self {
        self.value().filter(keep).into()
    }

    /// Changes the value, and drops the event where `f` gives `None`.
    #[doc(alias = "mapFilterE")]
    #[inline]
    pub fn filter_map<U>(self, f: impl FnOnce(T) -> Option<U>) -> Event<U> {
        self.value().and_then(f).into()
    }

    /// Keeps the event while `open`.
    #[inline]
    pub fn gate(self, open: bool) -> Self {
        self.filter(|_| open)
    }

    /// Either event; this one if both occur.
    #[doc(alias("lMerge", "rMerge", "merge"))]
    #[inline]
    pub fn or(self, other: Self) -> Self {
        self.value().or(other.value()).into()
    }

    /// Either event; `both` of their values if both occur.
    #[doc(alias = "mergeBy")]
    #[inline]
    pub fn merge_with(self, other: Self, both: impl FnOnce(T, T) -> T) -> Self {
        self.map_merge(other, |left| left, |right| right, both)
    }

    /// Merges events of two types, with a function for each way that they can occur.
    #[doc(alias = "mapMerge")]
    #[inline]
    pub fn map_merge<U, V>(
        self,
        other: Event<U>,
        left: impl FnOnce(T) -> V,
        right: impl FnOnce(U) -> V,
        both: impl FnOnce(T, U) -> V,
    ) -> Event<V> {
        match (self, other) {
            (Fired(a), Fired(b)) => Fired(both(a, b)),
            (Fired(a), Quiet) => Fired(left(a)),
            (Quiet, other) => other.map(right),
        }
    }

    /// Occurs only when both do.
    #[doc(alias = "joinE")]
    #[inline]
    pub fn zip<U>(self, other: Event<U>) -> Event<(T, U)> {
        self.value().zip(other.value()).into()
    }

    /// The first of `events` that occurs.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// assert_eq!(Event::first_of([Quiet, Fired(1), Fired(2)]), Fired(1));
    /// ```
    #[doc(alias = "mergeEvents")]
    pub fn first_of(events: impl IntoIterator<Item = Self>) -> Self {
        events.into_iter().find_map(Self::value).into()
    }

    /// The values of all of `events` that occur.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// assert_eq!(Event::all_of([Quiet, Fired(1), Fired(2)]), [1, 2]);
    /// ```
    #[doc(alias = "catEvents")]
    pub fn all_of(events: impl IntoIterator<Item = Self>) -> Batch<T> {
        events.into_iter().flatten().collect()
    }
}

impl<A, B> Event<(A, B)> {
    /// Splits an event of a pair into two simultaneous events.
    #[doc(alias = "splitE")]
    #[inline]
    pub fn unzip(self) -> (Event<A>, Event<B>) {
        let (a, b) = self.value().unzip();
        (a.into(), b.into())
    }
}

impl<T> From<Option<T>> for Event<T> {
    #[inline]
    fn from(option: Option<T>) -> Self {
        option.map_or(Quiet, Fired)
    }
}

impl<T> From<Event<T>> for Option<T> {
    #[inline]
    fn from(event: Event<T>) -> Self {
        event.value()
    }
}

impl<T> IntoIterator for Event<T> {
    type Item = T;
    type IntoIter = core::option::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.value().into_iter()
    }
}
