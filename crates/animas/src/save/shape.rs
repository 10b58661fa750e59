//! Fingerprints that no compiler, release or formatter changes.

use crate::kernel::description::Description;

/// A fingerprint of a program's structure: the names of its combinators and scripts, and how they
/// nest. It is 64-bit FNV-1a, and depends on no type name, address or line number.
#[derive(Clone, Copy)]
pub struct Shape {
    whole: u64,
    /// The same without the parts that describe themselves, which a patch may edit.
    own: u64,
    /// Whether what it belongs to writes its own names into a save. A hand-written `Save` does not.
    describes_itself: bool,
    /// The same again, but a script or a signal counts only by its name, and an adapter with no
    /// state not at all. It is 0 if nothing is left.
    outer: u64,
    /// How many places in it may emit or ask.
    effects: u32,
    /// How many stages it has as an `and_then` chain.
    stages: u32,
    /// The script or signal that it is, if it is one.
    script: Option<&'static Description>,
}

/// Adds one hash to another. It is part of format 3.
pub(crate) const fn mix(hash: u64, more: u64) -> u64 {
    (hash.rotate_left(23) ^ more).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

const fn feed(mut hash: u64, mut bytes: &[u8]) -> u64 {
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u64).wrapping_mul(0x0100_0000_01b3);
        bytes = rest;
    }
    hash
}

pub(crate) const fn hash_of(bytes: &[u8]) -> u64 {
    feed(0xcbf2_9ce4_8422_2325, bytes)
}

/// A hash that takes eight bytes at a time. No save holds it, so it may change.
pub(crate) fn quick_hash_of(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    // The low half alone would keep a change to a word's top bit there, for the next word to undo.
    let add = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let hash = words.iter().map(|word| u64::from_le_bytes(*word)).fold(hash_of(rest), add);
    add(hash, bytes.len() as u64)
}

impl Shape {
    /// The shape of something called `name`, before its parts are added.
    pub const fn named(name: &str) -> Self {
        Self::of_hash(hash_of(name.as_bytes()))
    }

    /// This shape, with one more part.
    #[must_use]
    pub const fn with(mut self, part: Self) -> Self {
        self.whole = feed(self.whole, &part.whole.to_le_bytes());
        if !part.describes_itself {
            self.own = feed(self.own, &part.own.to_le_bytes());
        }
        if part.outer != 0 {
            self.outer = mix(self.outer, part.outer);
        }
        self.effects = self.effects.saturating_add(part.effects);
        self
    }

    /// The shape of one of the library's own parts, before its parts are added.
    pub(crate) const fn part(name: &str) -> Self {
        Self { describes_itself: true, ..Self::named(name) }
    }

    /// The shape of an adapter with these `parts`. One with no state is known by what it wraps.
    pub(crate) const fn adapter(name: &str, has_state: bool, mut parts: &[Option<Self>]) -> Self {
        let mut shape = Self::part(name);
        let mut only = Self::of_hash(0);
        let mut count = 0;
        while let [part, rest @ ..] = parts {
            if let Some(part) = *part {
                shape = shape.with(part);
                if part.outer != 0 {
                    only = part;
                    count += 1;
                }
            }
            parts = rest;
        }
        if has_state || count > 1 {
            return shape;
        }
        Self { outer: only.outer, stages: only.stages, script: only.script, ..shape }
    }

    /// This shape, for something that itself may emit or ask.
    pub(crate) const fn acting(self) -> Self {
        Self { effects: self.effects.saturating_add(1), ..self }
    }

    pub(crate) const fn acting_if(self, acts: bool) -> Self {
        if acts { self.acting() } else { self }
    }

    /// This shape, for a script or a signal, which an edit inside does not make another.
    pub(crate) const fn of_source(self, description: &'static Description) -> Self {
        Self { outer: hash_of(description.name.as_bytes()), script: Some(description), ..self }
    }

    /// The shape of `first.and_then(..)`.
    pub(crate) const fn chain(first: Self, second: Self) -> Self {
        Self { stages: first.stages + 1, ..Self::part("AndThen").with(first).with(second) }
    }

    pub(super) const fn outer(self) -> u64 {
        self.outer
    }

    /// How many places in it may emit or ask. A hand-written part may.
    pub(super) const fn effects(self) -> u32 {
        if self.describes_itself { self.effects } else { self.acting().effects }
    }

    pub(super) const fn stages(self) -> u32 {
        self.stages
    }

    pub(super) const fn script(self) -> Option<&'static Description> {
        self.script
    }

    /// The shape of a wrapper of ours that adds nothing to this one.
    pub(crate) const fn transparent(self) -> Self {
        Self { describes_itself: true, ..self }
    }

    pub(crate) const fn with_some(self, part: Option<Self>) -> Self {
        if let Some(part) = part { self.with(part) } else { self }
    }

    pub(crate) const fn of_hash(hash: u64) -> Self {
        Self {
            whole: hash,
            own: hash,
            describes_itself: false,
            outer: hash,
            effects: 0,
            stages: 1,
            script: None,
        }
    }

    pub(super) const fn hash(self) -> u64 {
        self.whole
    }

    pub(super) const fn describes_itself(self) -> bool {
        self.describes_itself
    }

    /// What a patched load knows a hand-written part of this shape by.
    pub(super) const fn hand_written(self) -> Self {
        Self::of_hash(self.own)
    }

    /// The four bytes that stand for this shape inside a save.
    pub(super) const fn tag(self) -> [u8; 4] {
        ((self.whole ^ (self.whole >> 32)) as u32).to_le_bytes()
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.whole == other.whole
    }
}

impl Eq for Shape {}

impl core::hash::Hash for Shape {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.whole.hash(state);
    }
}

impl core::fmt::Debug for Shape {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Shape").field(&self.whole).finish()
    }
}
