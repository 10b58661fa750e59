//! Writing tags, numbers and the two tables.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Bytes, Tag};
use crate::Shape;

const CACHE_SIZE: usize = 127;

pub(crate) struct Output {
    pub items: Vec<u8>,
    pub names: Vec<&'static str>,
    name_numbers: BTreeMap<&'static str, usize>,
    outlines: BTreeMap<Vec<u8>, usize>,
    /// The number of each entry that was looked up lately, by the address and length of its source.
    cache: Vec<((usize, usize), u64)>,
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

    #[inline]
    pub(crate) fn number(&mut self, number: u128) {
        push_number(&mut self.items, number);
    }

    pub(crate) fn signed(&mut self, number: i128) {
        self.number(((number << 1) ^ (number >> 127)).cast_unsigned());
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        push_bytes(&mut self.items, bytes);
    }

    #[inline]
    fn cached(&mut self, source: (usize, usize), look_up: impl FnOnce(&mut Self) -> u64) {
        self.cache.resize(CACHE_SIZE, ((0, 0), 0));
        let slot = (source.0 ^ source.1) % CACHE_SIZE;
        if self.cache[slot].0 != source {
            self.cache[slot] = (source, look_up(self));
        }
        self.number(self.cache[slot].1.into());
    }

    /// Writes `tag`, and the number of `name`.
    pub(crate) fn named(&mut self, tag: Tag, name: &'static str) {
        self.tag(tag);
        self.cached((name.as_ptr().addr(), name.len()), |this| {
            if this.for_checksum {
                return Shape::named(name).hash() >> 8;
            }
            let number = this.name_numbers.entry(name).or_insert_with(|| {
                this.names.push(name);
                this.names.len() - 1
            });
            *number as u64
        });
    }

    /// Writes `tag`, and the number of the outline that `encode` makes of what is at `address`.
    pub(crate) fn outlined(&mut self, tag: Tag, address: usize, encode: impl FnOnce() -> Vec<u8>) {
        self.tag(tag);
        self.cached((address, usize::MAX), |this| this.outline_number(encode()));
    }

    pub(crate) fn outline_number(&mut self, outline: Vec<u8>) -> u64 {
        let next = self.outlines.len();
        *self.outlines.entry(outline).or_insert(next) as u64
    }

    /// The tables, and then the items.
    pub(crate) fn finish(self) -> Vec<u8> {
        let mut bytes = Vec::new();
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
        bytes.extend(self.items);
        bytes
    }
}
