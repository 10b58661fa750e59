//! Writes a value through serde.

use alloc::format;
use alloc::vec::Vec;

use serde::ser::{self, Serialize, SerializeMap, SerializeSeq};

use super::{MAX_VALUE_DEPTH, Output, Table, Tag, is_in_hash_order};
use crate::SaveError;
use crate::save::shape::hash_of;

type Written = Result<(), SaveError>;

/// The name of a newtype whose value a load may replace, as `bevy_animas` does an entity's id. A later
/// load could not know it by its digest, so it has none.
pub const REMAPPED: &str = "animas::Remapped";

pub(crate) struct Encoder<'o> {
    output: &'o mut Output,
    depth: u32,
    /// Whether to sort the entries of a map that come one by one, which may be a hash table's.
    sorts_loose_maps: bool,
    is_for_digest: bool,
    /// See [`types`](Self::types).
    types: Option<u64>,
}

impl<'o> Encoder<'o> {
    #[inline]
    fn new(output: &'o mut Output) -> Self {
        let sorts_loose_maps = output.for_checksum;
        Self { sorts_loose_maps, is_for_digest: false, output, depth: 0, types: None }
    }

    #[inline]
    pub(crate) fn encode<T: Serialize + ?Sized>(output: &'o mut Output, value: &T) -> Written {
        Self::new(output).value(value)
    }

    /// Writes `value` for a hash that saves hold, so that these bytes can never change.
    pub(crate) fn encode_for_digest<T: Serialize>(output: &'o mut Output, value: &T) -> Written {
        Self { sorts_loose_maps: false, is_for_digest: true, ..Self::new(output) }.value(value)
    }

    /// A hash of the names of the structs and enums in `value`, which serde shows but a save leaves out.
    /// It is a sum, so order makes no difference.
    pub(super) fn types<T: Serialize>(value: &T) -> Result<Option<u64>, SaveError> {
        let mut output = Output::new(false);
        let mut encoder = Encoder { types: Some(0), ..Encoder::new(&mut output) };
        encoder.value(value)?;
        Ok(encoder.types)
    }

    #[inline]
    fn pass_type(&mut self, name: &str) {
        if let Some(types) = &mut self.types {
            *types = types.wrapping_add(hash_of(name.as_bytes()));
        }
    }

    #[inline]
    fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        if self.depth > MAX_VALUE_DEPTH {
            return Err(too_deep());
        }
        self.depth += 1;
        value.serialize(&mut *self)?;
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn variant(&mut self, tag: Tag, of: &str, variant: &'static str) {
        self.pass_type(of);
        self.output.named(tag, variant);
    }

    #[inline]
    fn open<'e>(&'e mut self, tag: Tag) -> Compound<'e, 'o> {
        self.output.tag(tag);
        Compound { encoder: self }
    }

    #[inline]
    fn open_collection<'e>(&'e mut self, tag: Tag, is_sorted: bool) -> Collection<'e, 'o> {
        self.output.tag(tag);
        Collection { encoder: self, starts: is_sorted.then(Vec::new) }
    }

    /// Writes the `entries` of a collection. A checksum sorts a hash table, and a save notes it.
    fn collection<I: Iterator>(
        &mut self,
        tag: Tag,
        entries: I,
        write: impl Fn(&mut Collection<'_, 'o>, I::Item) -> Written,
    ) -> Written {
        let is_hashed = is_in_hash_order::<I>();
        let (start, mut length) = (self.output.items.len(), 0);
        let mut collection = self.open_collection(tag, is_hashed && self.output.for_checksum);
        for entry in entries {
            write(&mut collection, entry)?;
            length += 1;
        }
        collection.close();
        if is_hashed && !self.output.for_checksum {
            let bytes = start..self.output.items.len();
            self.output.tables.push(Table { bytes, length: Some(length) });
        }
        Ok(())
    }
}

#[cold]
fn too_deep() -> SaveError {
    SaveError::Unsupported(format!("a value nests more than {MAX_VALUE_DEPTH} deep"))
}

macro_rules! integers {
    ($($method:ident($ty:ty) $tag:ident $write:ident,)*) => {$(
        #[inline]
        fn $method(self, value: $ty) -> Written {
            self.output.$write(Tag::$tag, value.into());
            Ok(())
        }
    )*};
}

impl<'e, 'o> ser::Serializer for &'e mut Encoder<'o> {
    type Ok = ();
    type Error = SaveError;
    type SerializeSeq = Collection<'e, 'o>;
    type SerializeTuple = Compound<'e, 'o>;
    type SerializeTupleStruct = Compound<'e, 'o>;
    type SerializeTupleVariant = Compound<'e, 'o>;
    type SerializeMap = Collection<'e, 'o>;
    type SerializeStruct = Compound<'e, 'o>;
    type SerializeStructVariant = Compound<'e, 'o>;

