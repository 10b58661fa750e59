//! Reading format 1: a row of values, each in postcard's encoding followed by a tag of its layout.

mod layout;

use postcard::de_flavors::{Flavor, Slice};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Reader;
use crate::save::nesting::Nesting;
use crate::save::script::LoadScript;
use crate::save::variables::VariableSource;
use crate::save::{SaveError, Shape, Visited};

/// Postcard does not count how deep a value nests, so we watch the stack that it takes.
const MAX_STACK: usize = 1 << 19;

/// The state of one load of format 1.
pub struct Row<'a> {
    rest: &'a [u8],
    pub(super) nesting: Nesting,
}

/// Has `load` read all of `state`.
pub(super) fn load(state: &[u8], load: &mut dyn FnMut(&mut Reader<'_, '_>) -> Visited) -> Visited {
    let mut row = Row { rest: state, nesting: Nesting::default() };
    load(&mut Reader::Row(&mut row))?;
    if row.rest.is_empty() { Ok(()) } else { Err(SaveError::OtherProgram) }
}

impl Row<'_> {
    pub(super) fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// Gives the next value, if it has the layout that was saved.
    pub(crate) fn value<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, SaveError> {
        let source = Shallow { bytes: Slice::new(self.rest), start: stack_address() };
        let mut reader = postcard::Deserializer::from_flavor(source);
        let value = T::deserialize(&mut reader).map_err(|error| match error {
            TOO_DEEP => SaveError::TooDeep,
            _ => SaveError::OtherProgram,
        })?;
        self.rest = reader.finalize().map_err(|_| SaveError::OtherProgram)?;
        self.expect(layout::layout_of(&value)?)?;
        Ok(value)
    }

    pub(super) fn expect(&mut self, shape: Shape) -> Visited {
        self.rest = self.rest.strip_prefix(&shape.tag()).ok_or(SaveError::OtherProgram)?;
        Ok(())
    }

    /// A script is its result, or else the number of its line, its variables as a tuple, and its task.
    pub(super) fn script<S: LoadScript>(&mut self, script: &mut S) -> Visited {
        match self.value::<Result<usize, S::Result>>()? {
            Ok(line) if script.enter(line, &mut VariableSource::Row(self))? => {}
            Ok(_) => return Err(SaveError::OtherProgram),
            Err(result) => script.end_with(result),
        }
        script.load_task(&mut Reader::Row(self))
    }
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
