//! Carrying events from the threads that step scripts to the world, in order.

use std::marker::PhantomData;

use animas::__intercept::Intercepted;
use animas::Data;
use bevy_ecs::prelude::*;

use crate::clock::Clock;
use crate::mail::MailTypes;
use crate::order::turn_of;
use crate::{Emitted, Ended, Role, Script, SpawnOrder};

/// Hands one event to the world.
pub(crate) type Delivery = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// Makes the delivery of an event, if that is of one type.
pub(crate) type Opener = fn(&mut Intercepted<'_>, Entity) -> Option<Delivery>;

/// The [`Opener`] for events of type `E`.
pub(crate) fn open<E: Data + 'static>(
    event: &mut Intercepted<'_>,
    entity: Entity,
) -> Option<Delivery> {
    let emitted = Emitted { entity, event: event.open::<E>()? };
    Some(Box::new(move |world| {
        world.write_message(emitted.clone());
        world.trigger(emitted);
    }))
}

/// Removes a script that has ended, and announces its result.
pub(crate) fn ending<R: Role>(entity: Entity, result: R::Result) -> Delivery {
    Box::new(move |world| {
        remove_if_over::<R>(world, entity);
        let ended = Ended::<R> { entity, result };
        world.write_message(ended.clone());
        world.trigger(ended);
    })
}

/// An observer may have put another script in its place, which stays.
pub(crate) fn remove_if_over<R: Role>(world: &mut World, entity: Entity) {
    let is_over = |script: &Script<R>| script.program.is_none() && script.loss().is_none();
    if world.get::<Script<R>>(entity).is_some_and(is_over) {
        world.entity_mut(entity).remove::<Script<R>>();
    }
}

/// A role's settings, and the events of its last step that have not been delivered yet.
///
/// Those wait here, not in a command queue, so that a script which is cut short meanwhile can send
/// its own ahead of its clean-up. Otherwise an "unlock" could overtake its "lock".
#[derive(Resource)]
pub(crate) struct Outbox<R: Role> {
    openers: Vec<Opener>,
    pub clock: Clock,
    pub mail_types: MailTypes,
    /// The entities that a lost script has been inserted on.
    pub lost: Vec<Entity>,
    /// Sorted by entity.
    waiting: Vec<(Entity, Option<Delivery>)>,
    role: PhantomData<R>,
}

impl<R: Role> Outbox<R> {
    pub(crate) fn new(openers: Vec<Opener>, clock: Clock, mail_types: MailTypes) -> Self {
        Self {
            openers,
            clock,
            mail_types,
            lost: Vec::new(),
            waiting: Vec::new(),
            role: PhantomData,
        }
    }

    /// The delivery of an event from the script on `entity`.
    pub(crate) fn address(&self, mut event: Intercepted<'_>, entity: Entity) -> Delivery {
        let delivery = self.openers.iter().find_map(|open| open(&mut event, entity));
        delivery.unwrap_or_else(|| event.refuse(&format!("ScriptPlugin<{}>", R::short_type_path())))
    }

    /// Adds a step's deliveries, of which each entity's are in order, and tells whether any wait.
    pub(crate) fn post(&mut self, deliveries: Vec<(Entity, Delivery)>) -> bool {
        self.waiting
            .extend(deliveries.into_iter().map(|(entity, delivery)| (entity, Some(delivery))));
        self.waiting.sort_by_key(|(entity, _)| entity.index_u32());
        !self.waiting.is_empty()
    }

    /// Takes out what is waiting from the script on `entity`.
    pub(crate) fn take_from(&mut self, entity: Entity) -> Vec<Delivery> {
        let first = self.waiting.partition_point(|(from, _)| from.index_u32() < entity.index_u32());
        let own = self.waiting[first..].iter_mut().take_while(|(from, _)| *from == entity);
        own.filter_map(|(_, delivery)| delivery.take()).collect()
    }

    /// Delivers all that is waiting. The commands of each event's observers are applied before the
    /// next event.
    pub(crate) fn deliver(world: &mut World) {
        let waiting = &world.resource::<Self>().waiting;
        let mut places = Vec::from_iter(0..waiting.len());
        places.sort_by_cached_key(|&place| {
            let entity = waiting[place].0;
            turn_of(entity, world.get::<SpawnOrder>(entity))
        });
        for place in places {
            let mut outbox = world.resource_mut::<Self>();
            if let Some(delivery) = outbox.waiting.get_mut(place).and_then(|sent| sent.1.take()) {
                delivery(world);
                world.flush();
            }
        }
        world.resource_mut::<Self>().waiting.clear();
    }
}
