//! Whether the decoder lends its strings and bytes to the type that reads them.

use serde::de::value::{BorrowedStrDeserializer, StrDeserializer};
use serde::de::{Deserializer, EnumAccess, Visitor};

use super::ValueError;

/// Hands what lives for `'a` to a type that may keep it for `'de`.
pub(crate) trait Lend<'a, 'de> {
    type Text: Deserializer<'de, Error = ValueError> + EnumAccess<'de, Error = ValueError>;

    fn text(text: &'a str) -> Self::Text;
    fn bytes<V: Visitor<'de>>(bytes: &'a [u8], visitor: V) -> Result<V::Value, ValueError>;
}

/// Many types ask for a `&str` or a `&[u8]`, although they keep neither.
pub(crate) struct Lending;

impl<'de> Lend<'de, 'de> for Lending {
    type Text = BorrowedStrDeserializer<'de, ValueError>;

    #[inline]
    fn text(text: &'de str) -> Self::Text {
        BorrowedStrDeserializer::new(text)
    }

    fn bytes<V: Visitor<'de>>(bytes: &'de [u8], visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_borrowed_bytes(bytes)
    }
}

/// For a type that is not known to own what it reads.
pub(crate) struct Copying;

impl<'a> Lend<'a, 'static> for Copying {
    type Text = StrDeserializer<'a, ValueError>;

    fn text(text: &'a str) -> Self::Text {
        StrDeserializer::new(text)
    }

    fn bytes<V: Visitor<'static>>(bytes: &'a [u8], visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_bytes(bytes)
    }
}
