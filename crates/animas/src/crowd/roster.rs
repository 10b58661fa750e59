//! A crowd's members: who is in it, who joins, and who is leaving.

use alloc::vec::Vec;

use super::Id;
use super::commands::Commands;
use super::slot::{MarkedId, Member, Slot};
use super::with_id::SpawnRequest;
use crate::{Data, Task};

/// After a step, at most one slot in this many is empty.
const SLOTS_PER_GAP: usize = 8;

/// The members, in order of id.
#[derive(Clone)]
pub(super) struct Roster<K, T> {
    pub(super) slots: Vec<Slot<K, T>>,
    /// How many members are not leaving.
    pub(super) staying: usize,
    /// How many slots have no member.
    pub(super) empty: usize,
    pub(super) next: Id,
    /// Members from this id on have not had their first sample.
    pub(super) unstarted: Id,
}

impl<K, T> Roster<K, T> {
    pub(super) fn new() -> Self {
        Self { slots: Vec::new(), staying: 0, empty: 0, next: Id(0), unstarted: Id(0) }
    }

    pub(super) fn clear(&mut self) {
        self.staying = 0;
        self.empty = 0;
        self.slots.clear();
    }

    pub(super) fn staying(&self) -> impl Iterator<Item = (Id, &Member<K, T>)> {
        self.slots.iter().filter_map(|slot| Some((slot.id(), slot.staying()?)))
    }

    pub(super) fn staying_mut(&mut self) -> impl Iterator<Item = (Id, &mut Member<K, T>)> {
        self.slots.iter_mut().filter_map(|slot| Some((slot.id(), slot.staying_mut()?)))
    }

    /// Ids rise by at least one from slot to slot, which narrows the search from both ends.
    fn slot_of(&mut self, id: Id) -> Option<&mut Slot<K, T>> {
        let last = self.slots.len().checked_sub(1)?;
        let most_between =
            |low: Id, high: Id| Some(high.0.checked_sub(low.0)?.min(last as u64) as usize);
        let latest = most_between(self.slots[0].id(), id)?;
        let earliest = last - most_between(id, self.slots[last].id())?;
        let found = self.slots[earliest..=latest].binary_search_by_key(&id, Slot::id).ok()?;
        Some(&mut self.slots[earliest + found])
    }

    pub(super) fn despawn(&mut self, id: Id) -> bool {
        let Some(slot) = self.slot_of(id).filter(|slot| slot.staying().is_some()) else {
            return false;
        };
        slot.marked = slot.marked.leaving();
        self.staying -= 1;
        true
    }

    /// Adds a member at the end. The list grows only when it has no empty slot to give up.
    #[inline]
    pub(super) fn push(&mut self, marked: MarkedId, member: Member<K, T>) {
        if self.slots.len() == self.slots.capacity() && self.empty > 0 {
            self.close_gaps();
        }
        self.slots.push(Slot { marked, member: Some(member) });
        self.staying += usize::from(!marked.is_leaving());
    }

    #[inline]
    pub(super) fn close_gaps_if_many(&mut self) {
        if self.empty > self.slots.len() / SLOTS_PER_GAP {
            self.close_gaps();
        }
    }

    #[inline(never)]
    fn close_gaps(&mut self) {
        self.slots.retain(|slot| slot.member.is_some());
        self.empty = 0;
    }
}

impl<K: Data + 'static, T: Task> Roster<K, T> {
    pub(super) fn spawn(&mut self, seed: K, build: impl Fn(Id, K) -> T) -> Id {
        let id = self.next;
        self.next.0 += 1;
        self.push(MarkedId(id), Member { task: build(id, seed.clone()), seed });
        id
    }

    /// Spawns what `parent` has requested, and tells it the ids.
    fn answer_spawn_requests(&mut self, parent: Id, build: impl Fn(Id, K) -> T) {
        let next = self.next;
        let Some(Slot { member: Some(member), .. }) = self.slot_of(parent) else { return };
        let mut seeds = Vec::new();
        member.task.answer(|SpawnRequest::<K>(seed)| {
            let id = Id(next.0 + seeds.len() as u64);
            seeds.push(seed);
            Some(id)
        });
        for seed in seeds {
            self.spawn(seed, &build);
        }
    }

    /// Spawns and despawns as the members asked, once the step is over.
    #[inline]
    pub(super) fn carry_out<M>(
        &mut self,
        commands: &mut Commands<K, M>,
        build: impl Fn(Id, K) -> T,
    ) {
        for seed in commands.spawns.drain(..) {
            self.spawn(seed, &build);
        }
        commands.parents.dedup();
        for parent in commands.parents.drain(..) {
            self.answer_spawn_requests(parent, &build);
        }
        for id in commands.despawns.drain(..) {
            self.despawn(id);
        }
    }
}
