//! The header and checksum round a save.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 6 | `animas` |
//! | 2 | the format version |
//! | 8 | the program's [`Shape`], which only a strict load compares |
//! | 8 | the length of the state |
//! | n | the state: see `read::format_1` for version 1, and `encoding` for versions 2 and 3 |
//! | 8 | FNV-1a of all the above |
//!
//! Numbers are little-endian.

use alloc::vec::Vec;

use super::encoding::Output;
use super::shape::hash_of;
use super::{SaveError, Shape};

pub(super) const MAGIC: &[u8; 6] = b"animas";
pub(super) const VERSION: u16 = 3;

pub(super) struct Opened<'a> {
    pub version: u16,
    pub shape: Shape,
    pub state: &'a [u8],
}

pub(super) fn seal(shape: Shape, state: Output) -> Vec<u8> {
    let header = [MAGIC, &VERSION.to_le_bytes()[..], &shape.hash().to_le_bytes(), &[0; 8]].concat();
    let mut bytes = state.finish(&header);
    let length = (bytes.len() - header.len()) as u64;
    bytes[header.len() - 8..header.len()].copy_from_slice(&length.to_le_bytes());
    bytes.extend(hash_of(&bytes).to_le_bytes());
    bytes
}

/// Checks everything but the shape and the state.
pub(super) fn open(bytes: &[u8]) -> Result<Opened<'_>, SaveError> {
    let Some(mut rest) = bytes.strip_prefix(MAGIC) else {
        return Err(if MAGIC.starts_with(bytes) {
            SaveError::Truncated
        } else {
            SaveError::NotASave
        });
    };
    let version = u16::from_le_bytes(take(&mut rest)?);
    if !(1..=VERSION).contains(&version) {
        return Err(SaveError::UnknownVersion(version));
    }
    let shape = Shape::of_hash(u64::from_le_bytes(take(&mut rest)?));
    let length = usize::try_from(u64::from_le_bytes(take(&mut rest)?)).unwrap_or(usize::MAX);
    let state = rest.split_off(..length).ok_or(SaveError::Truncated)?;
    let covered = &bytes[..bytes.len() - rest.len()];
    if u64::from_le_bytes(take(&mut rest)?) != hash_of(covered) || !rest.is_empty() {
        return Err(SaveError::Damaged);
    }
    Ok(Opened { version, shape, state })
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], SaveError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(SaveError::Truncated)?;
    *bytes = rest;
    Ok(*first)
}
