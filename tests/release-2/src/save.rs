//! The save file.

use bevy_animas::Script;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::model::*;
use crate::roles::*;

#[derive(Serialize, Deserialize)]
struct SaveFile {
    frame: u32,
    state: State,
    actors: Vec<Actor>,
}

macro_rules! actor {
    ($($field:ident: $role:ty),*) => {
        #[derive(Serialize, Deserialize)]
        struct Actor {
            parts: (Uid, Kind, Body, Steer, Inbox),
            screen: Option<Screen>,
            $(#[serde(default, skip_serializing_if = "Option::is_none")] $field: Option<Script<$role>>,)*
        }

        impl Actor {
            fn of(entity: EntityRef) -> Self {
                let (uid, kind, body, steer, inbox) = entity.components::<(&Uid, &Kind, &Body, &Steer, &Inbox)>();
                let parts = (*uid, *kind, *body, *steer, inbox.clone());
                Self { parts, screen: entity.get().cloned(), $($field: entity.get().cloned(),)* }
            }

            fn spawn(self, world: &mut World, notes: &mut Vec<String>) {
                let uid = self.parts.0;
                let mut entity = world.spawn(self.parts);
                if let Some(screen) = self.screen {
                    entity.insert(screen);
                }
                $(if let Some(script) = self.$field {
                    notes.extend(script.patched().to_string().lines().map(str::to_owned));
                    entity.insert(script);
                })*
                let entity = entity.id();
                world.resource_mut::<Index>().0.insert(uid, entity);
            }
        }
    };
}

actor!(creep: Creep, tower: Tower, bolt: Bolt, guard: Guard, director: Director, boss: Boss, quest: Quest);

pub fn save(world: &World, frame: u32) -> serde_json::Result<String> {
    let actors = world
        .resource::<Index>()
        .0
        .values()
        .map(|&entity| Actor::of(world.entity(entity)))
        .collect();
    serde_json::to_string(&SaveFile { frame, state: world.resource::<State>().clone(), actors })
}

/// Loads into a new app, and gives the frame and what was done to follow patches.
pub fn load(world: &mut World, text: &str) -> serde_json::Result<(u32, Vec<String>)> {
    let file: SaveFile = serde_json::from_str(text)?;
    world.insert_resource(file.state);
    let mut notes = Vec::new();
    for actor in file.actors {
        actor.spawn(world, &mut notes);
    }
    Ok((file.frame, notes))
}
