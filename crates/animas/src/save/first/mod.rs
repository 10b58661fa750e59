//! Reading format 1: a row of values, each in postcard's encoding followed by a tag of its layout.

mod layout;

use postcard::de_flavors::{Flavor, Slice};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{SaveError, Shape};

/// Postcard does not count how deep a value nests, so we watch the stack that it takes.
const MAX_STACK: usize = 1 << 19;

/// Gives the next value, if it has the layout that was saved.
pub(super) fn read<T: Serialize + DeserializeOwned>(rest: &mut &[u8]) -> Result<T, SaveError> {
    let source = Shallow { bytes: Slice::new(rest), start: stack_address() };
    let mut reader = postcard::Deserializer::from_flavor(source);
    let value = T::deserialize(&mut reader).map_err(|error| match error {
        TOO_DEEP => SaveError::TooDeep,
        _ => SaveError::OtherProgram,
    })?;
    *rest = reader.finalize().map_err(|_| SaveError::OtherProgram)?;
    expect(rest, layout::layout_of(&value)?)?;
    Ok(value)
}

pub(super) fn expect(rest: &mut &[u8], shape: Shape) -> Result<(), SaveError> {
    *rest = rest.strip_prefix(&shape.tag()).ok_or(SaveError::OtherProgram)?;
    Ok(())
}

/// An error that reading never gives of itself.
const TOO_DEEP: postcard::Error = postcard::Error::SerializeBufferFull;

#[inline(always)]
fn stack_address() -> usize {
    let here = 0_u8;
    (&raw const *core::hint::black_box(&here)).addr()
}

struct Shallow<'a> {
    bytes: Slice<'a>,
    start: usize,
}

impl<'a> Flavor<'a> for Shallow<'a> {
    type Remainder = &'a [u8];
    type Source = &'a [u8];

    fn pop(&mut self) -> postcard::Result<u8> {
        if stack_address().abs_diff(self.start) > MAX_STACK {
            Err(TOO_DEEP)
        } else {
            self.bytes.pop()
        }
    }

    fn size_hint(&self) -> Option<usize> {
        self.bytes.size_hint()
    }

    fn try_take_n(&mut self, count: usize) -> postcard::Result<&'a [u8]> {
        self.bytes.try_take_n(count)
    }

    fn finalize(self) -> postcard::Result<&'a [u8]> {
        self.bytes.finalize()
    }
}
