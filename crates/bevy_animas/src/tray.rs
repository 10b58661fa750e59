//! Gathering what the scripts on one thread send.

use std::cell::{Cell, RefCell};

use animas::__intercept::{Intercepted, Interceptor};
use animas::{SignalFn, Tick};
use bevy_ecs::prelude::*;

use crate::Role;
use crate::mail::Wanted;
use crate::outbox::{Delivery, Outbox};
use crate::program::Program;

/// What the scripts on one thread have sent. Since it knows which of them is running, one tick serves
/// them all, which is faster than making a tick for each.
pub(crate) struct Tray<'a, R: Role> {
    outbox: &'a Outbox<R>,
    sender: Cell<Entity>,
    sent: RefCell<Vec<(Entity, Delivery)>>,
}

impl<'a, R: Role> Tray<'a, R> {
    pub(crate) fn new(outbox: &'a Outbox<R>) -> Self {
        Self { outbox, sender: Cell::new(Entity::PLACEHOLDER), sent: RefCell::default() }
    }

    /// Puts down to `entity` what is emitted during `run`. Calls may nest, since a thread that waits
    /// for Bevy's task pool takes on other work.
    #[inline(always)]
    pub(crate) fn on_behalf_of<T>(&self, entity: Entity, run: impl FnOnce() -> T) -> T {
        let outer = self.sender.replace(entity);
        let outcome = run();
        self.sender.set(outer);
        outcome
    }

    pub(crate) fn add(&self, entity: Entity, delivery: Delivery) {
        self.sent.borrow_mut().push((entity, delivery));
    }

    /// Cancels the program that ran on `entity`, if there is one, and takes its clean-up.
    pub(crate) fn cancel(&self, entity: Entity, program: Option<Program<R>>, tick: Tick<'_>) {
        if let Some(mut program) = program {
            self.on_behalf_of(entity, || program.cancel(self.intercept(tick)));
        }
    }

    pub(crate) fn into_sent(self) -> Vec<(Entity, Delivery)> {
        self.sent.into_inner()
    }
}

impl<R: Role> Interceptor for Tray<'_, R> {
    fn take(&self, mut event: Intercepted<'_>) {
        if let Some(wanted) = event.question::<Wanted>() {
            return self.outbox.mail_types.expect::<R>(wanted);
        }
        let entity = self.sender.get();
        self.add(entity, self.outbox.address(event, entity));
    }
}
