//! Knowing a hash table, an inclusive range or a number in generic code, where no trait can be asked for.
//!
//! Serde writes a `HashSet` exactly as it writes a `Vec`, so only the type tells them apart. Each is
//! known by the whole path from its crate's root, which no type of the user's can have.

use core::any::type_name;
use core::ops::RangeInclusive;

use crate::{Id, Never, Time};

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

/// Whether `T` is a number of Rust's or of ours, or an `Option` of one. Those always load as they were
/// written, so they need no trial. A type that this misses only costs time.
#[inline]
pub(crate) fn is_plain_number<T>() -> bool {
    macro_rules! is_one_of {
        ($($number:ty),*) => {
            $(type_name::<T>() == type_name::<$number>() || type_name::<T>() == type_name::<Option<$number>>())||*
        };
    }
    is_one_of!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64, (), Time, Id, Never)
}
