//! Fingerprints that no compiler, release or formatter changes.

/// A fingerprint of a program's structure: the names of its combinators and scripts, and how they
/// nest. It is 64-bit FNV-1a, and depends on no type name, address or line number.
#[derive(Clone, Copy)]
pub struct Shape {
    whole: u64,
    /// The same without the parts that describe themselves, which a patch may edit.
    own: u64,
    /// Whether what it belongs to writes its own names into a save. A hand-written `Save` does not.
    describes_itself: bool,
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
        self
    }

    /// The shape of one of the library's own parts, before its parts are added.
    pub(crate) const fn part(name: &str) -> Self {
        Self { describes_itself: true, ..Self::named(name) }
    }

    /// The shape of a wrapper of ours that adds nothing to this one.
    pub(crate) const fn transparent(self) -> Self {
        Self { describes_itself: true, ..self }
    }

    pub(crate) const fn with_some(self, part: Option<Self>) -> Self {
        if let Some(part) = part { self.with(part) } else { self }
    }

    pub(crate) const fn of_hash(hash: u64) -> Self {
        Self { whole: hash, own: hash, describes_itself: false }
    }

    pub(super) const fn hash(self) -> u64 {
        self.whole
    }

    /// What a patched load knows a hand-written part by, if this is the shape of one.
    pub(super) const fn of_hand_written(self) -> Option<Self> {
        if self.describes_itself { None } else { Some(Self::of_hash(self.own)) }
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
