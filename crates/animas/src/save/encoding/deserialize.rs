//! Reads a value through serde. Fields and variants go by name, and every other type must be the
//! one that was saved, unless [`Numbers`] lets a number change its type.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};

use super::number::Number;
use super::{Bytes, Damaged, Lend, Lending, MAX_VALUE_DEPTH, Numbers, Tag};
use crate::SaveError;

#[derive(Debug)]
pub(crate) enum ValueError {
    /// The bytes are sound, but hold another type, as this says.
    Mismatch(String),
    Unreadable(SaveError),
}

type Read<T> = Result<T, ValueError>;

impl ValueError {
    /// Names the struct that holds the mismatch, unless an inner one has been named.
    #[cold]
    fn inside(self, name: &str) -> Self {
        match self {
            Self::Mismatch(cause) if !cause.contains(", in `") => {
                Self::Mismatch(format!("{cause}, in `{name}`"))
            }
            other => other,
        }
    }
}

impl From<SaveError> for ValueError {
    fn from(error: SaveError) -> Self {
        Self::Unreadable(error)
    }
}

impl From<Damaged> for ValueError {
    fn from(damaged: Damaged) -> Self {
        Self::Unreadable(damaged.into())
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mismatch(cause) => f.write_str(cause),
            Self::Unreadable(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for ValueError {}

impl de::Error for ValueError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Mismatch(message.to_string())
    }
}

pub(crate) struct Decoder<'d, 'a, L = Lending> {
    input: &'d mut Bytes<'a>,
    names: &'d [&'a str],
    numbers: Numbers,
    depth: u32,
    /// The latest field's name.
    field: &'a str,
    /// The saved fields that the type no longer has.
    pub(super) dropped: Vec<&'a str>,
    /// The least depth at which the type took whatever was there, as an untagged enum does.
    pub(super) least_untyped_depth: Option<u32>,
    lend: PhantomData<L>,
}

impl<'d, 'a> Decoder<'d, 'a> {
    /// Reads one value, and gives it with the names of the saved fields that it has no place for.
    #[inline]
    pub(crate) fn decode<T: DeserializeOwned>(
        input: &'d mut Bytes<'a>,
        names: &'d [&'a str],
        numbers: Numbers,
    ) -> Read<(T, Vec<&'a str>)> {
        let mut decoder = Self::new(input, names, numbers);
        Ok((decoder.read()?, decoder.dropped))
    }

    /// Reads one value if it is a `T`, with no field left out.
    #[inline]
    pub(crate) fn whole<T: DeserializeOwned>(
        input: &'d mut Bytes<'a>,
        names: &'d [&'a str],
        numbers: Numbers,
    ) -> Option<T> {
        let mut decoder = Self::new(input, names, numbers);
        decoder.read().ok().filter(|_| decoder.dropped.is_empty())
    }
}

