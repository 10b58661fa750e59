//! Fingerprints that no compiler, release or formatter changes.

/// A fingerprint of a program's structure: the names of its combinators and scripts, and how they
/// nest. It is 64-bit FNV-1a, and depends on no type name, address or line number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape(pub(super) u64);

impl Shape {
    /// The shape of something called `name`, before its parts are added.
    pub const fn named(name: &str) -> Self {
        Self::of_bytes(name.as_bytes())
    }

    /// This shape, with one more part.
    #[must_use]
    pub const fn with(self, part: Self) -> Self {
        self.feed(&part.0.to_le_bytes())
    }

    pub(crate) const fn with_some(self, part: Option<Self>) -> Self {
        if let Some(part) = part { self.with(part) } else { self }
    }

    pub(super) const fn of_bytes(bytes: &[u8]) -> Self {
        Self(0xcbf2_9ce4_8422_2325).feed(bytes)
    }

    const fn feed(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.0 = (self.0 ^ *byte as u64).wrapping_mul(0x0100_0000_01b3);
            bytes = rest;
        }
        self
    }

    /// The four bytes that stand for this shape inside a save.
    pub(super) const fn tag(self) -> [u8; 4] {
        ((self.0 ^ (self.0 >> 32)) as u32).to_le_bytes()
    }
}
