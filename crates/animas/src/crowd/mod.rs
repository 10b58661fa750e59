//! A collection of entities that come and go.

pub(crate) mod gather;
pub(crate) mod orders;
#[cfg(feature = "serde")]
mod save;
#[cfg(feature = "rayon")]
mod threads;

use alloc::vec::Vec;
use core::fmt;

use crate::{At, Data, Status, Task, Tick, Visitor};
use orders::{Letter, Orders, Post};

/// Names one member of a [`Crowd`]. Ids count up from 0 in order of spawning and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Id(u64);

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

/// An empty [`Crowd`], whose members are built by `build(id, seed)`.
///
/// ```
/// # use animas::prelude::*;
/// let mut sparks = crowd(|_, life: f64| wait(secs(life)).showing(life));
/// sparks.spawn(1.0);
/// sparks.spawn(2.0);
/// let total = sparks.gather(0.0, |sum, _, life| sum + life);
/// assert_eq!(trace(total, [(); 3]), [3.0, 2.0, 0.0]);
/// ```
pub fn crowd<K: Data, T: Task, F: Fn(Id, K) -> T>(build: F) -> Crowd<K, T, F> {
    let roster = Roster { members: Vec::new(), leaving: Vec::new(), next: Id(0), unstarted: Id(0) };
    Crowd { roster, build, orders: Orders::new(), inbox: Vec::new() }
}

/// Tasks that run side by side, each built from a seed `K`, with messages `M` between them.
///
/// Members step in the order that they were spawned, and leave when they end. A steady step clones
/// no member and allocates nothing. A save holds each member's seed and state, never its code.
///
/// | From | Spawn | Despawn | Message |
/// |---|---|---|---|
/// | outside | [`Crowd::spawn`] | [`Crowd::despawn`] | [`Crowd::send`] |
/// | a member | [`spawn`](crate::spawn) | [`despawn`](crate::despawn), or end | [`send`](crate::send) |
///
/// Whoever asks, the effect shows on the crowd's next step: the new member takes its first sample,
/// the despawned one is dropped without running, and the message is in its addressee's mail.
///
/// Make it a signal function with [`gather`](Self::gather), to which
/// [`edited`](crate::adapters::CrowdGather::edited) adds an input that spawns. Or step it with
/// [`step_each`](Self::step_each), under [`drive`](crate::drive) or in your own signal function.
#[derive(Clone)]
#[must_use = "a crowd does nothing until it is stepped"]
pub struct Crowd<K, T, F, M = ()> {
    roster: Roster<K, T>,
    build: F,
    orders: Orders<K, M>,
    /// This step's mail, sorted by addressee.
    inbox: Vec<Letter<M>>,
}

#[derive(Clone)]
struct Member<K, T> {
    id: Id,
    seed: K,
    task: T,
}

/// The members, in order of id.
#[derive(Clone)]
struct Roster<K, T> {
    members: Vec<Member<K, T>>,
    /// The sorted ids of members that the next step drops.
    leaving: Vec<Id>,
    next: Id,
    /// Members from this id on have not had their first sample.
    unstarted: Id,
}

impl<K: Clone, T> Roster<K, T> {
    fn spawn(&mut self, seed: K, build: impl Fn(Id, K) -> T) -> Id {
        let id = self.next;
        self.next.0 += 1;
        self.members.push(Member { id, task: build(id, seed.clone()), seed });
        id
    }

    fn despawn(&mut self, id: Id) -> bool {
        let present = self.members.binary_search_by_key(&id, |member| member.id).is_ok();
        match self.leaving.binary_search(&id) {
            Err(place) if present => self.leaving.insert(place, id),
            _ => return false,
        }
        true
    }

    fn is_leaving(&self, id: Id) -> bool {
        self.leaving.binary_search(&id).is_ok()
    }

    #[cfg(any(feature = "rayon", feature = "serde"))]
    fn drop_leaving(&mut self) {
        let mut leaving = self.leaving.drain(..).peekable();
        self.members.retain(|member| leaving.next_if_eq(&member.id).is_none());
    }
}

impl<K: Data, T, F> Crowd<K, T, F> {
    /// Sets the type of the messages that members [`send`](crate::send) each other.
    pub fn with_mail<M>(self) -> Crowd<K, T, F, M> {
        Crowd { roster: self.roster, build: self.build, orders: Orders::new(), inbox: Vec::new() }
    }
}

impl<K: Data + 'static, T: Task, F: Fn(Id, K) -> T, M: Data + 'static> Crowd<K, T, F, M> {
    /// Spawns a member for each of `seeds`.
    pub fn with_members(mut self, seeds: impl IntoIterator<Item = K>) -> Self {
        for seed in seeds {
            self.spawn(seed);
        }
        self
    }

    /// Adds a member at the end. It takes its first sample on the next step.
    pub fn spawn(&mut self, seed: K) -> Id {
        self.roster.spawn(seed, &self.build)
    }