    integers! {
        serialize_u8(u8) U8 number, serialize_u16(u16) U16 number, serialize_u32(u32) U32 number,
        serialize_u64(u64) U64 number, serialize_u128(u128) U128 number,
        serialize_i8(i8) I8 signed, serialize_i16(i16) I16 signed, serialize_i32(i32) I32 signed,
        serialize_i64(i64) I64 signed, serialize_i128(i128) I128 signed,
        serialize_char(char) Char number, serialize_bytes(&[u8]) Bytes bytes,
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Written {
        self.output.tag(if value { Tag::True } else { Tag::False });
        Ok(())
    }

    #[inline]
    fn serialize_f32(self, value: f32) -> Written {
        self.output.word(Tag::F32, value.to_le_bytes());
        Ok(())
    }

    #[inline]
    fn serialize_f64(self, value: f64) -> Written {
        self.output.tag(Tag::F64);
        self.output.items.extend(value.to_le_bytes());
        Ok(())
    }

    fn serialize_str(self, value: &str) -> Written {
        self.output.bytes(Tag::Text, value.as_bytes());
        Ok(())
    }

    #[inline]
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

    fn serialize_unit_struct(self, name: &'static str) -> Written {
        self.pass_type(name);
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, name: &'static str, _: u32, variant: &'static str) -> Written {
        self.variant(Tag::UnitVariant, name, variant);
        Ok(())
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Written {
        if self.is_for_digest && name == REMAPPED {
            return Err(SaveError::Unsupported("a remapped value has no digest".into()));
        }
        self.pass_type(name);
        self.value(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Written {
        self.variant(Tag::Variant, name, variant);
        self.value(value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Collection<'e, 'o>, SaveError> {
        Ok(self.open_collection(Tag::List, false))
    }

    fn serialize_tuple(self, _: usize) -> Result<Compound<'e, 'o>, SaveError> {
        Ok(self.open(Tag::Tuple))
    }

    fn serialize_tuple_struct(
        self,
        name: &'static str,
        _: usize,
    ) -> Result<Compound<'e, 'o>, SaveError> {
        self.pass_type(name);
        Ok(self.open(Tag::Tuple))
    }

    fn serialize_tuple_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'e, 'o>, SaveError> {
        self.variant(Tag::Variant, name, variant);
        Ok(self.open(Tag::Tuple))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Collection<'e, 'o>, SaveError> {
        Ok(self.open_collection(Tag::Map, self.sorts_loose_maps))
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Compound<'e, 'o>, SaveError> {
        self.pass_type(name);
        Ok(self.open(Tag::Struct))
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'e, 'o>, SaveError> {
        self.variant(Tag::Variant, name, variant);
        Ok(self.open(Tag::Struct))
    }

    fn collect_seq<C: IntoIterator<Item: Serialize>>(self, items: C) -> Written {
        self.collection(Tag::List, items.into_iter(), |list, item| list.serialize_element(&item))
    }

    fn collect_map<K: Serialize, V: Serialize, C: IntoIterator<Item = (K, V)>>(
        self,
        entries: C,
    ) -> Written {
        self.collection(Tag::Map, entries.into_iter(), |map, (key, value)| {
            map.serialize_entry(&key, &value)
        })
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// A tuple or a struct whose fields are still coming.
pub(crate) struct Compound<'e, 'o> {
    encoder: &'e mut Encoder<'o>,
}

/// Implements one of serde's compound traits: its method adds a field, under a key if it has one.
macro_rules! compound {
    ($($trait:ident { $method:ident($($key:ident)?) })*) => {$(
        impl ser::$trait for Compound<'_, '_> {
            type Ok = ();
            type Error = SaveError;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Written {
                $(self.encoder.output.named(Tag::Key, $key);)?
                self.encoder.value(value)
            }

            #[inline]
            fn end(self) -> Written {
                self.encoder.output.tag(Tag::End);
                Ok(())
            }
        }
    )*};
}

compound! {
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeStruct { serialize_field(key) }
    SerializeStructVariant { serialize_field(key) }
}

/// A list or a map whose entries are still coming.
pub(crate) struct Collection<'e, 'o> {
    encoder: &'e mut Encoder<'o>,
    /// Where each entry starts, if they are to be sorted.
    starts: Option<Vec<usize>>,
}

impl Collection<'_, '_> {
    #[inline]
    fn start_entry<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        if let Some(starts) = &mut self.starts {
            starts.push(self.encoder.output.items.len());
        }
        self.encoder.value(value)
    }

    #[inline]
    fn close(self) {
        if let Some(starts) = self.starts {
            sort_entries(&mut self.encoder.output.items, starts);
        }
        self.encoder.output.tag(Tag::End);
    }
}

/// Sorts the entries at the end of `items` by their bytes.
fn sort_entries(items: &mut Vec<u8>, mut starts: Vec<usize>) {
    starts.push(items.len());
    let mut entries = Vec::from_iter(starts.windows(2).map(|pair| &items[pair[0]..pair[1]]));
    entries.sort_unstable();
    let sorted = entries.concat();
    items.truncate(starts[0]);
    items.extend(sorted);
}

impl SerializeSeq for Collection<'_, '_> {
    type Ok = ();
    type Error = SaveError;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        self.start_entry(value)
    }

    fn end(self) -> Written {
        self.close();
        Ok(())
    }
}

impl SerializeMap for Collection<'_, '_> {
    type Ok = ();
    type Error = SaveError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written {
        self.start_entry(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        self.encoder.value(value)
    }

    fn end(self) -> Written {
        self.close();
        Ok(())
    }
}
