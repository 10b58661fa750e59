//! The game's save file.

use bevy_animas::Script;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Horn;
use crate::roles::{Cutscene, Guard, Place, Thief};

#[derive(Serialize, Deserialize)]
struct SaveFile {
    horn: Horn,
    actors: Vec<Actor>,
}

#[derive(Serialize, Deserialize)]
struct Actor {
    name: String,
    place: Place,
    is_thief: bool,
    guard: Option<Script<Guard>>,
    cutscene: Option<Script<Cutscene>>,
}

pub fn save(world: &mut World) -> serde_json::Result<String> {
    let mut query = world.query::<(EntityRef, &Name, &Place)>();
    let actors = query.iter(world).map(|(entity, name, &place)| Actor {
        name: name.into(),
        place,
        is_thief: entity.contains::<Thief>(),
        guard: entity.get().cloned(),
        cutscene: entity.get().cloned(),
    });
    serde_json::to_string(&SaveFile { horn: *world.resource(), actors: actors.collect() })
}

pub fn load(world: &mut World, text: &str) -> serde_json::Result<()> {
    let file: SaveFile = serde_json::from_str(text)?;
    world.insert_resource(file.horn);
    for actor in file.actors {
        let mut entity = world.spawn((Name::new(actor.name), actor.place));
        if actor.is_thief {
            entity.insert(Thief);
        }
        if let Some(script) = actor.guard {
            entity.insert(script);
        }
        if let Some(script) = actor.cutscene {
            entity.insert(script);
        }
    }
    Ok(())
}
