//! Writes a value through serde.

use alloc::format;
use alloc::vec::Vec;
use core::any::type_name;
use core::mem::needs_drop;

use serde::ser::{self, Serialize, SerializeMap, SerializeSeq};

use super::{MAX_VALUE_DEPTH, Output, Tag};
use crate::SaveError;

type Written = Result<(), SaveError>;

pub(crate) struct Encoder<'o> {
    output: &'o mut Output,
    depth: u32,
    /// Whether the type being written does anything when it is dropped.
    drops: bool,
    /// Whether some struct does so although its fields do not, which means that it has a `Drop`.
    saw_own_drop: bool,
}

impl<'o> Encoder<'o> {
    /// Writes `value`, and tells whether dropping a copy of it would seem to run the user's code.
    pub(crate) fn encode<T: Serialize + ?Sized>(
        output: &'o mut Output,
        value: &T,
    ) -> Result<bool, SaveError> {
        let mut encoder = Self { output, depth: 0, drops: false, saw_own_drop: false };
        encoder.value(value)?;
        Ok(encoder.saw_own_drop)
    }

    fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        if self.depth > MAX_VALUE_DEPTH {
            return Err(SaveError::Unsupported(format!(
                "a value nests more than {MAX_VALUE_DEPTH} deep"
            )));
        }
        self.drops = needs_drop::<T>();
        self.depth += 1;
        value.serialize(&mut *self)?;
        self.depth -= 1;
        Ok(())
    }

    fn open<'e>(&'e mut self, tag: Tag) -> Result<Compound<'e, 'o>, SaveError> {
        self.output.tag(tag);
        Ok(Compound { encoder: self, unexplained_drop: false })
    }

    fn open_struct<'e>(&'e mut self, tag: Tag) -> Result<Compound<'e, 'o>, SaveError> {
        self.output.tag(tag);
        Ok(Compound { unexplained_drop: self.drops, encoder: self })
    }

    /// Writes the `entries` of a collection of type `C`, sorted if its order must not show.
    fn collection<C, E>(
        &mut self,
        tag: Tag,
        entries: impl Iterator<Item = E>,
        write: fn(&mut Compound<'_, 'o>, E) -> Written,
    ) -> Written {
        let is_unordered = self.output.for_checksum && {
            let name = type_name::<C>().split('<').next().unwrap_or_default();
            name.ends_with("HashMap") || name.ends_with("HashSet")
        };
        let mut compound = self.open(tag)?;
        let start = compound.encoder.output.items.len();
        let mut sorted = Vec::new();
        for entry in entries {
            write(&mut compound, entry)?;
            if is_unordered {
                sorted.push(compound.encoder.output.items.split_off(start));
            }
        }
        sorted.sort_unstable();
        compound.encoder.output.items.extend(sorted.into_iter().flatten());
        compound.close()
    }
}

macro_rules! integers {
    ($($method:ident($ty:ty) $tag:ident $write:ident,)*) => {$(
        #[inline]
        fn $method(self, value: $ty) -> Written {
            self.output.tag(Tag::$tag);
            self.output.$write(value.into());
            Ok(())
        }
    )*};
}

impl<'e, 'o> ser::Serializer for &'e mut Encoder<'o> {
    type Ok = ();
    type Error = SaveError;
    type SerializeSeq = Compound<'e, 'o>;
    type SerializeTuple = Compound<'e, 'o>;
    type SerializeTupleStruct = Compound<'e, 'o>;
    type SerializeTupleVariant = Compound<'e, 'o>;
    type SerializeMap = Compound<'e, 'o>;
    type SerializeStruct = Compound<'e, 'o>;
    type SerializeStructVariant = Compound<'e, 'o>;

    integers! {
        serialize_u8(u8) U8 number, serialize_u16(u16) U16 number, serialize_u32(u32) U32 number,
        serialize_u64(u64) U64 number, serialize_u128(u128) U128 number,
        serialize_i8(i8) I8 signed, serialize_i16(i16) I16 signed, serialize_i32(i32) I32 signed,
        serialize_i64(i64) I64 signed, serialize_i128(i128) I128 signed,
        serialize_char(char) Char number, serialize_bytes(&[u8]) Bytes bytes,
    }

