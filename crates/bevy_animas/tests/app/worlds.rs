//! Bevy's own world files, for the other tests.

use bevy_app::prelude::*;
use bevy_asset::{AssetPlugin, AssetServer};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_world_serialization::DynamicWorldBuilder;
use bevy_world_serialization::serde::WorldDeserializer;

/// Declares a seed with the wiring of `()`, whose type path is the same in every module.
macro_rules! seed {
    ($name:ident $(($($field:ty),*))?, |$seed:pat_param| $script:expr) => {
        #[derive(bevy_reflect::TypePath, Clone, serde::Serialize, serde::Deserialize)]
        #[type_path = "game"]
        pub struct $name$(($(pub $field),*))?;

        impl bevy_animas::Plays for $name {
            type Role = ();

            fn script(self) -> impl animas::Task<In = (), Yield = (), Result = ()> + animas::Save {
                let $seed = self;
                $script
            }
        }
    };
}

pub(crate) use seed;

pub fn save(app: &App, entities: &[Entity]) -> Result<String, ron::Error> {
    let types = app.world().resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(app.world(), &types);
    builder.extract_entities(entities.iter().copied()).build().serialize(&types)
}

/// Loads `file` under the ids in `map`, or under new ones in falling order, and gives the map.
pub fn load_over(
    app: &mut App,
    file: &str,
    mut map: EntityHashMap<Entity>,
) -> Result<EntityHashMap<Entity>, ron::de::SpannedError> {
    if !app.is_plugin_added::<AssetPlugin>() {
        app.add_plugins(AssetPlugin::default());
    }
    let world = app.world_mut();
    let types = world.resource::<AppTypeRegistry>().clone();
    let load_from_path = &mut world.resource::<AssetServer>().clone();
    let reader = WorldDeserializer { type_registry: &types.read(), load_from_path };
    let saved = ron::Options::default().from_str_seed(file, reader)?;
    let mut old = Vec::from_iter(saved.entities.iter().map(|saved| saved.entity));
    old.sort_by_key(|entity| entity.index_u32());
    for entity in old.into_iter().rev() {
        map.entry(entity).or_insert_with(|| world.spawn_empty().id());
    }
    saved.write_to_world(world, &mut map).unwrap();
    Ok(map)
}

pub fn load(app: &mut App, file: &str) -> EntityHashMap<Entity> {
    load_over(app, file, EntityHashMap::new()).unwrap()
}

pub fn run(app: &mut App, frames: usize) {
    for _ in 0..frames {
        app.update();
    }
}

pub fn set_paused(app: &mut App, is_paused: bool) {
    let mut time = app.world_mut().resource_mut::<bevy_time::Time<bevy_time::Virtual>>();
    if is_paused { time.pause() } else { time.unpause() }
}
