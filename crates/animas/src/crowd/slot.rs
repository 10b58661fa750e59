//! One place in a crowd's list, and the member in it.

use super::Id;

/// A member's id, with its top bit set once it is despawned. It then stays until the next step runs
/// its clean-up. Saves hold this number.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct MarkedId(pub(super) Id);

impl MarkedId {
    const LEAVING: u64 = 1 << 63;

    /// Above every member that stays, and no more than any that is leaving.
    pub(super) const FIRST_LEAVING: Id = Id(Self::LEAVING);

    #[inline]
    pub(super) fn id(self) -> Id {
        Id(self.0.0 & !Self::LEAVING)
    }

    #[inline]
    pub(super) fn is_leaving(self) -> bool {
        self.0 >= Self::FIRST_LEAVING
    }

    #[inline]
    pub(super) fn leaving(self) -> Self {
        Self(Id(self.0.0 | Self::LEAVING))
    }
}

#[derive(Clone)]
pub(super) struct Member<K, T> {
    pub(super) seed: K,
    pub(super) task: T,
}

/// A member that has left leaves its slot empty, so that the later ones need not move on that step.
#[derive(Clone)]
pub(super) struct Slot<K, T> {
    pub(super) marked: MarkedId,
    pub(super) member: Option<Member<K, T>>,
}

impl<K, T> Slot<K, T> {
    #[inline]
    pub(super) fn id(&self) -> Id {
        self.marked.id()
    }

    /// Its member, unless that has left or is leaving.
    #[inline]
    pub(super) fn staying(&self) -> Option<&Member<K, T>> {
        self.member.as_ref().filter(|_| !self.marked.is_leaving())
    }

    #[inline]
    pub(super) fn staying_mut(&mut self) -> Option<&mut Member<K, T>> {
        self.member.as_mut().filter(|_| !self.marked.is_leaving())
    }
}
