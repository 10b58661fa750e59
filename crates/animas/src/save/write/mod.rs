//! Writing a save, which is always in the latest format.

mod described;
mod hashed;

use alloc::format;
use alloc::vec::Vec;

pub(crate) use hashed::Sources;

use super::encoding::{Encoder, Lending, Output, Tag, read_back, write_checked};
use super::nesting::{MAX_BOX_DEPTH, Nesting};
use super::shape::hash_of;
use super::{Save, SaveData, SaveError, Shape, Visited, envelope};
use crate::kernel::description::ScriptLine;

/// The state of one save or checksum.
pub struct Writer {
    output: Output,
    nesting: Nesting,
    /// Where each script that was written is waiting, if someone asks for that.
    places: Option<Vec<ScriptLine>>,
    lists: Vec<hashed::List>,
    has_placed_error: bool,
}

pub(super) fn save(program: &impl Save, shape: Shape) -> Result<Vec<u8>, SaveError> {
    let mut writer = Writer::new(Output::new(false));
    writer.record(program)?;
    Ok(envelope::seal(shape, &writer.output.finish()))
}

pub(super) fn checksum(program: &impl Save) -> Result<u64, SaveError> {
    let mut writer = Writer::new(Output::new(true));
    writer.record(program)?;
    Ok(hash_of(&writer.output.items))
}

/// Where each script that a save of `program` would hold is waiting.
pub fn places(program: &impl Save) -> Result<Vec<ScriptLine>, SaveError> {
    let mut writer = Writer::new(Output::new(true));
    writer.places = Some(Vec::new());
    writer.record(program)?;
    Ok(writer.places.unwrap_or_default())
}

/// Values.
impl Writer {
    fn new(output: Output) -> Self {
        Self {
            output,
            nesting: Nesting::default(),
            places: None,
            lists: Vec::new(),
            has_placed_error: false,
        }
    }

    /// Whether the bytes will only be hashed.
    pub(crate) fn is_for_checksum(&self) -> bool {
        self.output.for_checksum
    }

    /// Records a value, and checks that a load gives it back.
    pub fn write<T: SaveData>(&mut self, value: &T) -> Visited {
        if self.output.for_checksum {
            return Encoder::encode(&mut self.output, value);
        }
        write_checked(&mut self.output, value, |bytes, names| read_back::<T, Lending>(bytes, names))
    }

    /// Says where a refusal comes from, unless a script or a struct further in has said so.
    #[cold]
    fn place(&mut self, error: SaveError, name: &str, file: &str, line: u32) -> SaveError {
        match core::mem::replace(&mut self.has_placed_error, true) {
            true => error,
            false => error.about(&format!("`{name}` ({file}:{line})")),
        }
    }

    /// Records what loads as `(a, b)`.
    pub(crate) fn write_pair<A: SaveData, B: SaveData>(&mut self, a: &A, b: &B) -> Visited {
        self.output.tag(Tag::Tuple);
        self.write(a)?;
        self.write(b)?;
        self.output.tag(Tag::End);
        Ok(())
    }

    /// Records a value of ours, which needs no trial load.
    pub(crate) fn write_own(&mut self, value: &impl serde::Serialize) -> Visited {
        Encoder::encode(&mut self.output, value)
    }

    pub(crate) fn write_bytes(&mut self, bytes: &[u8]) {
        self.output.tag(Tag::Bytes);
        self.output.bytes(bytes);
    }

    /// Records a number of ours.
    pub(crate) fn write_number(&mut self, number: usize) {
        self.output.tag(Tag::U64);
        self.output.number(number as u128);
    }

    /// Records what tells this part from others, which every load checks.
    pub(crate) fn identify(&mut self, shape: Shape) {
        self.output.tag(Tag::Shape);
        self.output.items.extend(shape.tag());
    }

    /// Records something fixed when the program was built, which only a strict load checks.
    pub(crate) fn expect(&mut self, shape: Shape) -> Visited {
        self.output.tag(Tag::Check);
        self.output.items.extend(shape.tag());
        Ok(())
    }

    pub(crate) fn expect_flag(&mut self, flag: bool) -> Visited {
        self.expect(Shape::of_hash(flag.into()))
    }

    /// Whether a timer here is saved. One that has not started is a setting, which a patch may tune.
    pub(crate) fn has_timers(&self) -> bool {
        !self.nesting.is_template
    }
}

/// Parts.
impl Writer {
    /// Records a part. A hand-written one names nothing, so it is wrapped in its shape.
    pub(crate) fn record<S: Save>(&mut self, part: &S) -> Visited {
        match const { S::SHAPE.of_hand_written() } {
            None => part.record(self),
            Some(shape) => self.node(super::HAND_WRITTEN, |writer| {
                writer.identify(shape);
                part.record(writer)
            }),
        }
    }

    /// Records a part that was built at run time, after the seed that it was built from.
    pub(crate) fn record_seeded<K: SaveData, S: Save>(&mut self, slot: Option<&(K, S)>) -> Visited {
        let Some((seed, part)) = slot else { return self.write(&None::<K>) };
        self.output.tag(Tag::Some);
        let seed = self.sources(|writer| writer.write(seed))?;
        self.built_from(&seed, None, |writer| writer.rebuilding(|writer| writer.record(part)))
    }

    /// Records, as one item, a part that a load builds again from saved values.
    pub(crate) fn record_rebuilt<S: Save>(&mut self, part: &S) -> Visited {
        self.grouped(|writer| writer.rebuilding(|writer| writer.record(part)))
    }

    /// Records what `write` does as one item under `key`.
    pub(crate) fn keyed(
        &mut self,
        key: &'static str,
        write: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        self.output.named(Tag::Key, key);
        write(self)
    }

    /// Records all that `write` does as one item.
    pub(crate) fn grouped(&mut self, write: impl FnOnce(&mut Self) -> Visited) -> Visited {
        self.output.tag(Tag::Group);
        write(self)?;
        self.output.tag(Tag::End);
        Ok(())
    }

    /// Records the state of a combinator called `name`.
    pub(crate) fn node(
        &mut self,
        name: &'static str,
        write: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        self.node_if(Some(name), write)
    }

    pub(crate) fn node_if(
        &mut self,
        name: Option<&'static str>,
        write: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        if let Some(name) = name {
            self.output.named(Tag::Part, name);
        }
        write(self)?;
        if name.is_some() {
            self.output.tag(Tag::End);
        }
        Ok(())
    }

    fn nested(&mut self, nesting: Nesting, write: impl FnOnce(&mut Self) -> Visited) -> Visited {
        let outer = core::mem::replace(&mut self.nesting, nesting);
        let outcome = write(self);
        self.nesting = outer;
        outcome
    }

    /// Records the inside of a box.
    pub(crate) fn boxed(&mut self, write: impl FnOnce(&mut Self) -> Visited) -> Visited {
        let too_deep =
            || SaveError::Unsupported(format!("boxes nest more than {MAX_BOX_DEPTH} deep"));
        self.nested(self.nesting.in_box().ok_or_else(too_deep)?, write)
    }

    /// Records a part that a load builds again from saved values.
    pub(crate) fn rebuilding(&mut self, write: impl FnOnce(&mut Self) -> Visited) -> Visited {
        self.nested(self.nesting.in_rebuilt(), write)
    }

    /// Records the unstarted copy that later turns start from, unless a load builds that again anyway.
    pub(crate) fn template<S: Save>(&mut self, part: &S) -> Visited {
        if self.nesting.is_rebuilt {
            return Ok(());
        }
        self.nested(self.nesting.in_template(), |writer| writer.record(part))
    }
}