    /// Removes a member, which runs no more, and tells whether there was one.
    pub fn despawn(&mut self, id: Id) -> bool {
        self.roster.despawn(id)
    }

    /// Posts `message` for the next step. Mail for a member that has left is dropped.
    pub fn send(&mut self, to: Id, message: M) {
        self.orders.post(None, to, message);
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.roster.members.len() - self.roster.leaving.len()
    }

    /// Whether there are no members.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each member's id and seed, oldest first.
    pub fn members(&self) -> impl Iterator<Item = (Id, &K)> {
        let staying = self.roster.members.iter().filter(|m| !self.roster.is_leaving(m.id));
        staying.map(|member| (member.id, &member.seed))
    }

    /// Hands `visitor` to every member: see [`SignalFn::visit_parts`](crate::SignalFn::visit_parts).
    pub fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        for member in &mut self.roster.members {
            member.task.visit_parts(visitor);
        }
    }

    /// Steps every member, oldest first. `route(id, seed, mail)` makes its input, and
    /// `visit(id, status)` receives its output, or its result as it leaves.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// #[script]
    /// fn relay(next: Option<Id>) -> impl Task<In = bool, Yield = (), Result = ()> {
    ///     until(when(|has_mail, ()| has_mail), constant(())).await;
    ///     if let Some(next) = next {
    ///         send(next, "go").await;
    ///     }
    /// }
    ///
    /// let mut team = crowd(|_, next| relay(next)).with_mail::<&str>();
    /// let last = team.spawn(None);
    /// let first = team.spawn(Some(last));
    /// team.send(first, "go");
    ///
    /// let mut step = |tick| {
    ///     let mut ended = Vec::new();
    ///     let visit = |id, status: Status<_, _>| ended.extend(status.done().map(|()| id));
    ///     team.step_each(tick, |_, _, mail| !mail.is_empty(), visit);
    ///     ended
    /// };
    /// assert_eq!([step(Tick::FIRST), step(Tick::new(secs(1.0)))], [[first], [last]]);
    /// ```
    #[doc(alias = "rpSwitch")]
    #[inline]
    pub fn step_each<'a>(
        &'a mut self,
        tick: Tick<'_>,
        mut route: impl FnMut(Id, &K, &'a [Letter<M>]) -> At<'a, T::In>,
        visit: impl FnMut(Id, T::Out),
    ) {
        self.orders.deliver_to(&mut self.inbox);
        let inbox = &self.inbox[..];
        let step = |member: &mut Member<K, T>, tick: Tick<'_>| {
            let input = route(member.id, &member.seed, orders::mail_for(inbox, member.id));
            member.task.step(tick, input)
        };
        self.roster.sweep(Id(0), tick, &mut self.orders, step, visit);
        self.roster.carry_out(&mut self.orders, &self.build);
    }
}

impl<K: Data + 'static, T: Task> Roster<K, T> {
    /// Steps the members from id `from` on, drops those that end or were despawned, and
    /// collects the orders that they give.
    #[inline]
    fn sweep<M: 'static>(
        &mut self,
        from: Id,
        tick: Tick<'_>,
        orders: &mut Orders<K, M>,
        mut step: impl FnMut(&mut Member<K, T>, Tick<'_>) -> T::Out,
        mut visit: impl FnMut(Id, T::Out),
    ) {
        let post = Post::new(orders, tick);
        let running = tick.emitting_to(&post);
        let starting = running.afresh();
        let enclosing = tick.watcher.map(|watcher| (watcher, watcher.member.get()));
        let mut leaving = self.leaving.iter().peekable();
        let unstarted = self.unstarted;
        self.members.retain_mut(|member| {
            if leaving.next_if_eq(&&member.id).is_some() {
                member.task.cancel(tick);
                return false;
            }
            if member.id < from {
                return true;
            }
            post.sender.set(member.id);
            if let Some((watcher, _)) = enclosing {
                watcher.member.set(Some(member.id));
            }
            let status = step(member, if member.id < unstarted { running } else { starting });
            let stays = matches!(status, Status::Running(_));
            if !stays {
                member.task.cancel(tick);
            }
            visit(member.id, status);
            stays
        });
        if let Some((watcher, member)) = enclosing {
            watcher.member.set(member);
        }
        self.leaving.clear();
        self.unstarted = self.next;
    }

    /// Spawns and despawns as the members asked, once the step is over.
    #[inline]
    fn carry_out<M>(&mut self, orders: &mut Orders<K, M>, build: impl Fn(Id, K) -> T) {
        for seed in orders.spawns.drain(..) {
            self.spawn(seed, &build);
        }
        for id in orders.despawns.drain(..) {
            self.despawn(id);
        }
    }
}

impl<K, T, F, M> fmt::Debug for Crowd<K, T, F, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let len = self.roster.members.len() - self.roster.leaving.len();
        f.debug_struct("Crowd").field("len", &len).finish_non_exhaustive()
    }
}
