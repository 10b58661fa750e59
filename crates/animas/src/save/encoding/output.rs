//! Writing tags, numbers and the two tables.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Bytes, Tag};
use crate::Shape;
use crate::save::shape::mix;

const CACHE_SIZE: usize = 128;

/// The address and the length of a name or a description.
type Source = (usize, usize);

pub(crate) struct Output {
    pub items: Vec<u8>,
    pub names: Vec<&'static str>,
    name_numbers: BTreeMap<&'static str, usize>,
    outlines: BTreeMap<Vec<u8>, usize>,
    /// The number of each entry that was looked up lately.
    cache: Vec<(Source, u64)>,
    /// Whether the bytes will only be hashed. They then have no tables, and no order of their own.
    pub for_checksum: bool,
    /// The hash tables among the items of a save.
    pub tables: Vec<Table>,
}

/// A collection that a load gives another order.
pub(crate) struct Table {
    /// Where it is in the items.
    pub bytes: Range<usize>,
    /// How many entries it has, if that is known.
    pub length: Option<usize>,
}

impl Table {
    pub(crate) fn is_inside(&self, bytes: &Range<usize>) -> bool {
        bytes.start <= self.bytes.start && self.bytes.end <= bytes.end
    }
}

pub(crate) fn push_number(bytes: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub(crate) fn push_bytes(bytes: &mut Vec<u8>, more: &[u8]) {
    push_number(bytes, more.len() as u128);
    bytes.extend_from_slice(more);
}

impl Output {
    pub(crate) fn new(for_checksum: bool) -> Self {
        Self {
            items: Vec::new(),
            names: Vec::new(),
            name_numbers: BTreeMap::new(),
            outlines: BTreeMap::new(),
            cache: Vec::new(),
            for_checksum,
            tables: Vec::new(),
        }
    }

    /// Where `item`, which is a slice of the items, is in them.
    pub(crate) fn place_of(&self, item: Bytes<'_>) -> Range<usize> {
        let start = item.0.as_ptr().addr() - self.items.as_ptr().addr();
        start..start + item.0.len()
    }

    #[inline]
    pub(crate) fn tag(&mut self, tag: Tag) {
        self.items.push(tag as u8);
    }

    /// Writes `tag`, and then `number`. Each write checks the room in the items, so this makes few.
    #[inline]
    pub(crate) fn number(&mut self, tag: Tag, number: u128) {
        match number {
            0..0x80 => self.items.extend_from_slice(&[tag as u8, number as u8]),
            _ => match u64::try_from(number) {
                Ok(number) if number < 1 << 56 => self.long_number(tag, number),
                _ => {
                    self.tag(tag);
                    push_number(&mut self.items, number);
                }
            },
        }
    }

    /// The same for a number of two to eight bytes, which are put together in a register.
    fn long_number(&mut self, tag: Tag, mut number: u64) {
        let mut bytes = 0;
        let mut shift = 0;
        while number >= 0x80 {
            bytes |= (number & 0x7f | 0x80) << shift;
            number >>= 7;
            shift += 8;
        }
        bytes |= number << shift;
        self.tag(tag);
        let end = self.items.len() + shift / 8 + 1;
        self.items.extend_from_slice(&bytes.to_le_bytes());
        self.items.truncate(end);
    }

    #[inline]
    pub(crate) fn signed(&mut self, tag: Tag, number: i128) {
        self.number(tag, ((number << 1) ^ (number >> 127)).cast_unsigned());
    }

    /// Writes `tag`, and then four bytes.
    #[inline]
    pub(crate) fn word(&mut self, tag: Tag, [a, b, c, d]: [u8; 4]) {
        self.items.extend_from_slice(&[tag as u8, a, b, c, d]);
    }

    /// Writes `tag`, and then `bytes` after their length.
    pub(crate) fn bytes(&mut self, tag: Tag, bytes: &[u8]) {
        self.number(tag, bytes.len() as u128);
        self.items.extend_from_slice(bytes);
    }

    /// The number of the table entry for `source`, which `look_up` gives if it is not in the cache.
    #[inline]
    fn cached(&mut self, source: Source, look_up: impl FnOnce(&mut Self) -> u64) -> u64 {
        let slot = (mix(0, source.0 as u64) >> (u64::BITS - CACHE_SIZE.ilog2())) as usize;
        match self.cache.get(slot) {
            Some(&(known, number)) if known == source => number,
            _ => self.remember(slot, source, look_up),
        }
    }

    #[cold]
    fn remember(
        &mut self,
        slot: usize,
        source: Source,
        look_up: impl FnOnce(&mut Self) -> u64,
    ) -> u64 {
        let number = look_up(self);
        self.cache.resize(CACHE_SIZE, ((0, 0), 0));
        self.cache[slot] = (source, number);
        number
    }

    /// Writes `tag`, and the number of `name`.
    pub(crate) fn named(&mut self, tag: Tag, name: &'static str) {
        let number = self.cached((name.as_ptr().addr(), name.len()), move |this| {
            if this.for_checksum {
                return Shape::named(name).hash() >> 8;
            }
            let number = this.name_numbers.entry(name).or_insert_with(|| {
                this.names.push(name);
                this.names.len() - 1
            });
            *number as u64
        });
        self.number(tag, number.into());
    }

    /// Writes `tag`, and the number of the outline that `encode` makes of what is at `address`.
    pub(crate) fn outlined(&mut self, tag: Tag, address: usize, encode: impl FnOnce() -> Vec<u8>) {
        let number = self.cached((address, usize::MAX), |this| this.outline_number(encode()));
        self.number(tag, number.into());
    }

    pub(crate) fn outline_number(&mut self, outline: Vec<u8>) -> u64 {
        let next = self.outlines.len();
        *self.outlines.entry(outline).or_insert(next) as u64
    }

    /// `header`, the tables, and then the items.
    pub(crate) fn finish(mut self, header: &[u8]) -> Vec<u8> {
        let mut bytes = header.to_vec();
        push_number(&mut bytes, self.names.len() as u128);
        for name in self.names {
            push_bytes(&mut bytes, name.as_bytes());
        }
        let mut outlines = Vec::from_iter(self.outlines);
        outlines.sort_unstable_by_key(|(_, number)| *number);
        push_number(&mut bytes, outlines.len() as u128);
        for (outline, _) in outlines {
            push_bytes(&mut bytes, &outline);
        }
        self.items.splice(..0, bytes);
        self.items
    }
}
