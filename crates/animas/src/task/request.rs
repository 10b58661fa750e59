//! Asking the program's owner, and waiting for the reply.

pub use crate::kernel::request::Request;

use core::marker::PhantomData;

use super::Status::{self, Done, Running};
use crate::kernel::declare::Phantom;
use crate::kernel::survey::Awaiting;
use crate::kernel::watch::journal::Purpose;
use crate::{At, Data, Input, SignalFn, Tick, Visitor};

/// A task that waits until the owner [answers](SignalFn::answer) `request`, and ends with the reply
/// on the step after that. That step's input is the first to show what the owner did.
///
/// It outputs `()`, for one step at least. A request that nobody answers waits for ever. If the
/// task is cancelled, the request is withdrawn, and a reply that it has not yet read is dropped.
/// While the task is frozen, as under [`interrupt`](crate::interrupt) or [`pause`](crate::pause), the
/// request is withdrawn too, and is made again when the task goes on. A reply that it has is kept.
///
/// ```
/// # use animas::prelude::*;
/// use animas::{Request, request};
///
/// #[derive(Clone)]
/// struct Pay(u32);
///
/// impl Request for Pay {
///     type Reply = bool;
/// }
///
/// let mut gold = 25;
/// let mut purchase = request::<(), _>(Pay(10));
/// assert_eq!(purchase.step(Tick::FIRST, ()), Running(()));
/// purchase.answer(|Pay(price)| {
///     let affordable = price <= gold;
///     gold -= if affordable { price } else { 0 };
///     Some(affordable)
/// });
/// assert_eq!(purchase.step(Tick::new(secs(1.0)), ()), Done(true));
/// assert_eq!(gold, 15);
/// ```
#[doc(alias("ask", "command", "query"))]
#[inline]
pub fn request<I: Input, Q: Request>(request: Q) -> Requesting<I, Q, Q::Reply> {
    Requesting { request, asked: false, reply: None, input: PhantomData }
}

adapter! {
    /// See [`request`].
    pub struct Requesting<I, Q, R> {
        code request: Q,
        data reply: Option<R>,
        data asked: bool,
        code input: Phantom<I>,
    }
    impl Acts;
}

#[cfg(feature = "serde")]
impl<I, Q, R> crate::save::Acts for Requesting<I, Q, R> {
    fn effect(&self) -> crate::save::Effect<'_> {
        crate::save::Effect::Request { is_answered: self.reply.is_some() }
    }
}

impl<I, Q, R> Requesting<I, Q, R> {
    /// Whether the request is waiting, or has its reply.
    #[inline]
    pub(crate) fn has_started(&self) -> bool {
        self.asked || self.reply.is_some()
    }
}

impl<I: Input, Q: Request<Reply = R>, R: Data + 'static> SignalFn for Requesting<I, Q, R> {
    type In = I;
    type Out = Status<(), R>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Self::Out {
        match (&self.reply, self.asked) {
            (None, false) => tick.note_event(Purpose::Request, &self.request),
            (Some(reply), true) => tick.note_event(Purpose::Reply, reply),
            _ => {}
        }
        self.asked = self.reply.is_none();
        self.reply.clone().map_or(Running(()), Done)
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        if !self.asked {
            return;
        }
        if visitor.cancelling().is_some() {
            self.asked = false;
        } else if self.reply.is_some() {
            // It is sure to be running, and needs only a step to read its reply.
            visitor.note(Awaiting::Parts);
            visitor.note(Awaiting::Step);
        } else if visitor.is_freezing() {
            self.asked = false;
        } else {
            visitor.note(Awaiting::Reply);
            self.reply = visitor.offer(&self.request);
        }
    }
}
