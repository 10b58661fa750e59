//! Several events on one step.

use core::fmt;
use core::ops::Deref;

use smallvec::SmallVec;

use crate::Event;

/// The events of one step, oldest first. Reads as a slice, and holds four without allocating.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Batch<T>(SmallVec<[T; 4]>);

impl<T> Batch<T> {
    /// An empty batch.
    #[inline]
    pub fn new() -> Self {
        Self(SmallVec::new())
    }

    /// Adds an event at the end.
    #[inline]
    pub fn push(&mut self, event: T) {
        self.0.push(event);
    }

    /// The oldest event, dropping the rest.
    pub fn into_first(self) -> Event<T> {
        self.into_iter().next().into()
    }
}

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for Batch<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: fmt::Debug> fmt::Debug for Batch<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: PartialEq, const N: usize> PartialEq<[T; N]> for Batch<T> {
    fn eq(&self, other: &[T; N]) -> bool {
        self[..] == other[..]
    }
}

impl<T> FromIterator<T> for Batch<T> {
    fn from_iter<I: IntoIterator<Item = T>>(events: I) -> Self {
        Self(events.into_iter().collect())
    }
}

impl<T> Extend<T> for Batch<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, events: I) {
        self.0.extend(events);
    }
}

/// The owning iterator of a [`Batch`].
#[derive(Clone, Debug)]
pub struct BatchIter<T>(smallvec::IntoIter<[T; 4]>);

impl<T> Iterator for BatchIter<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T> IntoIterator for Batch<T> {
    type Item = T;
    type IntoIter = BatchIter<T>;

    fn into_iter(self) -> BatchIter<T> {
        BatchIter(self.0.into_iter())
    }
}

impl<'a, T> IntoIterator for &'a Batch<T> {
    type Item = &'a T;
    type IntoIter = core::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
