//! The trial load: a value is read back as soon as it is written, and the copy must write the same.

use alloc::format;
use alloc::string::{String, ToString};
use core::any::type_name;
use core::mem::discriminant;

use serde::Serialize;

use super::compare::Comparison;
use super::{Bytes, Decoder, Encoder, Lend, Numbers, Output, Table};
use crate::SaveError;
use crate::save::Visited;

const ONE_VARIANT_FITS_ANOTHER: &str =
    "an `untagged` enum loads as the first variant that fits, so give it a tag";

const BUFFERED: &str = "serde reads what is under `tag`, `untagged` or `flatten` through a buffer \
                        that some types cannot use, such as a `u128`, bitflags or a `Uuid`, so \
                        try it without that attribute";

/// A value that has been read back.
pub(crate) struct Loaded<T> {
    copy: T,
    /// See [`Decoder::least_untyped_depth`].
    least_untyped_depth: Option<u32>,
}

/// Reads a value as a strict load would, or says why that fails.
#[inline]
pub(crate) fn read_back<'a, 'de, T: serde::Deserialize<'de>, L: Lend<'a, 'de>>(
    mut written: Bytes<'a>,
    names: &[&'a str],
) -> Result<Loaded<T>, String> {
    let mut decoder = Decoder::<L>::new(&mut written, names, Numbers::SameType);
    let outcome = decoder.read();
    let least_untyped_depth = decoder.least_untyped_depth;
    match (outcome, decoder.dropped.first()) {
        (Ok(copy), None) => Ok(Loaded { copy, least_untyped_depth }),
        (Ok(_), Some(field)) => Err(format!("its field `{field}` is written but never read")),
        (Err(error), _) if least_untyped_depth.is_some() => Err(format!("{error}; {BUFFERED}")),
        (Err(error), _) => Err(error.to_string()),
    }
}

/// Writes `value`, and checks that `read` gives it back.
#[inline]
pub(crate) fn write_checked<T: Serialize>(
    output: &mut Output,
    value: &T,
    read: impl for<'a> FnOnce(Bytes<'a>, &[&'a str]) -> Result<Loaded<T>, String>,
) -> Visited {
    let start = output.items.len();
    Encoder::encode(output, value)?;
    let loaded = read(Bytes(&output.items[start..]), &output.names)
        .map_err(|cause| refusal(type_name::<T>(), "would not load again", &cause, false))?;
    let is_untyped = loaded.least_untyped_depth.is_some();
    let mut difference = written_differently(output, start, value, &loaded.copy)?;
    if difference.is_none() && is_untyped {
        difference = other_variant(value, &loaded)?;
    }
    discard(loaded.copy);
    difference.map_or(Ok(()), |how| {
        Err(refusal(type_name::<T>(), "would load as another value", &how, is_untyped))
    })
}

#[cold]
fn refusal(type_name: &str, what: &str, cause: &str, may_be_untagged: bool) -> SaveError {
    let remedy = if may_be_untagged { format!("; {ONE_VARIANT_FITS_ANOTHER}") } else { "".into() };
    SaveError::Unsupported(format!("a `{type_name}` {what}: {cause}{remedy}"))
}

/// A copy that has no room for a pointer owns no memory, so its `Drop` need not run.
#[inline]
fn discard<T>(copy: T) {
    if align_of::<T>() < align_of::<usize>() {
        core::mem::forget(copy);
    }
}

/// Says how what `copy` writes differs from what `value` wrote from `start` on, if it does.
#[inline]
fn written_differently<T: Serialize>(
    output: &mut Output,
    start: usize,
    value: &T,
    copy: &T,
) -> Result<Option<String>, SaveError> {
    let Some(difference) = write_again(output, start, copy)? else { return Ok(None) };
    // What a type writes may depend on a clock, and then there is nothing to compare.
    let is_steady = write_again(output, start, value)?.is_none();
    Ok(is_steady.then_some(difference))
}

/// Says how `again` differs from what was written from `start` on, and takes it out again.
#[inline]
fn write_again<T: Serialize>(
    output: &mut Output,
    start: usize,
    again: &T,
) -> Result<Option<String>, SaveError> {
    let (end, tables) = (output.items.len(), output.tables.len());
    Encoder::encode(output, again)?;
    output.tables.truncate(tables);
    let (first, second) = output.items[start..].split_at(end - start);
    let difference = if first == second { None } else { compare(output, start, end)? };
    output.items.truncate(end);
    Ok(difference)
}

/// Compares the items at `start` and at `end`. What has only changed its order is noted as a table.
#[cold]
fn compare(output: &mut Output, start: usize, end: usize) -> Result<Option<String>, SaveError> {
    let (first, second) = output.items[start..].split_at(end - start);
    let mut comparison = Comparison::new(&output.names);
    let difference = comparison.difference(Bytes(first), Bytes(second))?;
    for item in comparison.reordered {
        let bytes = output.place_of(item);
        let since_start = output.tables.iter().rev().take_while(|table| table.bytes.end > start);
        let mut inside = since_start.filter(|table| table.is_inside(&bytes));
        if inside.next().is_none() {
            output.tables.push(Table { bytes, length: None });
        }
    }
    Ok(difference)
}

/// Tells apart the variants of an untagged enum that write the same bytes, where serde shows enough.
fn other_variant<T: Serialize>(value: &T, loaded: &Loaded<T>) -> Result<Option<String>, SaveError> {
    let is_other_at_the_top =
        loaded.least_untyped_depth == Some(0) && discriminant(value) != discriminant(&loaded.copy);
    let is_other = is_other_at_the_top || Encoder::types(value)? != Encoder::types(&loaded.copy)?;
    Ok(is_other.then(|| "a variant comes back as another that is written alike".into()))
}
