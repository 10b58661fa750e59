//! Handing the requests of every role to the same observers.

use std::fmt;

use animas::Request;
use bevy_ecs::prelude::*;

use crate::order::turn_of;
use crate::{Role, Script, SpawnOrder};

/// A script waits for the reply to a [`request`](animas::request). Name the type in
/// [`ScriptPlugin::asks`](crate::ScriptPlugin::asks).
///
/// It is triggered on the script's entity after each step, until an observer answers it. The commands
/// of the observers are applied before the next entity asks.
#[derive(EntityEvent)]
pub struct Asked<Q: Request> {
    /// The script's entity.
    pub entity: Entity,
    /// What it asks.
    pub request: Q,
    reply: Option<Q::Reply>,
}

impl<Q: Request> Asked<Q> {
    /// Gives the script `reply`, which it reads on its next step. Only the first answer counts.
    pub fn answer(&mut self, reply: Q::Reply) {
        self.reply.get_or_insert(reply);
    }
}

impl<Q: Request + fmt::Debug> fmt::Debug for Asked<Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Asked")
            .field("entity", &self.entity)
            .field("request", &self.request)
            .finish_non_exhaustive()
    }
}

fn waiting<R: Role, Q: Request>(script: &mut Mut<'_, Script<R>>) -> Vec<Q> {
    let mut requests = Vec::new();
    script.bypass_change_detection().answer(|request: Q| {
        requests.push(request);
        None
    });
    requests
}

/// Lets each script that has a request of type `Q` ask, in turn.
pub(crate) fn offer_requests<R: Role, Q: Request>(
    mut scripts: Query<(Entity, &mut Script<R>, Option<&SpawnOrder>)>,
    mut commands: Commands,
) {
    let mut askers = Vec::new();
    for (entity, mut script, order) in &mut scripts {
        if !waiting::<R, Q>(&mut script).is_empty() {
            askers.push((turn_of(entity, order), entity));
        }
    }
    askers.sort();
    for (_, entity) in askers {
        commands.queue(move |world: &mut World| ask::<R, Q>(world, entity));
    }
}

/// The answer to an earlier entity may have removed or replaced this script, so it is read again.
fn ask<R: Role, Q: Request>(world: &mut World, entity: Entity) {
    let Some(mut script) = world.get_mut::<Script<R>>(entity) else { return };
    let mut replies = Vec::new();
    for request in waiting::<R, Q>(&mut script) {
        let mut asked = Asked { entity, request, reply: None };
        world.trigger_ref(&mut asked);
        replies.push(asked.reply);
    }
    let mut replies = replies.into_iter();
    if let Some(mut script) = world.get_mut::<Script<R>>(entity) {
        script.answer(|_: Q| replies.next().flatten());
    }
    world.flush();
}
