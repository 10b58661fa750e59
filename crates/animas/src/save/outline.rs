//! What a save holds of a script or a signal itself: its name, and a digest of each of its lines.

use alloc::vec::Vec;

use super::align::{Key, align};
use super::encoding::{Damaged, Input};
use super::shape::hash_of;
use crate::__private::{Description, Line};

pub(crate) struct Outline<'a> {
    pub name: &'a str,
    body: u64,
    pub lines: Vec<Key>,
    sides: Vec<Key>,
}

/// Where the lines of a saved script or signal are now.
pub(crate) struct Alignment {
    pub lines: Vec<Option<usize>>,
    pub sides: Vec<Option<usize>>,
}

fn keys(lines: &[Line]) -> Vec<Key> {
    lines
        .iter()
        .map(|line| Key { digest: line.digest, context: line.context, label: line.label })
        .collect()
}

impl<'a> Outline<'a> {
    /// The hash of its body, the numbers of its lines and sides, three hashes for each of those, all
    /// as eight bytes, and then its name.
    pub(super) fn encode(description: &Description) -> Vec<u8> {
        let Description { name, outline, lines, sides, .. } = description;
        let head = [hash_of(outline.as_bytes()), lines.len() as u64, sides.len() as u64];
        let hashes =
            lines.iter().chain(*sides).flat_map(|line| [line.digest, line.context, line.label]);
        head.into_iter().chain(hashes).flat_map(u64::to_le_bytes).chain(name.bytes()).collect()
    }

    pub(super) fn decode(bytes: &'a [u8]) -> Result<Self, Damaged> {
        let mut input = Input(bytes);
        let mut word = || input.array().map(u64::from_le_bytes);
        let (body, lines, sides) = (word()?, word()?, word()?);
        let mut keys = |count: u64| -> Result<Vec<Key>, Damaged> {
            (0..count)
                .map(|_| Ok(Key { digest: word()?, context: word()?, label: word()? }))
                .collect()
        };
        let (lines, sides) = (keys(lines)?, keys(sides)?);
        let name = str::from_utf8(input.0).map_err(|_| Damaged)?;
        Ok(Self { name, body, lines, sides })
    }

    pub(crate) fn is_of(&self, description: &Description) -> bool {
        self.name == description.name || description.was.contains(&self.name)
    }

    /// Whether the two share a line other than their start, as a script and its renamed self would.
    pub(crate) fn resembles(&self, description: &Description) -> bool {
        let is_kept = |key: &Key| description.lines.iter().any(|line| line.digest == key.digest);
        self.lines.iter().skip(1).any(is_kept)
    }

    pub(super) fn align(&self, description: &Description) -> Alignment {
        let same_body = self.body == hash_of(description.outline.as_bytes());
        Alignment {
            lines: align(&self.lines, &keys(description.lines), same_body),
            sides: align(&self.sides, &keys(description.sides), same_body),
        }
    }
}
