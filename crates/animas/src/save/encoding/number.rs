//! Reading a saved number as a number of another type, where that keeps its value.

use core::fmt;

use super::{Bytes, Damaged, Tag};

/// Whether a saved number may load as a number of another type.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbers {
    SameType,
    AnyThatFits,
}

/// A saved number of any type.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Unsigned(u128),
    Signed(i128),
    Single(f32),
    Double(f64),
}

impl Number {
    /// Takes the next item, and gives it if it is a number.
    pub(super) fn read(input: &mut Bytes<'_>) -> Result<Option<Self>, Damaged> {
        Ok(Some(match input.tag()? {
            Tag::U8 | Tag::U16 | Tag::U32 | Tag::U64 | Tag::U128 => Self::Unsigned(input.number()?),
            Tag::I8 | Tag::I16 | Tag::I32 | Tag::I64 | Tag::I128 => Self::Signed(input.signed()?),
            Tag::F32 => Self::Single(f32::from_le_bytes(input.array()?)),
            Tag::F64 => Self::Double(f64::from_le_bytes(input.array()?)),
            _ => return Ok(None),
        }))
    }

    /// The same value as an integer. A float never becomes one.
    pub(super) fn to_integer<T: TryFrom<u128> + TryFrom<i128>>(self) -> Option<T> {
        match self {
            Self::Unsigned(number) => T::try_from(number).ok(),
            Self::Signed(number) => T::try_from(number).ok(),
            Self::Single(_) | Self::Double(_) => None,
        }
    }

    pub(super) fn to_f64(self) -> Option<f64> {
        match self {
            Self::Unsigned(number) => fits_f64(number).then_some(number as f64),
            Self::Signed(number) => fits_f64(number.unsigned_abs()).then_some(number as f64),
            Self::Single(number) => Some(number.into()),
            Self::Double(number) => Some(number),
        }
    }

    pub(super) fn to_f32(self) -> Option<f32> {
        let double = self.to_f64()?;
        let single = double as f32;
        (f64::from(single) == double || double.is_nan()).then_some(single)
    }
}

/// Whether an `f64` has enough binary digits for `number`.
fn fits_f64(number: u128) -> bool {
    number.leading_zeros() + number.trailing_zeros() + f64::MANTISSA_DIGITS >= u128::BITS
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsigned(number) => write!(f, "{number}"),
            Self::Signed(number) => write!(f, "{number}"),
            Self::Single(number) => write!(f, "{number:?}"),
            Self::Double(number) => write!(f, "{number:?}"),
        }
    }
}
