//! A collection of entities that come and go.

pub(crate) mod commands;
pub(crate) mod gather;
mod roster;
#[cfg(feature = "serde")]
mod save;
mod slot;
mod sweep;
#[cfg(feature = "rayon")]
mod threads;
pub(crate) mod with_id;

pub use crate::kernel::id::Id;

use alloc::vec::Vec;
use core::fmt;

use crate::{At, Data, Request, Task, Tick, Visitor};
use commands::{Commands, Letter};
use roster::Roster;
use slot::Member;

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
    Crowd { roster: Roster::new(), build, commands: Commands::new(), inbox: Vec::new() }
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
/// the despawned one is cancelled without running, and the message is in its addressee's mail.
///
/// Make it a signal function with [`gather`](Self::gather), to which
/// [`edited`](crate::adapters::CrowdGather::edited) adds an input that spawns. Or step it with
/// [`step_each`](Self::step_each), under [`drive`](crate::drive) or in your own signal function.
#[derive(Clone)]
#[must_use = "a crowd does nothing until it is stepped"]
pub struct Crowd<K, T, F, M = ()> {
    roster: Roster<K, T>,
    build: F,
    commands: Commands<K, M>,
    /// This step's mail, sorted by addressee.
    inbox: Vec<Letter<M>>,
}

/// A [`Crowd`] whose type is easy to write in a struct: its members are `T`, usually a
/// [`BoxedTask`](crate::BoxedTask) or a `SaveBoxed`, and are built by a plain function.
///
/// ```
/// # use animas::prelude::*;
/// use animas::CrowdOf;
///
/// struct Game {
///     sparks: CrowdOf<f64, BoxedTask<(), (), ()>>,
/// }
///
/// let mut game = Game { sparks: CrowdOf::new(|_, life| wait(secs(life)).boxed()) };
/// game.sparks.spawn(0.5);
/// assert_eq!(game.sparks.len(), 1);
/// ```
pub type CrowdOf<K, T, M = ()> = Crowd<K, T, fn(Id, K) -> T, M>;

impl<K: Data, T: Task, M> CrowdOf<K, T, M> {
    /// An empty crowd, as [`crowd`] makes, with any type of mail. `build` can capture nothing.
    pub fn new(build: fn(Id, K) -> T) -> Self {
        crowd(build).with_mail()
    }
}

impl<K: Data, T, F> Crowd<K, T, F> {
    /// Sets the type of the messages that members [`send`](crate::send) each other.
    pub fn with_mail<M>(self) -> Crowd<K, T, F, M> {
        Crowd {
            roster: self.roster,
            build: self.build,
            commands: Commands::new(),
            inbox: Vec::new(),
        }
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
        self.commands.post(None, to, message);
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.roster.staying
    }

    /// Whether there are no members.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each member's id and seed, oldest first.
    pub fn members(&self) -> impl Iterator<Item = (Id, &K)> {
        self.roster.staying().map(|(id, member)| (id, &member.seed))
    }

    /// [Cancels](crate::SignalFn::cancel) and removes every member, oldest first.
    pub fn cancel(&mut self, tick: Tick<'_>) {
        self.visit_parts(&mut Visitor::to_cancel(tick));
    }

    /// [Answers](crate::SignalFn::answer) the members' requests with `reply(id, request)`, oldest
    /// member first.
    pub fn answer<Q: Request>(&mut self, mut reply: impl FnMut(Id, Q) -> Option<Q::Reply>) {
        for (id, member) in self.roster.staying_mut() {
            member.task.answer(|request| reply(id, request));
        }
    }

    /// Hands `visitor` to the members. A signal function that holds a crowd calls this from its own
    /// [`visit_parts`](crate::SignalFn::visit_parts).
    pub fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        let Some(tick) = visitor.cancelling() else {
            for (_, member) in self.roster.staying_mut() {
                member.task.visit_parts(visitor);
            }
            return;
        };
        for slot in &mut self.roster.slots {
            let Some(member) = &mut slot.member else { continue };
            tick.as_member(slot.marked.id(), || member.task.visit_parts(visitor));
        }
        self.roster.clear();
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
        self.commands.deliver_to(&mut self.inbox);
        let step = move |id, member: &mut Member<K, T>, mail, tick: Tick<'_>| {
            member.task.step(tick, route(id, &member.seed, mail))
        };
        self.roster.sweep(Id(0), tick, &self.inbox, &mut self.commands, step, visit);
        self.roster.carry_out(&mut self.commands, &self.build);
    }
}

impl<K, T, F, M> fmt::Debug for Crowd<K, T, F, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let len = self.roster.staying;
        f.debug_struct("Crowd").field("len", &len).finish_non_exhaustive()
    }
}
