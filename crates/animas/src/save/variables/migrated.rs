//! A variable with a `#[save(default = ..)]` or a `#[save(from = ..)]`.

use alloc::format;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::key::in_words;
use super::wrappers::{has_equal_ends, is_unseen_range, unseen_range};
use super::{Changed, VariableReader, VariableWriter, Variables};
use crate::save::encoding::Bytes;
use crate::save::read::{Decoded, Loader};
use crate::save::{ChangeKind, SaveData, SaveError, Visited, Writer};

/// A value of one of the types that a variable once had: this one, or one of the `Others`.
#[derive(Clone)]
pub enum OneOf<T, Others> {
    This(T),
    Other(Others),
}

/// Ends that list of types.
#[derive(Clone)]
pub enum NoOther {}

impl<T, Others> OneOf<T, Others> {
    pub fn convert<New>(
        self,
        this: impl FnOnce(T) -> New,
        other: impl FnOnce(Others) -> New,
    ) -> New {
        match self {
            Self::This(old) => this(old),
            Self::Other(old) => other(old),
        }
    }
}

impl NoOther {
    pub fn convert<New>(self) -> New {
        match self {}
    }
}

pub trait OldTypes: Clone {
    /// Reads `item`, if it has exactly one of these types.
    fn read<'a>(item: Bytes<'a>, loader: &Loader<'a>) -> Option<Self>;
    fn write(&self, writer: &mut Writer) -> Visited;
}

impl<T: SaveData, Others: OldTypes> OldTypes for OneOf<T, Others> {
    fn read<'a>(item: Bytes<'a>, loader: &Loader<'a>) -> Option<Self> {
        loader.exactly(item).map(Self::This).or_else(|| Others::read(item, loader).map(Self::Other))
    }

    fn write(&self, writer: &mut Writer) -> Visited {
        match self {
            Self::This(old) => writer.write(old),
            Self::Other(old) => old.write(writer),
        }
    }
}

impl OldTypes for NoOther {
    fn read<'a>(_: Bytes<'a>, _: &Loader<'a>) -> Option<Self> {
        None
    }

    fn write(&self, _: &mut Writer) -> Visited {
        match *self {}
    }
}

/// The variable. It has no value of its own type only after a load, until the script's code next runs.
#[derive(Clone)]
pub struct Migrated<T, Old, const HAS_DEFAULT: bool>(State<T, Old>);

#[derive(Clone)]
enum State<T, Old> {
    Value(T),
    /// With the key that it was saved under.
    Old(Old, &'static str),
    Missing,
}

impl<T, Old, const HAS_DEFAULT: bool> Migrated<T, Old, HAS_DEFAULT> {
    #[inline]
    pub fn new(value: T) -> Self {
        Self(State::Value(value))
    }

    pub(super) fn value(&self) -> Option<&T> {
        let State::Value(value) = &self.0 else { return None };
        Some(value)
    }

    #[inline]
    pub fn or_else(self, convert: impl FnOnce(Old) -> T, default: impl FnOnce() -> T) -> T {
        match self.0 {
            State::Value(value) => value,
            State::Old(old, _) => convert(old),
            State::Missing => default(),
        }
    }
}

impl<T: Serialize, Old, const HAS_DEFAULT: bool> Serialize for Migrated<T, Old, HAS_DEFAULT> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            State::Value(value) => value.serialize(serializer),
            _ => Err(serde::ser::Error::custom("it has no value")),
        }
    }
}

impl<'de, T: Deserialize<'de>, Old, const HAS_DEFAULT: bool> Deserialize<'de>
    for Migrated<T, Old, HAS_DEFAULT>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}

/// The next variable as one of its old types, if it is to be converted. Under its present name, a
/// value of its present type never is, since this release may have saved it.
fn read_old<T: SaveData, Old: OldTypes>(
    reader: &mut VariableReader<'_, '_>,
) -> Option<State<T, Old>> {
    let (key, item) = reader.peek()?;
    let is_renamed = key != reader.upcoming().key;
    let old = Old::read(item, reader.loader).filter(|_| reader.loader.follows_edits())?;
    if !is_renamed && reader.loader.exactly::<T>(item).is_some() {
        return None;
    }
    reader.skip();
    Some(State::Old(old, key))
}

impl<T: SaveData, Old: OldTypes, const HAS_DEFAULT: bool> Variables
    for Migrated<T, Old, HAS_DEFAULT>
{
    fn record(&self, writer: &mut VariableWriter<'_>) -> Visited {
        // A cursor keeps its sources as it read them, and so may still have no value.
        match &self.0 {
            State::Value(value) if is_unseen_range::<T>(writer) && has_equal_ends(value)? => {
                Err(unseen_range(writer))
            }
            State::Value(value) => writer.write(value),
            State::Old(old, key) => {
                writer.next();
                writer.writer.add_to_checksum(key);
                writer.writer.keyed(key, |writer| old.write(writer))
            }
            State::Missing => {
                writer.next();
                writer.writer.add_to_checksum("");
                Ok(())
            }
        }
    }

    fn read(reader: &mut VariableReader<'_, '_>) -> Result<Self, SaveError> {
        let key = reader.upcoming().key;
        if let Some(old) = read_old(reader) {
            let what = || format!("{} is converted from its old type", in_words(key));
            reader.loader.log.remark(ChangeKind::Moved, what);
            return Ok(Self(old));
        }
        let value = if HAS_DEFAULT { reader.read_or_default()? } else { Some(reader.read()?) };
        Ok(Self(value.map_or(State::Missing, State::Value)))
    }
}

impl<T: SaveData, Old: OldTypes, const HAS_DEFAULT: bool> Changed
    for Migrated<T, Old, HAS_DEFAULT>
{
    fn put_back(&mut self, reader: &mut VariableReader<'_, '_>) -> Visited {
        if let Some(old) = read_old(reader) {
            self.0 = old;
        } else if let (_, Some(Decoded::Value(value))) = reader.try_read()? {
            self.0 = State::Value(value);
        }
        Ok(())
    }
}
