//! Scripts take their turns in the same order after a load.

use animas::{Save, Task, emit, request, script};
use bevy_animas::{Asked, Script, ScriptPlugin, SpawnOrder};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::common::*;
use crate::requests::Double;
use crate::worlds::*;

#[script]
fn call(number: i32) -> impl Task<In = (), Yield = (), Result = ()> + Save {
    emit(number).await;
    request(Double(number)).await;
}

seed!(Caller(i32), |seed| call(seed.0));

fn app(is_ordered: bool) -> App {
    let mut app = bare_app();
    app.add_plugins(ScriptPlugin::<Caller>::default().emits::<i32>().asks::<Double>().saved())
        .add_observer(hear::<i32>)
        .add_observer(|asked: On<Asked<Double>>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("{}?", asked.request.0));
        });
    if is_ordered {
        app.register_required_components::<Script<Caller>, SpawnOrder>();
    }
    app
}

/// Three callers are loaded, and a fourth is spawned.
fn turns_after_a_load(is_ordered: bool) -> String {
    let (mut old, mut new) = (app(is_ordered), app(is_ordered));
    old.world_mut().spawn_batch([SpawnOrder::default(); 9]);
    let all = [1, 2, 3].map(|n| old.world_mut().spawn(Script::from_seed(Caller(n))).id());
    load(&mut new, &save(&old, &all).unwrap());
    new.world_mut().spawn(Script::from_seed(Caller(4)));
    new.update();
    heard(&mut new).join(" ")
}

#[test]
fn events_and_requests_come_in_spawn_order_or_else_by_index() {
    assert_eq!(turns_after_a_load(true), "1 2 3 4 1? 2? 3? 4?");
    assert_eq!(turns_after_a_load(false), "3 2 1 4 3? 2? 1? 4?");
}

#[test]
fn a_clone_is_the_youngest_and_a_move_keeps_its_place() {
    let mut app = app(true);
    let world = app.world_mut();
    let [elder, younger] = [(); 2].map(|()| world.spawn(SpawnOrder::default()).id());
    let clone = world.entity_mut(elder).clone_and_spawn();
    let heir = world.spawn_empty().id();
    world.entity_mut(elder).move_components::<SpawnOrder>(heir);
    let orders = [heir, younger, clone].map(|entity| world.get::<SpawnOrder>(entity).unwrap());
    assert!(orders.is_sorted_by(|a, b| a < b), "{orders:?}");
}
