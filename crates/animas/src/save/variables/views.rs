//! Seeing through the wrappers of a `Save` script's variables, when it is watched.

use super::backwards::Backwards;
use super::cursor::Cursor;
use super::migrated::Migrated;
use super::wrappers::{Inclusive, Plain};
use crate::__private::{View, Viewer};

impl<T, V: View<T>> View<Backwards<T>> for Backwards<V> {
    fn show(variables: &Backwards<T>, viewer: Viewer<'_>) {
        V::show(&variables.0, viewer);
    }
}

/// The view of a variable that is wrapped.
pub struct Unwrapped<V>(pub V);

impl<T, V: View<T>> View<Plain<T>> for Unwrapped<V> {
    fn show(variable: &Plain<T>, viewer: Viewer<'_>) {
        V::show(&variable.0, viewer);
    }
}

impl<T, V: View<core::ops::RangeInclusive<T>>> View<Inclusive<T>> for Unwrapped<V> {
    fn show(variable: &Inclusive<T>, viewer: Viewer<'_>) {
        V::show(&variable.range, viewer);
    }
}

impl<T, Old, const HAS_DEFAULT: bool, V: View<T>> View<Migrated<T, Old, HAS_DEFAULT>>
    for Unwrapped<V>
{
    fn show(variable: &Migrated<T, Old, HAS_DEFAULT>, viewer: Viewer<'_>) {
        if let Some(value) = variable.value() {
            V::show(value, viewer);
        }
    }
}

/// The view of the `for` loop of this number.
pub struct Turn<const NUMBER: usize>;

impl<const NUMBER: usize, V, It, Q> View<Cursor<V, It, Q>> for Turn<NUMBER> {
    fn show(cursor: &Cursor<V, It, Q>, viewer: Viewer<'_>) {
        viewer.write(NUMBER, format_args!("turn {}", cursor.taken));
    }
}
