//! The state of a save: a row of values, each in postcard's encoding followed by a tag of its layout.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::layout::layout_of;
use super::{Save, SaveData, SaveError, Shape};

/// How deep boxes may nest in a save. Only recursion gets there.
const MAX_DEPTH: u32 = 256;

/// What [`Save::visit`] passes state through: it records while saving, and replaces while loading.
pub struct Archive<'a> {
    mode: Mode<'a>,
    depth: u32,
}

enum Mode<'a> {
    Saving(Vec<u8>),
    Loading(&'a [u8]),
}

impl<'a> Archive<'a> {
    pub(super) fn record(program: &mut impl Save) -> Result<Vec<u8>, SaveError> {
        let mut archive = Self { mode: Mode::Saving(Vec::new()), depth: 0 };
        program.visit(&mut archive)?;
        match archive.mode {
            Mode::Saving(bytes) => Ok(bytes),
            Mode::Loading(_) => unreachable!("an archive keeps its mode"),
        }
    }

    pub(super) fn restore(program: &mut impl Save, state: &'a [u8]) -> Result<(), SaveError> {
        let mut archive = Self { mode: Mode::Loading(state), depth: 0 };
        program.visit(&mut archive)?;
        if matches!(archive.mode, Mode::Loading([])) {
            Ok(())
        } else {
            Err(SaveError::OtherProgram)
        }
    }

    /// Whether state is being replaced rather than recorded.
    pub fn is_loading(&self) -> bool {
        matches!(self.mode, Mode::Loading(_))
    }

    /// Records or replaces one value.
    pub fn data<T: SaveData>(&mut self, value: &mut T) -> Result<(), SaveError> {
        if let Some(loaded) = self.exchange(value)? {
            *value = loaded;
        }
        Ok(())
    }

    /// Records or replaces a part that was built at run time, as `(seed, build(seed))`.
    ///
    /// Loading builds it again from the saved seed, and then loads its state.
    pub fn seeded<K: SaveData, S: Save>(
        &mut self,
        slot: &mut Option<(K, S)>,
        build: impl FnOnce(K) -> S,
    ) -> Result<(), SaveError> {
        if self.is_loading() {
            *slot = self.read::<Option<K>>()?.map(|seed| (seed.clone(), build(seed)));
        } else {
            self.write(&slot.as_ref().map(|(seed, _)| seed))?;
        }
        slot.as_mut().map_or(Ok(()), |(_, part)| part.visit(self))
    }

    /// Records `current`, or gives what is to replace it.
    pub(crate) fn exchange<T: SaveData>(&mut self, current: &T) -> Result<Option<T>, SaveError> {
        if self.is_loading() { self.read().map(Some) } else { self.write(current).map(|()| None) }
    }

    /// Records a number of parts, or gives the saved one, which the bytes left must be able to hold.
    pub(crate) fn count(&mut self, current: usize) -> Result<usize, SaveError> {
        let count = self.exchange(&current)?.unwrap_or(current);
        match self.mode {
            Mode::Loading(rest) if count > rest.len() => Err(SaveError::Damaged),
            _ => Ok(count),
        }
    }

    /// Records something fixed when the program was built, or checks that it is the same.
    pub(crate) fn expect(&mut self, shape: Shape) -> Result<(), SaveError> {
        match &mut self.mode {
            Mode::Saving(bytes) => bytes.extend(shape.tag()),
            Mode::Loading(rest) => {
                *rest = rest.strip_prefix(&shape.tag()).ok_or(SaveError::OtherProgram)?;
            }
        }
        Ok(())
    }

    pub(crate) fn expect_flag(&mut self, flag: bool) -> Result<(), SaveError> {
        self.expect(Shape(flag.into()))
    }

    /// Visits the inside of a box.
    pub(super) fn nested(
        &mut self,
        visit: impl FnOnce(&mut Self) -> Result<(), SaveError>,
    ) -> Result<(), SaveError> {
        if self.depth == MAX_DEPTH {
            return Err(SaveError::Unsupported(format!("boxes nest more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        visit(self)?;
        self.depth -= 1;
        Ok(())
    }

    /// Records a value. Call it only while saving.
    pub(crate) fn write<T: Serialize>(&mut self, value: &T) -> Result<(), SaveError> {
        let layout = layout_of(value)?;
        if let Mode::Saving(bytes) = &mut self.mode {
            *bytes = postcard::to_extend(value, core::mem::take(bytes))
                .map_err(|error| SaveError::Unsupported(format!("{error}")))?;
        }
        self.expect(layout)
    }

    /// Gives the next value, if it has the layout that was saved. Call it only while loading.
    pub(crate) fn read<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, SaveError> {
        let Mode::Loading(rest) = &mut self.mode else { unreachable!("read while saving") };
        let value;
        (value, *rest) = postcard::take_from_bytes(rest).map_err(|_| SaveError::OtherProgram)?;
        self.expect(layout_of(&value)?)?;
        Ok(value)
    }
}

impl fmt::Debug for Archive<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive").field("loading", &self.is_loading()).finish_non_exhaustive()
    }
}
