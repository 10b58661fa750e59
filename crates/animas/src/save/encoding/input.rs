//! Reading tags, numbers and whole items off the front of some bytes.

use super::Tag;
use crate::SaveError::{self, Damaged};

/// The bytes that are still to be read.
#[derive(Clone, Copy, Default)]
pub struct Input<'a>(pub(crate) &'a [u8]);

impl<'a> Input<'a> {
    /// The next tag. Past the last byte there is an `End`.
    #[inline]
    pub(crate) fn peek(&self) -> Result<Tag, SaveError> {
        self.0
            .first()
            .map_or(Ok(Tag::End), |byte| Tag::ALL.get(usize::from(*byte)).copied().ok_or(Damaged))
    }

    #[inline]
    pub(crate) fn tag(&mut self) -> Result<Tag, SaveError> {
        let tag = self.peek()?;
        self.take(1).map(|_| tag)
    }

    /// Takes the next tag if it is `tag`.
    #[inline]
    pub(crate) fn eat(&mut self, tag: Tag) -> bool {
        self.0.first() == Some(&(tag as u8)) && self.take(1).is_ok()
    }

    #[inline]
    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8], SaveError> {
        self.0.split_off(..length).ok_or(Damaged)
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], SaveError> {
        self.take(N)?.try_into().map_err(|_| Damaged)
    }

    #[inline]
    pub(crate) fn number<T: TryFrom<u128>>(&mut self) -> Result<T, SaveError> {
        let mut number = 0;
        for shift in (0..u128::BITS).step_by(7) {
            let byte = *self.0.split_off_first().ok_or(Damaged)?;
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return T::try_from(number).map_err(|_| Damaged);
            }
        }
        Err(Damaged)
    }

    pub(crate) fn signed<T: TryFrom<i128>>(&mut self) -> Result<T, SaveError> {
        let zigzag: u128 = self.number()?;
        T::try_from((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed()).map_err(|_| Damaged)
    }

    /// A length, and that many bytes.
    pub(crate) fn bytes(&mut self) -> Result<&'a [u8], SaveError> {
        let length = self.number()?;
        self.take(length)
    }

    pub(crate) fn text(&mut self) -> Result<&'a str, SaveError> {
        str::from_utf8(self.bytes()?).map_err(|_| Damaged)
    }

    /// The entry of `table` whose number comes next.
    #[inline]
    pub(crate) fn entry<'t, T>(&mut self, table: &'t [T]) -> Result<&'t T, SaveError> {
        table.get(self.number::<usize>()?).ok_or(Damaged)
    }

    /// Takes one whole item, however deep.
    pub(crate) fn item(&mut self) -> Result<Self, SaveError> {
        let start = self.0;
        let mut open = 0_usize;
        loop {
            let tag = self.tag()?;
            self.skip_payload(tag)?;
            match tag {
                Tag::Some | Tag::Key | Tag::Variant => continue,
                Tag::List | Tag::Tuple | Tag::Map | Tag::Struct => open += 1,
                Tag::Part | Tag::Script | Tag::Signal | Tag::Group => open += 1,
                Tag::End => open = open.checked_sub(1).ok_or(Damaged)?,
                _ => {}
            }
            if open == 0 {
                return Ok(Self(&start[..start.len() - self.0.len()]));
            }
        }
    }

    fn skip_payload(&mut self, tag: Tag) -> Result<(), SaveError> {
        match tag {
            Tag::End | Tag::Unit | Tag::False | Tag::True | Tag::None | Tag::Some => Ok(()),
            Tag::List | Tag::Tuple | Tag::Map | Tag::Struct | Tag::Group => Ok(()),
            Tag::F32 | Tag::Shape | Tag::Check => self.take(4).map(drop),
            Tag::F64 => self.take(8).map(drop),
            Tag::Text | Tag::Bytes => self.bytes().map(drop),
            _ => self.number::<u128>().map(drop),
        }
    }
}
