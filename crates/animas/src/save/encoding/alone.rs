//! A value as bytes that carry their own names, for a load to read later or not at all.
//!
//! A macro can safely ask only whether a type is `Deserialize<'static>`. A `&str` is, and fails here.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::lend::Copying;
use super::{Bytes, Decoder, Numbers, Output, read_back, write_checked};
use crate::SaveError;

pub(crate) fn write_alone<T>(value: &T) -> Result<Vec<u8>, SaveError>
where
    T: Serialize + Deserialize<'static>,
{
    let mut output = Output::new(false);
    write_checked(&mut output, value, |bytes, names| read_back::<T, Copying>(bytes, names))?;
    Ok(output.finish(&[]))
}

/// Gives nothing if the value has another type by now.
pub(crate) fn read_alone<T: Deserialize<'static>>(bytes: &[u8]) -> Option<T> {
    let mut input = Bytes(bytes);
    let count: usize = input.number().ok()?;
    let names: Vec<&str> = (0..count).map(|_| input.text().ok()).collect::<Option<_>>()?;
    let _no_outlines: usize = input.number().ok()?;
    Decoder::<Copying>::new(&mut input, &names, Numbers::AnyThatFits).read().ok()
}
