//! What members ask of their crowd: spawns, despawns and messages.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, type_name};
use core::cell::{Cell, RefCell};
use core::fmt;
use core::marker::PhantomData;

use super::Id;
use crate::adapters::Emit;
use crate::kernel::sink::{Parcel, Sink, deliver};
use crate::{At, Data, Input, SignalFn, Status, Tick, emit};

/// A message between members of a [`Crowd`](crate::Crowd).
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Letter<M> {
    /// The sender, or `None` if it came from outside the crowd.
    pub from: Option<Id>,
    /// What was sent.
    pub message: M,
    pub(super) to: Id,
    /// Its index in the outbox, which lets a sort that does not allocate keep the order.
    number: usize,
}

impl<M: fmt::Debug> fmt::Debug for Letter<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Letter").field("from", &self.from).field("message", &self.message).finish()
    }
}

/// The letters for `id`, in the order that they were sent.
#[cfg(feature = "rayon")]
#[inline]
pub(super) fn mail_for<M>(inbox: &[Letter<M>], id: Id) -> &[Letter<M>] {
    take_mail(&mut &inbox[inbox.partition_point(|letter| letter.to < id)..], id)
}

/// Takes the letters for `id` off the front of `unread`, and drops those for earlier ids.
#[inline]
pub(super) fn take_mail<'a, M>(unread: &mut &'a [Letter<M>], id: Id) -> &'a [Letter<M>] {
    while let [first, rest @ ..] = *unread
        && first.to <= id
    {
        if first.to == id {
            let count = unread.iter().take_while(|next| next.to == id).count();
            let (own, later) = unread.split_at(count);
            *unread = later;
            return own;
        }
        *unread = rest;
    }
    &[]
}

/// Commands that wait for the end of the step, in buffers that are reused.
#[derive(Clone)]
pub(super) struct Commands<K, M> {
    pub(super) spawns: Vec<K>,
    /// The members that want the ids of what they spawn.
    pub(super) parents: Vec<Id>,
    pub(super) despawns: Vec<Id>,
    pub(super) outbox: Vec<Letter<M>>,
}

impl<K, M> Commands<K, M> {
    pub(super) fn new() -> Self {
        Self { spawns: Vec::new(), parents: Vec::new(), despawns: Vec::new(), outbox: Vec::new() }
    }

    pub(super) fn post(&mut self, from: Option<Id>, to: Id, message: M) {
        self.outbox.push(Letter { from, message, to, number: self.outbox.len() });
    }

    /// Replaces `inbox` with the outbox, sorted by addressee.
    pub(super) fn deliver_to(&mut self, inbox: &mut Vec<Letter<M>>) {
        inbox.clear();
        inbox.append(&mut self.outbox);
        inbox.sort_unstable_by_key(|letter| (letter.to, letter.number));
    }
}

/// Catches a crowd's own commands among what its members emit.
pub(super) struct Post<'a, K, M> {
    commands: RefCell<&'a mut Commands<K, M>>,
    pub(super) sender: Cell<Id>,
    outer: Option<&'a dyn Sink>,
}

impl<'a, K, M> Post<'a, K, M> {
    pub(super) fn new(commands: &'a mut Commands<K, M>, tick: Tick<'a>) -> Self {
        Self { commands: RefCell::new(commands), sender: Cell::new(Id(0)), outer: tick.sink }
    }
}

impl<K: 'static, M: 'static> Sink for Post<'_, K, M> {
    fn accept(&self, parcel: &mut dyn Parcel) {
        let mut commands = self.commands.borrow_mut();
        if let Some(SpawnInCrowd(seed)) = open(parcel) {
            commands.spawns.push(seed);
        } else if let Some(SpawnRequested::<K>(_)) = open(parcel) {
            commands.parents.push(self.sender.get());
        } else if let Some(DespawnInCrowd(id)) = open(parcel) {
            commands.despawns.push(id);
        } else if let Some(SendInCrowd(to, message)) = open(parcel) {
            commands.post(Some(self.sender.get()), to, message);
        } else {
            parcel.passed_crowd(type_name::<K>(), type_name::<M>());
            deliver(self.outer, parcel);
        }
    }
}

