//! Carrying events from the threads that step scripts to the world, in order.

use std::marker::PhantomData;

use animas::__intercept::Intercepted;
use animas::Data;
use bevy_ecs::prelude::*;

use crate::{Emitted, Ended, Role, Script};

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
    if world.get::<Script<R>>(entity).is_some_and(|script| script.program.is_none()) {
        world.entity_mut(entity).remove::<Script<R>>();
    }
}

/// The events of a role's last step that have not been delivered yet.
///
/// They wait here, not in a command queue, so that a script which is cut short meanwhile can send
/// its own ahead of its clean-up. Otherwise an "unlock" could overtake its "lock".
#[derive(Resource)]
pub(crate) struct Outbox<R: Role> {
    openers: Vec<Opener>,
    /// Sorted by entity.
    waiting: Vec<(Entity, Option<Delivery>)>,
    role: PhantomData<R>,
}

impl<R: Role> Outbox<R> {
    pub(crate) fn new(openers: Vec<Opener>) -> Self {
        Self { openers, waiting: Vec::new(), role: PhantomData }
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
        let mut place = 0;
        while let Some((_, delivery)) = world.resource_mut::<Self>().waiting.get_mut(place) {
            if let Some(delivery) = delivery.take() {
                delivery(world);
                world.flush();
            }
            place += 1;
        }
        world.resource_mut::<Self>().waiting.clear();
    }
}
