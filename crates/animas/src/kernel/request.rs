//! What a program asks of its owner, and how the reply gets back.

use core::any::Any;

use crate::{Data, SignalFn, Visitor};

/// A question or command for a program's owner, which has a reply. See [`request`](crate::request).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a request",
    note = "name its reply: `impl animas::Request for {Self} {{ type Reply = ..; }}`"
)]
pub trait Request: Data + 'static {
    /// What the owner answers with.
    type Reply: Data + 'static;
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

impl Visitor<'_> {
    /// Offers `request` to the owner, if this visit answers its type, and gives the reply.
    #[inline]
    pub(crate) fn offer<Q: Request>(&mut self, request: &Q) -> Option<Q::Reply> {
        let offer = self.answering::<Q>()?;
        let mut exchange = Exchange { request: Some(request.clone()), reply: None };
        offer(&mut exchange);
        exchange.reply
    }
}
