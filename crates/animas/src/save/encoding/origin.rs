//! Knowing a hash table or an inclusive range in generic code, where no trait can be asked for.
//!
//! Serde writes a `HashSet` exactly as it writes a `Vec`, so only the type tells them apart. Each is
//! known by the whole path from its crate's root, which no type of the user's can have.

use core::any::type_name;
use core::ops::RangeInclusive;

/// Whether `I` is an iterator of a hash table of `std` or `hashbrown`, or an adapter over one.
#[inline]
pub(crate) fn is_in_hash_order<I: Iterator>() -> bool {
    let mut path = type_name::<I>();
    while path.starts_with("core::iter::adapters::") {
        path = path.split_once('<').map_or("", |(_, inner)| inner);
    }
    path.starts_with("std::collections::hash::") || path.starts_with("hashbrown::")
}

#[inline]
pub(crate) fn is_inclusive_range<T>() -> bool {
    let path = type_name::<RangeInclusive<()>>().strip_suffix("()>");
    path.is_some_and(|path| type_name::<T>().starts_with(path))
}
