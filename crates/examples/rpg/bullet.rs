//! A bullet of the boss's.

use animas::prelude::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::world::{Command, LAIR, World};

/// A bullet's velocity: an event from the boss, and the seed of a member of the crowd.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot(pub Vec2);

#[script(restart)]
pub fn bullet(shot: Shot) -> impl Task<In = Ref<World>, Yield = Vec2, Result = ()> + Save {
    if timeout(secs(2.0), fly_into_hero(shot)).await.is_some() {
        emit(Command::Wound).await;
    }
}

fn fly_into_hero(
    Shot(velocity): Shot,
) -> impl Task<In = Ref<World>, Yield = Vec2, Result = Vec2> + Save {
    let hits = when(|world: &World, place: Vec2| place.distance(world.hero) < 3.0);
    until(hits, constant(velocity).then(integral(LAIR)))
}
