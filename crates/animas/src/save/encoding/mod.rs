//! The bytes of formats 2 and 3: two tables, and then a row of items that describe themselves.
//!
//! | Part | Holds |
//! |---|---|
//! | names | a count, then each name of a field, variant, variable or combinator, once |
//! | outlines | a count, then the digests of each running script and signal, once |
//! | items | each a [`Tag`], and what that says follows |
//!
//! Counts, lengths, integers and the numbers of table entries are LEB128, after zigzag if signed.
//!
//! CBOR and MessagePack would repeat every name, and cannot tell `Some(())` from `None` or a `u32`
//! from an `i32`, so they would load wrong values in silence.

mod alone;
mod bytes;
mod compare;
mod deserialize;
mod lend;
mod number;
mod origin;
mod output;
mod serialize;
mod trial;

pub(super) use alone::{read_alone, write_alone};
pub(crate) use bytes::{Bytes, Damaged};
pub(super) use deserialize::{Decoder, ValueError};
pub(super) use lend::{Lend, Lending};
pub(super) use number::Numbers;
pub(super) use origin::{is_in_hash_order, is_inclusive_range, is_plain_number};
pub(super) use output::{Output, Table, push_bytes, push_number};
pub(super) use serialize::Encoder;
pub use serialize::REMAPPED;
pub(super) use trial::{read_back, write_checked};

/// How deep the options, collections, structs and enums in one value may nest.
pub(super) const MAX_VALUE_DEPTH: u32 = 512;

macro_rules! tags {
    ($($(#[$meta:meta])* $tag:ident $text:literal,)*) => {
        /// The first byte of an item. The order is part of the format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Tag { $($(#[$meta])* $tag,)* }

        impl Tag {
            #[inline]
            fn of(byte: u8) -> Result<Self, Damaged> {
                match byte {
                    $(_ if byte == Self::$tag as u8 => Ok(Self::$tag),)*
                    _ => Err(Damaged),
                }
            }

            /// What a message calls it.
            pub(crate) fn text(self) -> &'static str {
                match self { $(Self::$tag => $text,)* }
            }
        }
    };
}

tags! {
    /// Closes an item that holds others.
    End "nothing",
    Unit "`()`",
    False "a `bool`",
    True "a `bool`",
    U8 "a `u8`",
    U16 "a `u16`",
    U32 "a `u32`",
    U64 "a `u64`",
    U128 "a `u128`",
    I8 "an `i8`",
    I16 "an `i16`",
    I32 "an `i32`",
    I64 "an `i64`",
    I128 "an `i128`",
    /// Four bytes, little-endian.
    F32 "an `f32`",
    /// Eight.
    F64 "an `f64`",
    Char "a `char`",
    /// A length, and UTF-8.
    Text "a string",
    Bytes "bytes",
    None "an `Option`",
    /// One item.
    Some "an `Option`",
    /// Items, up to an `End`.
    List "a list",
    Tuple "a tuple",
    /// Keys and values in turn, up to an `End`.
    Map "a map",
    /// `Key`s, up to an `End`.
    Struct "a struct",
    /// A name, and one item.
    Key "a field",
    /// A name.
    UnitVariant "an enum",
    /// A name, and one item.
    Variant "an enum",
    /// A combinator's or a type's name, and items up to an `End`.
    Part "a combinator",
    /// An outline, and items up to an `End`.
    Script "a script",
    Signal "a signal",
    /// Items, up to an `End`.
    Group "a part",
    /// Four bytes of a shape, which every load compares.
    Shape "a part",
    /// Four bytes that only a strict load compares.
    Check "a part",
    /// From format 3: an outline of the parts of a `priority`, a `join` or a list, and a `Group`
    /// for each, up to an `End`.
    Members "several parts",
    /// From format 3: a clean-up is owed here. This and the next two have four bytes of a hint.
    Owed "a clean-up",
    /// Something has been emitted here.
    Acted "an event",
    /// A request has been answered here.
    Answered "a reply",
}
