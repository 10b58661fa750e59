//! An order among entities that a load does not disturb.

use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

/// Puts entities in the order that they were spawned in. Unlike the order of their ids, it is the same
/// after a load.
///
/// Insert `SpawnOrder::default()`, or require it, and it gets the next number. The events and requests
/// of a role's scripts come in this order. Those of entities that lack it come first, by their indices.
///
/// Only comparisons mean anything: after a load, later entities may get other numbers.
///
/// ```
/// # use {bevy_animas::*, bevy_app::App};
/// # let mut app = App::new();
/// # app.add_plugins(ScriptPlugin::<()>::default());
/// let world = app.world_mut();
/// let [elder, younger] = [(); 2].map(|()| world.spawn(SpawnOrder::default()).id());
/// assert!(world.get::<SpawnOrder>(elder) < world.get::<SpawnOrder>(younger));
/// ```
#[derive(
    Component,
    Reflect,
    Serialize,
    Deserialize,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
)]
// A load assigns over a mutable component, which would run no hook.
#[component(immutable, on_insert = number, clone_behavior = Custom(clone_as_newest))]
#[reflect(Component, Clone, Default)]
#[type_path = "bevy_animas"]
pub struct SpawnOrder(u64);

const UNNUMBERED: SpawnOrder = SpawnOrder(0);

/// The highest number that has been given or loaded.
#[derive(Resource, Default)]
pub(crate) struct Newest(u64);

/// What scripts are sorted by.
pub(crate) fn turn_of(entity: Entity, order: Option<&SpawnOrder>) -> (Option<SpawnOrder>, u32) {
    (order.copied(), entity.index_u32())
}

fn number(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    let Some(&order) = world.get::<SpawnOrder>(entity) else { return };
    let Some(mut newest) = world.get_resource_mut::<Newest>() else { return };
    if order != UNNUMBERED {
        newest.0 = newest.0.max(order.0);
        return;
    }
    newest.0 = newest.0.saturating_add(1);
    let next = SpawnOrder(newest.0);
    world.commands().queue(move |world: &mut World| {
        if world.get::<SpawnOrder>(entity) == Some(&UNNUMBERED) {
            world.entity_mut(entity).insert(next);
        }
    });
}

fn clone_as_newest(source: &SourceComponent<'_>, context: &mut ComponentCloneCtx<'_, '_>) {
    let kept = source.read::<SpawnOrder>().copied().filter(|_| context.moving());
    context.write_target_component(kept.unwrap_or(UNNUMBERED));
}
