//! The header and checksum round a save, and what can be wrong with one.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 6 | `animas` |
//! | 2 | the format version |
//! | 8 | the program's [`Shape`] |
//! | 8 | the length of the state |
//! | n | the state |
//! | 8 | FNV-1a of all the above |
//!
//! Numbers are little-endian.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::Shape;

const MAGIC: &[u8; 6] = b"animas";
const VERSION: u16 = 1;

/// Why a program could not be saved or loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are not a save.
    NotASave,
    /// The save has this format version, which is not one that this release reads.
    UnknownVersion(u16),
    /// The save stops short.
    Truncated,
    /// The save has been altered.
    Damaged,
    /// The save is sound, but its program or its data has another shape.
    OtherProgram,
    /// The state holds something that cannot be saved, for this reason.
    Unsupported(String),
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASave => f.write_str("this is not an animas save"),
            Self::UnknownVersion(version) => {
                write!(f, "the save has format version {version}, and this release reads {VERSION}")
            }
            Self::Truncated => f.write_str("the save is cut short"),
            Self::Damaged => f.write_str("the save is damaged"),
            Self::OtherProgram => f.write_str("the save is from a program of another shape"),
            Self::Unsupported(why) => write!(f, "the state cannot be saved: {why}"),
        }
    }
}

impl core::error::Error for SaveError {}

pub(super) fn seal(shape: Shape, state: &[u8]) -> Vec<u8> {
    let length = (state.len() as u64).to_le_bytes();
    let mut bytes =
        [MAGIC, &VERSION.to_le_bytes()[..], &shape.0.to_le_bytes(), &length, state].concat();
    bytes.extend(Shape::of_bytes(&bytes).0.to_le_bytes());
    bytes
}

/// Checks everything but the state itself, and gives that.
pub(super) fn open(shape: Shape, bytes: &[u8]) -> Result<&[u8], SaveError> {
    if !bytes.starts_with(MAGIC) {
        return Err(if MAGIC.starts_with(bytes) {
            SaveError::Truncated
        } else {
            SaveError::NotASave
        });
    }
    let mut rest = &bytes[MAGIC.len()..];
    let version = u16::from_le_bytes(take(&mut rest)?);
    if version != VERSION {
        return Err(SaveError::UnknownVersion(version));
    }
    let saved_shape = Shape(u64::from_le_bytes(take(&mut rest)?));
    let length = usize::try_from(u64::from_le_bytes(take(&mut rest)?)).unwrap_or(usize::MAX);
    let state = rest.split_off(..length).ok_or(SaveError::Truncated)?;
    let covered = &bytes[..bytes.len() - rest.len()];
    if u64::from_le_bytes(take(&mut rest)?) != Shape::of_bytes(covered).0 || !rest.is_empty() {
        return Err(SaveError::Damaged);
    }
    if saved_shape == shape { Ok(state) } else { Err(SaveError::OtherProgram) }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], SaveError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(SaveError::Truncated)?;
    *bytes = rest;
    Ok(*first)
}