impl<'d, 'a, L> Decoder<'d, 'a, L> {
    #[inline]
    pub(crate) fn new(input: &'d mut Bytes<'a>, names: &'d [&'a str], numbers: Numbers) -> Self {
        Self {
            input,
            names,
            numbers,
            depth: 0,
            field: "",
            dropped: Vec::new(),
            least_untyped_depth: None,
            lend: PhantomData,
        }
    }

    /// Takes one item, even if the type reads nothing of it.
    #[inline]
    pub(crate) fn read<'de, T: Deserialize<'de>>(&mut self) -> Read<T>
    where
        L: Lend<'a, 'de>,
    {
        let length = self.input.0.len();
        let value = T::deserialize(&mut *self)?;
        if self.input.0.len() == length {
            self.input.item()?;
        }
        Ok(value)
    }

    fn name(&mut self) -> Read<&'a str> {
        Ok(self.input.entry(self.names)?)
    }

    /// Checks that the next item has one of the `tags`.
    #[inline]
    fn require(&self, tags: &[Tag]) -> Read<()> {
        let found = self.input.peek()?;
        if tags.contains(&found) { Ok(()) } else { Err(self.mismatch(found.text(), tags[0])) }
    }

    /// Reads an item that does not have the `wanted` tag as that type of number, if it may be one.
    #[cold]
    fn converted<T>(&mut self, wanted: Tag, convert: fn(Number) -> Option<T>) -> Read<T> {
        let found = self.input.peek()?.text();
        let mut rest = *self.input;
        let number = if rest.0.is_empty() { None } else { Number::read(&mut rest)? };
        let (Some(number), Numbers::AnyThatFits) = (number, self.numbers) else {
            return Err(self.mismatch(found, wanted));
        };
        *self.input = rest;
        convert(number).ok_or_else(|| self.mismatch(&format!("{found} of {number}"), wanted))
    }

    #[cold]
    fn mismatch(&self, found: &str, wanted: Tag) -> ValueError {
        let near = if self.field.is_empty() {
            String::new()
        } else {
            format!(", at or after the field `{}`", self.field)
        };
        ValueError::Mismatch(format!(
            "the save has {found} where there is now {}{near}",
            wanted.text()
        ))
    }

    fn inside<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        if self.depth > MAX_VALUE_DEPTH {
            return Err(SaveError::TooDeep.into());
        }
        self.depth += 1;
        let value = read(self)?;
        self.depth -= 1;
        Ok(value)
    }

    /// Reads the parts of an item, which must use them all up.
    fn up_to_end<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        let value = self.inside(read)?;
        match self.input.eat(Tag::End) {
            true => Ok(value),
            false => Err(ValueError::Mismatch("the saved value has more parts".into())),
        }
    }

    fn any<'de, V: Visitor<'de>>(&mut self, visitor: V) -> Read<V::Value>
    where
        L: Lend<'a, 'de>,
    {
        match self.input.tag()? {
            Tag::None => visitor.visit_none(),
            Tag::Some => self.inside(|this| visitor.visit_some(this)),
            Tag::List | Tag::Tuple => self.up_to_end(|this| visitor.visit_seq(this)),
            Tag::Map | Tag::Struct => self.up_to_end(|this| visitor.visit_map(this)),
            Tag::Text => L::text(self.input.text()?).deserialize_any(visitor),
            Tag::Bytes => L::bytes(self.input.bytes()?, visitor),
            Tag::UnitVariant => L::text(self.name()?).deserialize_any(visitor),
            Tag::Variant => {
                self.inside(|decoder| visitor.visit_map(AsMap { decoder, has_key: true }))
            }
            tag => self.scalar(tag, visitor),
        }
    }

    fn scalar<'de, V: Visitor<'de>>(&mut self, tag: Tag, visitor: V) -> Read<V::Value> {
        let input = &mut *self.input;
        match tag {
            Tag::Unit => visitor.visit_unit(),
            Tag::False | Tag::True => visitor.visit_bool(tag == Tag::True),
            Tag::U8 => visitor.visit_u8(input.number()?),
            Tag::U16 => visitor.visit_u16(input.number()?),
            Tag::U32 => visitor.visit_u32(input.number()?),
            Tag::U64 => visitor.visit_u64(input.number()?),
            Tag::U128 => visitor.visit_u128(input.number()?),
            Tag::I8 => visitor.visit_i8(input.signed()?),
            Tag::I16 => visitor.visit_i16(input.signed()?),
            Tag::I32 => visitor.visit_i32(input.signed()?),
            Tag::I64 => visitor.visit_i64(input.signed()?),
            Tag::I128 => visitor.visit_i128(input.signed()?),
            Tag::F32 => visitor.visit_f32(f32::from_le_bytes(input.array()?)),
            Tag::F64 => visitor.visit_f64(f64::from_le_bytes(input.array()?)),
            Tag::Char => visitor.visit_char(char::from_u32(input.number()?).ok_or(Damaged)?),
            other => Err(ValueError::Mismatch(format!(
                "the save has {} where there is now a value",
                other.text()
            ))),
        }
    }
}

/// Implements the method for each type of number, without the code for the other tags.
macro_rules! numbers {
    ($($method:ident $tag:ident $visit:ident($input:ident => $value:expr) or $convert:ident,)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            let $input = &mut *self.input;
            let number = match $input.eat(Tag::$tag) {
                true => $value,
                false => self.converted(Tag::$tag, Number::$convert)?,
            };
            visitor.$visit(number)
        }
    )*};
}

