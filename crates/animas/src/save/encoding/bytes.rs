//! Reading tags, numbers and whole items off the front of some bytes.

use super::Tag;
use crate::SaveError;

/// [`SaveError::Damaged`], with no size and nothing to drop, since each byte's read can give it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Damaged;

impl From<Damaged> for SaveError {
    fn from(Damaged: Damaged) -> Self {
        Self::Damaged
    }
}

/// The bytes that are still to be read.
#[derive(Clone, Copy, Default)]
pub struct Bytes<'a>(pub(crate) &'a [u8]);

impl<'a> Bytes<'a> {
    /// The next tag. Past the last byte there is an `End`.
    #[inline]
    pub(crate) fn peek(&self) -> Result<Tag, Damaged> {
        self.0.first().map_or(Ok(Tag::End), |byte| Tag::of(*byte))
    }

    #[inline]
    pub(crate) fn tag(&mut self) -> Result<Tag, Damaged> {
        Tag::of(*self.0.split_off_first().ok_or(Damaged)?)
    }

    /// Takes the next tag if it is `tag`.
    #[inline]
    pub(crate) fn eat(&mut self, tag: Tag) -> bool {
        self.0.first() == Some(&(tag as u8)) && self.take(1).is_ok()
    }

    #[inline]
    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8], Damaged> {
        self.0.split_off(..length).ok_or(Damaged)
    }

    #[inline]
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], Damaged> {
        self.take(N)?.try_into().map_err(|_| Damaged)
    }

    #[inline]
    pub(crate) fn number<T: TryFrom<u128>>(&mut self) -> Result<T, Damaged> {
        let number;
        (number, self.0) = match *self.0 {
            [low @ ..0x80, ref rest @ ..] => (low.into(), rest),
            [low, high @ ..0x80, ref rest @ ..] => {
                (u128::from(low & 0x7f) | u128::from(high) << 7, rest)
            }
            _ => (self.large_number()?, self.0),
        };
        T::try_from(number).map_err(|_| Damaged)
    }

    fn large_number(&mut self) -> Result<u128, Damaged> {
        let mut number = 0;
        for shift in (0..u128::BITS).step_by(7) {
            let byte = *self.0.split_off_first().ok_or(Damaged)?;
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Damaged)
    }

    pub(crate) fn signed<T: TryFrom<i128>>(&mut self) -> Result<T, Damaged> {
        let zigzag: u128 = self.number()?;
        T::try_from((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed()).map_err(|_| Damaged)
    }

    /// A length, and that many bytes.
    pub(crate) fn bytes(&mut self) -> Result<&'a [u8], Damaged> {
        let length = self.number()?;
        self.take(length)
    }

    pub(crate) fn text(&mut self) -> Result<&'a str, Damaged> {
        str::from_utf8(self.bytes()?).map_err(|_| Damaged)
    }

    /// The entry of `table` whose number comes next.
    #[inline]
    pub(crate) fn entry<'t, T>(&mut self, table: &'t [T]) -> Result<&'t T, Damaged> {
        table.get(self.number::<usize>()?).ok_or(Damaged)
    }

    /// Takes one whole item, however deep.
    pub(crate) fn item(&mut self) -> Result<Self, Damaged> {
        let mut rest = *self;
        let mut open = 0_usize;
        loop {
            let tag = rest.tag()?;
            rest.skip_payload(tag)?;
            match tag {
                Tag::Some | Tag::Key | Tag::Variant => continue,
                Tag::List | Tag::Tuple | Tag::Map | Tag::Struct => open += 1,
                Tag::Part | Tag::Script | Tag::Signal | Tag::Group | Tag::Members => open += 1,
                Tag::End => open = open.checked_sub(1).ok_or(Damaged)?,
                _ => {}
            }
            if open == 0 {
                return self.take(self.0.len() - rest.0.len()).map(Self);
            }
        }
    }

    #[inline]
    pub(crate) fn skip_payload(&mut self, tag: Tag) -> Result<(), Damaged> {
        match tag {
            Tag::End | Tag::Unit | Tag::False | Tag::True | Tag::None | Tag::Some => Ok(()),
            Tag::List | Tag::Tuple | Tag::Map | Tag::Struct | Tag::Group => Ok(()),
            Tag::F32 | Tag::Shape | Tag::Check => self.take(4).map(drop),
            Tag::Owed | Tag::Acted | Tag::Answered => self.take(4).map(drop),
            Tag::F64 => self.take(8).map(drop),
            Tag::Text | Tag::Bytes => self.bytes().map(drop),
            _ => {
                while *self.0.split_off_first().ok_or(Damaged)? >= 0x80 {}
                Ok(())
            }
        }
    }
}