/// The names of a crowd's types.
#[derive(Clone, Copy)]
struct CrowdTypes {
    seed: &'static str,
    mail: &'static str,
}

/// Something that a member asks of a crowd.
trait Command: Send + 'static {
    /// Panics, because neither the `nearest` crowd nor any around it took the command.
    fn refused(nearest: Option<CrowdTypes>) -> !;
}

/// A command on its way out.
struct CommandParcel<C> {
    command: Option<C>,
    nearest: Option<CrowdTypes>,
}

impl<C: Command> Parcel for CommandParcel<C> {
    fn undelivered(&self) -> ! {
        C::refused(self.nearest)
    }

    fn passed_crowd(&mut self, seed: &'static str, mail: &'static str) {
        self.nearest.get_or_insert(CrowdTypes { seed, mail });
    }

    fn take_boxed(&mut self) -> Box<dyn Parcel> {
        Box::new(Self { command: self.command.take(), nearest: self.nearest })
    }
}

/// Takes the command out if it is a `C`.
fn open<C: 'static>(parcel: &mut dyn Parcel) -> Option<C> {
    (parcel as &mut dyn Any).downcast_mut::<CommandParcel<C>>()?.command.take()
}

#[derive(Clone)]
pub struct SpawnInCrowd<K>(K);

#[derive(Clone)]
pub struct DespawnInCrowd(Id);

#[derive(Clone)]
pub struct SendInCrowd<M>(Id, M);

impl<K: Send + 'static> Command for SpawnInCrowd<K> {
    fn refused(nearest: Option<CrowdTypes>) -> ! {
        let Some(CrowdTypes { seed, .. }) = nearest else { outside_a_crowd("spawn") };
        panic!(
            "`spawn` was given a seed of type `{}`, but the nearest crowd's seeds are `{seed}`",
            type_name::<K>()
        )
    }
}

/// Says that its sender has a request for a spawn waiting.
struct SpawnRequested<K>(PhantomData<K>);

impl<K: Send + 'static> Command for SpawnRequested<K> {
    fn refused(nearest: Option<CrowdTypes>) -> ! {
        SpawnInCrowd::<K>::refused(nearest)
    }
}

/// Has the nearest crowd with seeds `K` answer the stepping member's requests for spawns.
pub(super) fn announce_spawn_request<K: Send + 'static>(tick: Tick<'_>) {
    let command = Some(SpawnRequested::<K>(PhantomData));
    deliver(tick.sink, &mut CommandParcel { command, nearest: None });
}

impl Command for DespawnInCrowd {
    fn refused(_: Option<CrowdTypes>) -> ! {
        outside_a_crowd("despawn")
    }
}

impl<M: Send + 'static> Command for SendInCrowd<M> {
    fn refused(nearest: Option<CrowdTypes>) -> ! {
        let Some(CrowdTypes { mail, .. }) = nearest else { outside_a_crowd("send") };
        panic!(
            "`send` was given a message of type `{}`, but the nearest crowd's mail is `{mail}`; \
             `Crowd::with_mail` sets that type",
            type_name::<M>()
        )
    }
}

fn outside_a_crowd(task: &str) -> ! {
    panic!("`{task}` ran outside any crowd; it is for members, so use `Crowd::{task}` from outside")
}

