//! Fingerprints the layout of a value, so that an `f32` never loads as `[u8; 4]`.
//!
//! It covers the kind of each primitive and the names of fields and variants. It leaves out the
//! names of types, which other crates may change, and the order of a collection's items, which a
//! hash map does not keep.

use serde::ser::{self, Serialize};

use crate::{SaveError, Shape};

type Layout = Result<Shape, SaveError>;

pub(super) fn layout_of<T: Serialize + ?Sized>(value: &T) -> Layout {
    value.serialize(Tracer)
}

struct Tracer;

/// The layout of a value whose parts are still coming.
struct Parts(Shape);

fn parts(kind: &str) -> Result<Parts, SaveError> {
    Ok(Parts(Shape::named(kind)))
}

macro_rules! primitives {
    ($($method:ident($ty:ty) $name:literal,)*) => {$(
        fn $method(self, _: $ty) -> Layout {
            Ok(const { Shape::named($name) })
        }
    )*};
}

impl ser::Serializer for Tracer {
    type Ok = Shape;
    type Error = SaveError;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    primitives! {
        serialize_bool(bool) "bool", serialize_char(char) "char",
        serialize_i8(i8) "i8", serialize_i16(i16) "i16", serialize_i32(i32) "i32",
        serialize_i64(i64) "i64", serialize_i128(i128) "i128",
        serialize_u8(u8) "u8", serialize_u16(u16) "u16", serialize_u32(u32) "u32",
        serialize_u64(u64) "u64", serialize_u128(u128) "u128",
        serialize_f32(f32) "f32", serialize_f64(f64) "f64",
        serialize_str(&str) "str", serialize_bytes(&[u8]) "bytes",
        serialize_unit_struct(&'static str) "unit",
    }

    fn serialize_unit(self) -> Layout {
        Ok(Shape::named("unit"))
    }

    fn serialize_none(self) -> Layout {
        Ok(Shape::named("none"))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Layout {
        Ok(Shape::named("some").with(layout_of(value)?))
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Layout {
        Ok(Shape::named(variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Layout {
        layout_of(value)
    }

    fn serialize_newtype_variant<T>(self, _: &str, _: u32, variant: &str, value: &T) -> Layout
    where
        T: Serialize + ?Sized,
    {
        Ok(Shape::named(variant).with(layout_of(value)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts, SaveError> {
        parts("seq")
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts, SaveError> {
        parts("tuple")
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Parts, SaveError> {
        parts("tuple")
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        name: &str,
        _: usize,
    ) -> Result<Parts, SaveError> {
        parts(name)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts, SaveError> {
        parts("map")
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Parts, SaveError> {
        parts("struct")
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        name: &str,
        _: usize,
    ) -> Result<Parts, SaveError> {
        parts(name)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

impl Parts {
    fn ordered(&mut self, name: &str, part: Shape) {
        self.0 = self.0.with(Shape::named(name).with(part));
    }

    fn unordered(&mut self, name: &str, part: Shape) {
        let item = Shape::named(name).with(part);
        self.0 = Shape::of_hash(self.0.hash().wrapping_add(item.hash()));
    }
}

/// Implements one of serde's compound traits: each method adds its value under a name.
macro_rules! compound {
    ($($trait:ident { $($method:ident($($key:ident)?) $add:ident($name:expr);)* })*) => {$(
        impl ser::$trait for Parts {
            type Ok = Shape;
            type Error = SaveError;

            $(fn $method<T>(&mut self, $($key: &'static str,)? value: &T) -> Result<(), SaveError>
            where
                T: Serialize + ?Sized,
            {
                layout_of(value).map(|part| self.$add($name, part))
            })*

            fn end(self) -> Layout {
                Ok(self.0)
            }
        }
    )*};
}

compound! {
    SerializeSeq { serialize_element() unordered(""); }
    SerializeTuple { serialize_element() ordered(""); }
    SerializeTupleStruct { serialize_field() ordered(""); }
    SerializeTupleVariant { serialize_field() ordered(""); }
    SerializeMap { serialize_key() unordered("key"); serialize_value() unordered("value"); }
    SerializeStruct { serialize_field(key) ordered(key); }
    SerializeStructVariant { serialize_field(key) ordered(key); }
}
