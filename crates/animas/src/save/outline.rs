//! What a save holds of a script or a signal itself: its name, and a digest of each of its lines.

use alloc::vec::Vec;

use super::encoding::{Bytes, Damaged};
use super::patch::align::{Order, align};
use super::shape::hash_of;
use crate::kernel::description::{Description, Key, Line};

pub(crate) struct Outline<'a> {
    pub name: &'a str,
    body: u64,
    pub lines: Vec<Key>,
    pub sides: Vec<Key>,
}

/// Where the lines of a saved script or signal are now.
pub(crate) struct Alignment {
    pub lines: Vec<Option<usize>>,
    pub sides: Vec<Option<usize>>,
}

/// Lines up the `saved` lines with today's. One that differs only by a renamed variable counts as unedited.
fn line_up(saved: &[Key], lines: &[Line], order: Order, same_body: bool) -> Vec<Option<usize>> {
    let respelt = |key: &Key| match lines.iter().find(|line| line.formerly.contains(&key.digest)) {
        Some(line) => Key { context: key.context, loops: key.loops, label: key.label, ..line.key },
        None => *key,
    };
    let now = Vec::from_iter(lines.iter().map(|line| line.key));
    align(&Vec::from_iter(saved.iter().map(respelt)), &now, order, same_body)
}

impl<'a> Outline<'a> {
    /// The hash of its body, the numbers of its lines and sides, the [`Key`] of each of those, all
    /// as eight bytes, and then its name.
    pub(super) fn encode(description: &Description) -> Vec<u8> {
        let Description { name, outline, lines, sides, .. } = description;
        let head = [hash_of(outline.as_bytes()), lines.len() as u64, sides.len() as u64];
        let hashes = lines.iter().chain(*sides).flat_map(|line| line.key.hashes());
        head.into_iter().chain(hashes).flat_map(u64::to_le_bytes).chain(name.bytes()).collect()
    }

    pub(super) fn decode(bytes: &'a [u8]) -> Result<Self, Damaged> {
        let mut input = Bytes(bytes);
        let mut word = || input.array().map(u64::from_le_bytes);
        let (body, lines, sides) = (word()?, word()?, word()?);
        let mut keys = |count: u64| -> Result<Vec<Key>, Damaged> {
            let mut key =
                || Ok(Key::of([word()?, word()?, word()?, word()?, word()?, word()?, word()?]));
            (0..count).map(|_| key()).collect()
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
        let is_kept =
            |key: &Key| description.lines.iter().any(|line| line.key.digest == key.digest);
        self.lines.iter().skip(1).any(is_kept)
    }

    pub(super) fn align(&self, description: &Description) -> Alignment {
        let same_body = self.body == hash_of(description.outline.as_bytes());
        Alignment {
            lines: line_up(&self.lines, description.lines, Order::Counts, same_body),
            sides: line_up(&self.sides, description.sides, Order::IsFree, same_body),
        }
    }
}