impl<'de, 'a, L: Lend<'a, 'de>> Deserializer<'de> for &mut Decoder<'_, 'a, L> {
    type Error = ValueError;

    numbers! {
        deserialize_u8 U8 visit_u8(input => input.number()?) or to_integer,
        deserialize_u16 U16 visit_u16(input => input.number()?) or to_integer,
        deserialize_u32 U32 visit_u32(input => input.number()?) or to_integer,
        deserialize_u64 U64 visit_u64(input => input.number()?) or to_integer,
        deserialize_u128 U128 visit_u128(input => input.number()?) or to_integer,
        deserialize_i8 I8 visit_i8(input => input.signed()?) or to_integer,
        deserialize_i16 I16 visit_i16(input => input.signed()?) or to_integer,
        deserialize_i32 I32 visit_i32(input => input.signed()?) or to_integer,
        deserialize_i64 I64 visit_i64(input => input.signed()?) or to_integer,
        deserialize_i128 I128 visit_i128(input => input.signed()?) or to_integer,
        deserialize_f32 F32 visit_f32(input => f32::from_le_bytes(input.array()?)) or to_f32,
        deserialize_f64 F64 visit_f64(input => f64::from_le_bytes(input.array()?)) or to_f64,
    }

    serde::forward_to_deserialize_any!(identifier);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.least_untyped_depth =
            Some(self.depth.min(self.least_untyped_depth.unwrap_or(u32::MAX)));
        self.any(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.any(visitor)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.any(visitor)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.require(&[Tag::False, Tag::True])?;
        visitor.visit_bool(self.input.tag()? == Tag::True)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.require(&[Tag::Char])?;
        self.input.tag()?;
        self.scalar(Tag::Char, visitor)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.require(&[Tag::Text])?;
        self.input.tag()?;
        L::text(self.input.text()?).deserialize_any(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_str(visitor)
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.require(&[Tag::None, Tag::Some])?;
        match self.input.tag()? {
            Tag::None => visitor.visit_none(),
            _ => self.inside(|this| visitor.visit_some(this)),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.require(&[Tag::Unit])?;
        self.input.tag()?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Read<V::Value> {
        self.deserialize_unit(visitor)
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Read<V::Value> {
        let numbers = self.numbers;
        // A count of frames that became a `Time` must not load as that many nanoseconds.
        if name == "Time" {
            self.numbers = Numbers::SameType;
        }
        let value = self.inside(|this| visitor.visit_newtype_struct(this));
        self.numbers = numbers;
        value
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.require(&[Tag::List])?;
        self.input.tag()?;
        self.up_to_end(|this| visitor.visit_seq(this))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.require(&[Tag::Tuple])?;
        self.input.tag()?;
        self.up_to_end(|this| visitor.visit_seq(this))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Read<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    // A struct with a flattened field is written as a map.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.require(&[Tag::Map, Tag::Struct])?;
        self.input.tag()?;
        self.up_to_end(|this| visitor.visit_map(this))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        self.require(&[Tag::Struct, Tag::Map])?;
        self.deserialize_map(visitor).map_err(|error| error.inside(name))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        self.require(&[Tag::UnitVariant, Tag::Variant])?;
        match self.input.tag()? {
            Tag::UnitVariant => visitor.visit_enum(L::text(self.name()?)),
            _ => self.inside(|this| visitor.visit_enum(this)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.input.item()?;
        if self.dropped.last() != Some(&self.field) {
            self.dropped.push(self.field);
        }
        visitor.visit_unit()
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

impl<'de, 'a, L: Lend<'a, 'de>> de::SeqAccess<'de> for Decoder<'_, 'a, L> {
    type Error = ValueError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        if self.input.peek()? == Tag::End { Ok(None) } else { seed.deserialize(self).map(Some) }
    }
}

impl<'de, 'a, L: Lend<'a, 'de>> de::MapAccess<'de> for Decoder<'_, 'a, L> {
    type Error = ValueError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        if self.input.eat(Tag::Key) {
            self.field = self.name()?;
            return seed.deserialize(L::text(self.field)).map(Some);
        }
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        seed.deserialize(self)
    }
}

impl<'de, 'a, L: Lend<'a, 'de>> de::EnumAccess<'de> for &mut Decoder<'_, 'a, L> {
    type Error = ValueError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        Ok((seed.deserialize(L::text(self.name()?))?, self))
    }
}

impl<'de, 'a, L: Lend<'a, 'de>> de::VariantAccess<'de> for &mut Decoder<'_, 'a, L> {
    type Error = ValueError;

    fn unit_variant(self) -> Read<()> {
        Err(ValueError::Mismatch("a saved variant holds a value, and now holds none".into()))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        self.deserialize_struct("", fields, visitor)
    }
}

/// A variant, as the map of one entry that serde's untagged and flattened types expect.
struct AsMap<'m, 'd, 'a, L> {
    decoder: &'m mut Decoder<'d, 'a, L>,
    has_key: bool,
}

impl<'de, 'a, L: Lend<'a, 'de>> de::MapAccess<'de> for AsMap<'_, '_, 'a, L> {
    type Error = ValueError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        if !core::mem::take(&mut self.has_key) {
            return Ok(None);
        }
        seed.deserialize(L::text(self.decoder.name()?)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        seed.deserialize(&mut *self.decoder)
    }
}
