//! A crowd's members: who is in it, who is leaving, and the sweep that steps them.

use alloc::vec::Vec;

use super::Id;
use super::commands::{Commands, Post};
use super::retain::retain;
use super::with_id::SpawnRequest;
use crate::{Data, Status, Task, Tick};

#[derive(Clone)]
pub(super) struct Member<K, T> {
    pub(super) id: Id,
    pub(super) seed: K,
    pub(super) task: T,
}

/// Which members the next step drops, by their index in the roster. Indices change only in a step.
#[derive(Clone, Default)]
pub(super) struct Leaving {
    /// No longer than it need be, so it is empty on a steady step.
    flags: Vec<bool>,
    count: usize,
}

impl Leaving {
    #[inline]
    pub(super) fn has(&self, index: usize) -> bool {
        self.flags.get(index) == Some(&true)
    }

    /// Adds the member at `index`, and tells whether that is news.
    pub(super) fn add(&mut self, index: usize) -> bool {
        if self.has(index) {
            return false;
        }
        self.flags.resize(self.flags.len().max(index + 1), false);
        self.flags[index] = true;
        self.count += 1;
        true
    }

    #[inline]
    fn clear(&mut self) {
        self.flags.clear();
        self.count = 0;
    }
}

/// The members, in order of id.
#[derive(Clone)]
pub(super) struct Roster<K, T> {
    pub(super) members: Vec<Member<K, T>>,
    pub(super) leaving: Leaving,
    pub(super) next: Id,
    /// Members from this id on have not had their first sample.
    pub(super) unstarted: Id,
}

impl<K, T> Roster<K, T> {
    pub(super) fn new() -> Self {
        Self { members: Vec::new(), leaving: Leaving::default(), next: Id(0), unstarted: Id(0) }
    }

    /// The number of members that are not leaving.
    pub(super) fn len(&self) -> usize {
        self.members.len() - self.leaving.count
    }

    pub(super) fn clear(&mut self) {
        self.members.clear();
        self.leaving.clear();
    }

    pub(super) fn staying(&self) -> impl Iterator<Item = &Member<K, T>> {
        let all = self.members.iter().enumerate();
        all.filter(|(index, _)| !self.leaving.has(*index)).map(|(_, member)| member)
    }

    pub(super) fn staying_mut(&mut self) -> impl Iterator<Item = &mut Member<K, T>> {
        let all = self.members.iter_mut().enumerate();
        all.filter(|(index, _)| !self.leaving.has(*index)).map(|(_, member)| member)
    }

    /// Ids rise by at least one from member to member, which narrows the search from both ends.
    fn index_of(&self, id: Id) -> Option<usize> {
        let last = self.members.len().checked_sub(1)?;
        let most_between =
            |low: Id, high: Id| Some(high.0.checked_sub(low.0)?.min(last as u64) as usize);
        let latest = most_between(self.members[0].id, id)?;
        let earliest = last - most_between(id, self.members[last].id)?;
        let found = self.members[earliest..=latest].binary_search_by_key(&id, |member| member.id);
        Some(earliest + found.ok()?)
    }

    pub(super) fn despawn(&mut self, id: Id) -> bool {
        self.index_of(id).is_some_and(|index| self.leaving.add(index))
    }
}

impl<K: Data + 'static, T: Task> Roster<K, T> {
    pub(super) fn spawn(&mut self, seed: K, build: impl Fn(Id, K) -> T) -> Id {
        let id = self.next;
        self.next.0 += 1;
        self.members.push(Member { id, task: build(id, seed.clone()), seed });
        id
    }

    /// Steps the members from id `from` on, cancels and drops those that end or were despawned,
    /// and collects the commands that they give.
    #[inline]
    pub(super) fn sweep<M: 'static>(
        &mut self,
        from: Id,
        tick: Tick<'_>,
        commands: &mut Commands<K, M>,
        mut step: impl FnMut(&mut Member<K, T>, Tick<'_>) -> T::Out,
        mut visit: impl FnMut(Id, T::Out),
    ) {
        let post = Post::new(commands, tick);
        let running = tick.emitting_to(&post);
        let enclosing = tick.watcher.map(|watcher| (watcher, watcher.member()));
        let mut leaving = self.leaving.flags.iter();
        let is_plain = enclosing.is_none() && self.leaving.count == 0 && from == Id(0);
        let unstarted = self.unstarted;
        let mut own = running;
        let sender = &post.sender;
        retain(&mut self.members, move |member| {
            sender.set(member.id);
            if !is_plain {
                core::hint::cold_path();
                if let Some((watcher, _)) = enclosing {
                    watcher.turn_to(Some(member.id));
                }
                if leaving.next() == Some(&true) {
                    member.task.cancel(running);
                    return false;
                }
                if member.id < from {
                    return true;
                }
            }
            // Those that have not started are the last.
            if member.id >= unstarted {
                core::hint::cold_path();
                own = running.afresh();
            }
            let status = step(member, own);
            let stays = matches!(status, Status::Running(_));
            if !stays {
                member.task.cancel(running);
            }
            visit(member.id, status);
            stays
        });
        if let Some((watcher, member)) = enclosing {
            watcher.turn_to(member);
        }
        self.leaving.clear();
        self.unstarted = self.next;
    }

    /// Spawns what `parent` has requested, and tells it the ids.
    fn answer_spawn_requests(&mut self, parent: Id, build: impl Fn(Id, K) -> T) {
        let Some(index) = self.index_of(parent) else { return };
        let mut seeds = Vec::new();
        self.members[index].task.answer(|SpawnRequest::<K>(seed)| {
            let id = Id(self.next.0 + seeds.len() as u64);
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
