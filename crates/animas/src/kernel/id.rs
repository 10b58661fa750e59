//! The name of a crowd's member, which reports carry too.

use core::fmt;

/// Names one member of a [`Crowd`](crate::Crowd). Ids count up from 0 in order of spawning and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Id(pub(crate) u64);

impl Id {
    /// The id as a number, for instance as the key of an [`Rng::stream`](crate::Rng::stream).
    pub fn number(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}