/// Declares the task that emits one kind of command.
macro_rules! command {
    ($(#[$meta:meta])* $name:ident<$($param:ident)?>($command:ty)) => {
        adapter! { $(#[$meta])* pub struct $name<I, Y $(, $param)?> { part emit: Emit<I, Y, $command> } }

        impl<I: Input, Y: Data $(, $param: Data + 'static)?> SignalFn for $name<I, Y $(, $param)?> {
            type In = I;
            type Out = Status<Y, ()>;

            #[inline]
            fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Self::Out {
                if let command @ Some(_) = self.emit.take() {
                    deliver(tick.sink, &mut CommandParcel { command, nearest: None });
                }
                Status::Done(())
            }
        }
    };
}

/// A task that adds a member to the nearest enclosing [`Crowd`](crate::Crowd) with seeds of this
/// type, and ends at once. The new member takes its first sample on the next step.
///
/// # Panics
///
/// When stepped outside such a crowd. The compiler does not tie `seed` to the crowd's type, so a
/// bare `spawn(1)` gives an `i32`: write `spawn(1_u8)` for a crowd of `u8`.
///
/// ```
/// # use animas::prelude::*;
/// #[script]
/// fn rock(size: u8) -> impl Task<In = (), Yield = u8, Result = ()> {
///     one_step(size).await;
///     if size > 1 {
///         repeat(2, spawn(size - 1)).await;
///     }
/// }
///
/// let rocks = crowd(|_, size| rock(size)).with_members([2]).gather(0, |count, _, _| count + 1);
/// assert_eq!(trace(rocks, [(); 4]), [1, 0, 2, 0]);
/// ```
#[inline]
pub fn spawn<I: Input, Y: Data, K: Data + 'static>(seed: K) -> Spawn<I, Y, K> {
    Spawn { emit: emit(SpawnInCrowd(seed)) }
}

command! {
    /// See [`spawn`].
    Spawn<K>(SpawnInCrowd<K>)
}

/// A task that removes a member from the nearest enclosing [`Crowd`](crate::Crowd), and ends at
/// once. That member still takes the current step, wherever it stands in the order.
///
/// # Panics
///
/// When stepped outside a crowd.
///
/// ```
/// # use animas::prelude::*;
/// #[script]
/// fn hunter(prey: Option<Id>) -> impl Task<In = (), Yield = (), Result = Never> {
///     if let Some(prey) = prey {
///         despawn(prey).await;
///     }
///     endless(constant(())).await
/// }
///
/// let mut field = crowd(|_, prey| hunter(prey));
/// let prey = field.spawn(None);
/// field.spawn(Some(prey));
/// assert_eq!(trace(field.gather(0, |count, _, ()| count + 1), [(); 2]), [2, 1]);
/// ```
#[inline]
pub fn despawn<I: Input, Y: Data>(id: Id) -> Despawn<I, Y> {
    Despawn { emit: emit(DespawnInCrowd(id)) }
}

command! {
    /// See [`despawn`].
    Despawn<>(DespawnInCrowd)
}

/// A task that posts `message` to a member of the nearest enclosing [`Crowd`](crate::Crowd) with
/// mail of this type, and ends at once. It arrives on the next step; see
/// [`Crowd::step_each`](crate::Crowd::step_each) for a longer example.
///
/// # Panics
///
/// When stepped outside such a crowd.
///
/// ```
/// # use animas::prelude::*;
/// let mut diary = crowd(|me, ()| send(me, 'x').and_then(|()| endless(identity::<usize>())))
///     .with_mail::<char>()
///     .with_members([()]);
/// let mut letters = Vec::new();
/// for tick in [Tick::FIRST, Tick::new(secs(1.0)), Tick::new(secs(1.0))] {
///     diary.step_each(tick, |_, _, mail| mail.len(), |_, count| letters.push(count.output()));
/// }
/// assert_eq!(letters, [0, 1, 0]);
/// ```
#[inline]
pub fn send<I: Input, Y: Data, M: Data + 'static>(to: Id, message: M) -> SendTo<I, Y, M> {
    SendTo { emit: emit(SendInCrowd(to, message)) }
}

command! {
    /// See [`send`].
    SendTo<M>(SendInCrowd<M>)
}
