//! The save file, which is Bevy's own.

use bevy_animas::{DeliverMessages, ScriptLost};
use bevy_app::prelude::*;
use bevy_asset::{AssetPlugin, AssetServer};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_world_serialization::DynamicWorldBuilder;
use bevy_world_serialization::serde::WorldDeserializer;

use crate::model::{Body, Kind, Progress, Screen, Steer, Token};

pub struct SavePlugin;

impl Plugin for SavePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(AssetPlugin::default())
            .register_type::<(Kind, Body, Steer, Token, Screen, Progress)>()
            .add_observer(restart_or_despawn);
    }
}

pub fn save(world: &mut World) -> Result<String> {
    world.run_schedule(DeliverMessages);
    let units = Vec::from_iter(world.query_filtered::<Entity, With<Kind>>().iter(world));
    let types = world.resource::<AppTypeRegistry>().read();
    let saved = DynamicWorldBuilder::from_world(world, &types)
        .allow_resource::<Progress>()
        .extract_resources()
        .extract_entities(units.into_iter())
        .build();
    Ok(saved.serialize(&types)?)
}

pub fn load(world: &mut World, text: &str) -> Result {
    let types = world.resource::<AppTypeRegistry>().clone();
    let load_from_path = &mut world.resource::<AssetServer>().clone();
    let reader = WorldDeserializer { type_registry: &types.read(), load_from_path };
    let saved = ron::Options::default().from_str_seed(text, reader)?;
    Ok(saved.write_to_world(world, &mut EntityHashMap::new())?)
}

fn restart_or_despawn(lost: On<ScriptLost>, mut commands: Commands) {
    if !lost.restart(&mut commands) {
        commands.entity(lost.entity).despawn();
    }
}
