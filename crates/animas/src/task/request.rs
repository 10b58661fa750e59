//! Asking the program's owner, and waiting for the reply.

use core::any::Any;
use core::marker::PhantomData;

use super::Status::{self, Done, Running};
use crate::inspect::journal::Purpose;
use crate::kernel::declare::Tie;
use crate::kernel::visitor::Awaiting;
use crate::{At, Data, Input, SignalFn, Tick, Visitor};

/// A question or command for a program's owner, which has a reply. See [`request`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a request",
    note = "name its reply: `impl animas::Request for {Self} {{ type Reply = ..; }}`"
)]
pub trait Request: Data + 'static {
    /// What the owner answers with.
    type Reply: Data + 'static;
}

/// A task that waits until the owner [answers](SignalFn::answer) `request`, and ends with the reply
/// on the step after that. That step's input is the first to show what the owner did.
///
/// It outputs `()`, for one step at least. A request that nobody answers waits for ever. If the
/// task is cancelled, the request is withdrawn, and a reply that it has not yet read is dropped.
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
        code input: Tie<I>,
    }
}

impl<I, Q, R> Requesting<I, Q, R> {
    /// Whether the task has been stepped, or has its reply.
    #[inline]
    pub(crate) fn has_started(&self) -> bool {
        self.asked || self.reply.is_some()
    }
}

/// One request on its way to the owner, and the reply on its way back.
struct Exchange<Q: Request> {
    request: Option<Q>,
    reply: Option<Q::Reply>,
}

/// Offers each waiting request of type `Q` in `program` to `reply`.
pub(crate) fn answer<Q: Request>(
    program: &mut impl SignalFn,
    mut reply: impl FnMut(Q) -> Option<Q::Reply>,
) {
    let mut offer = |exchange: &mut dyn Any| {
        if let Some(exchange) = exchange.downcast_mut::<Exchange<Q>>() {
            exchange.reply = exchange.request.take().and_then(&mut reply);
        }
    };
    program.visit_parts(&mut Visitor::to_answer::<Q>(&mut offer));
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
        visitor.note(Awaiting::Reply);
        if visitor.cancelling().is_some() {
            self.asked = false;
        } else if self.reply.is_none()
            && let Some(offer) = visitor.answering::<Q>()
        {
            let mut exchange = Exchange { request: Some(self.request.clone()), reply: None };
            offer(&mut exchange);
            self.reply = exchange.reply;
        }
    }
}
