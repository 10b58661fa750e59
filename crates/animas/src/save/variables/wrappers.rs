//! What a script wraps each variable in while it waits, which decides how that is saved.

use alloc::format;
use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{VariableReader, VariableWriter, Variables, key};
use crate::save::encoding::{Bytes, Encoder, Output, Tag, is_inclusive_range};
use crate::save::{SaveData, SaveError, Visited};

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Plain<T>(pub(super) T);

impl<T> Plain<T> {
    #[inline]
    pub fn new(value: T) -> Self {
        Self(value)
    }

    #[inline]
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T: SaveData> Variables for Plain<T> {
    #[inline]
    fn record(&self, writer: &mut VariableWriter<'_>) -> Visited {
        if is_unseen_range::<T>(writer) {
            return Err(unseen_range(writer));
        }
        writer.write(&self.0)
    }

    #[inline]
    fn read(reader: &mut VariableReader<'_, '_>) -> Result<Self, SaveError> {
        reader.read().map(Self)
    }
}

/// The value of a chain such as `input!().tuning().rest`. The variable is described as the part of the
/// input that the chain starts with, and its one part has the key of the whole chain.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct InputValue<T>(pub(crate) T);

impl<T: SaveData> Variables for InputValue<T> {
    fn record(&self, writer: &mut VariableWriter<'_>) -> Visited {
        let variable = writer.next();
        VariableWriter::new(variable.parts, writer.writer).write(&self.0)
    }

    fn read(reader: &mut VariableReader<'_, '_>) -> Result<Self, SaveError> {
        reader.of_next_parts().read().map(Self)
    }
}

/// Serde leaves out whether an `a..=b` has given its last item. [`Inclusive`] mends that only where
/// the macro can see the range.
#[inline]
pub(super) fn is_unseen_range<T>(writer: &VariableWriter<'_>) -> bool {
    is_inclusive_range::<T>() && writer.upcoming().is_some_and(|variable| variable.mutable)
}

#[cold]
pub(super) fn unseen_range(writer: &mut VariableWriter<'_>) -> SaveError {
    let name = key::in_words(writer.next().key);
    SaveError::Unsupported(format!(
        "{name} is a `mut` inclusive range, whose end a save cannot see; declare it as plain \
         `let mut name = a..=b`, or use `a..b`"
    ))
}

/// Whether an inclusive range starts where it ends, as one does that has given its last item.
pub(super) fn has_equal_ends(range: &impl Serialize) -> Result<bool, SaveError> {
    let mut output = Output::new(false);
    Encoder::encode(&mut output, range)?;
    let mut fields = Bytes(&output.items);
    fields.tag()?;
    let mut next_value = || {
        fields.tag()?;
        fields.skip_payload(Tag::Key)?;
        fields.item()
    };
    Ok(next_value()?.0 == next_value()?.0)
}

/// A `mut` variable that is declared as `a..=b`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Inclusive<T> {
    pub(crate) range: RangeInclusive<T>,
    /// It has given its last item.
    #[serde(skip)]
    pub(crate) spent: bool,
}

impl<T: SaveData> Variables for Inclusive<T> {
    fn record(&self, writer: &mut VariableWriter<'_>) -> Visited {
        writer.write(&(self.range.clone(), self.spent))
    }

    fn read(reader: &mut VariableReader<'_, '_>) -> Result<Self, SaveError> {
        reader.read().map(|(range, spent)| Self { range, spent })
    }
}