    fn serialize_bool(self, value: bool) -> Written {
        self.output.tag(if value { Tag::True } else { Tag::False });
        Ok(())
    }

    fn serialize_f32(self, value: f32) -> Written {
        self.output.tag(Tag::F32);
        self.output.items.extend(value.to_le_bytes());
        Ok(())
    }

    fn serialize_f64(self, value: f64) -> Written {
        self.output.tag(Tag::F64);
        self.output.items.extend(value.to_le_bytes());
        Ok(())
    }

    fn serialize_str(self, value: &str) -> Written {
        self.output.tag(Tag::Text);
        self.output.bytes(value.as_bytes());
        Ok(())
    }

    fn serialize_none(self) -> Written {
        self.output.tag(Tag::None);
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        self.output.tag(Tag::Some);
        self.value(value)
    }

    fn serialize_unit(self) -> Written {
        self.output.tag(Tag::Unit);
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Written {
        self.saw_own_drop |= self.drops;
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Written {
        self.output.named(Tag::UnitVariant, variant);
        Ok(())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Written {
        self.saw_own_drop |= self.drops && !needs_drop::<T>();
        self.value(value)
    }

    fn serialize_newtype_variant<T>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Written
    where
        T: Serialize + ?Sized,
    {
        self.output.named(Tag::Variant, variant);
        self.value(value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Compound<'e, 'o>, SaveError> {
        self.open(Tag::List)
    }

    fn serialize_tuple(self, _: usize) -> Result<Compound<'e, 'o>, SaveError> {
        self.open(Tag::Tuple)
    }

    fn serialize_tuple_struct(
        self,
        _: &'static str,
        _: usize,
    ) -> Result<Compound<'e, 'o>, SaveError> {
        self.open_struct(Tag::Tuple)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'e, 'o>, SaveError> {
        self.output.named(Tag::Variant, variant);
        self.open(Tag::Tuple)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'e, 'o>, SaveError> {
        self.open(Tag::Map)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Compound<'e, 'o>, SaveError> {
        self.open_struct(Tag::Struct)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'e, 'o>, SaveError> {
        self.output.named(Tag::Variant, variant);
        self.open(Tag::Struct)
    }

    fn collect_seq<C: IntoIterator<Item: Serialize>>(self, items: C) -> Written {
        self.collection::<C, _>(Tag::List, items.into_iter(), |list, item| {
            list.serialize_element(&item)
        })
    }

    fn collect_map<K: Serialize, V: Serialize, C: IntoIterator<Item = (K, V)>>(
        self,
        entries: C,
    ) -> Written {
        self.collection::<C, _>(Tag::Map, entries.into_iter(), |map, (key, value)| {
            map.serialize_entry(&key, &value)
        })
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// A value whose parts are still coming.
pub(crate) struct Compound<'e, 'o> {
    encoder: &'e mut Encoder<'o>,
    /// It is a struct that does something when dropped, and none of its fields so far does.
    unexplained_drop: bool,
}

impl Compound<'_, '_> {
    fn close(self) -> Written {
        self.encoder.saw_own_drop |= self.unexplained_drop;
        self.encoder.output.tag(Tag::End);
        Ok(())
    }
}

/// Implements one of serde's compound traits: each method adds its value, under a key if it has one.
macro_rules! compound {
    ($($trait:ident { $($method:ident($($key:ident)?))* })*) => {$(
        impl ser::$trait for Compound<'_, '_> {
            type Ok = ();
            type Error = SaveError;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Written {
                $(self.encoder.output.named(Tag::Key, $key);)?
                self.unexplained_drop &= !needs_drop::<T>();
                self.encoder.value(value)
            })*

            fn end(self) -> Written {
                self.close()
            }
        }
    )*};
}

compound! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(key) }
    SerializeStructVariant { serialize_field(key) }
}
