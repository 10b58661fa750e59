//! Reading components and resources, writing components, and doing so in parallel.

use std::collections::HashSet;
use std::sync::{Arc, Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use animas::{
    At, Input, Never, SignalFn, Status, Task, constant, endless, input, integral, lift, script,
    until, wait, when,
};
use bevy_animas::{Role, Script, ScriptPlugin};
use bevy_app::prelude::*;
use bevy_ecs::error::{BevyError, ErrorContext, FallbackErrorHandler};
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, vec2};
use bevy_reflect::TypePath;

use crate::common::*;

#[script]
fn sleeper() -> impl Task<In = bool, Yield = char, Result = u32> {
    until(when(|alarm, _| alarm), constant('z')).await;
    wait(STEP * 2).showing('!').await;
    7
}

#[test]
fn a_script_reads_a_resource_and_writes_a_component() {
    let (mut app, actor) = app_with(sleeper());
    assert_eq!(film(&mut app, actor, 2), "zz");
    app.insert_resource(Alarm(true));
    assert_eq!(film(&mut app, actor, 4), "!!..");
}

#[derive(Component, TypePath)]
struct Place(Vec2);

#[derive(Component)]
struct Speed(f32);

#[derive(Component)]
struct Leader;

/// Not `Clone`, so scripts borrow it.
#[derive(Resource)]
struct Wind(Vec<Vec2>);

struct Senses;

#[derive(Clone, Copy)]
struct View<'a> {
    speed: &'a Speed,
    wind: &'a Wind,
    to_leader: Vec2,
}

impl Input for Senses {
    type At<'a> = View<'a>;
}

type Leaders<'w, 's> = Query<'w, 's, &'static Place, (With<Leader>, Without<Script<Place>>)>;

impl Role for Place {
    type In = Senses;
    type Yield = Vec2;
    type Result = Never;
    type Components = (&'static Speed, &'static mut Place);
    type Resources = (Res<'static, Wind>, Leaders<'static, 'static>);

    fn read<'a>(
        (speed, place): &'a (&Speed, Mut<Place>),
        (wind, leaders): &'a (Res<Wind>, Leaders),
    ) -> At<'a, Senses> {
        View { speed, wind, to_leader: leaders.single().unwrap().0 - place.0 }
    }

    fn write(status: Status<Vec2, Never>, (_, place): &mut (&Speed, Mut<Place>)) {
        place.0 = status.output();
    }
}

#[test]
fn a_script_borrows_components_and_other_entities_and_moves_bevys_vectors() {
    let velocity = |view: View| view.to_leader.normalize() * view.speed.0 + view.wind.0[0];
    let follower = endless(input::<Senses>().map(velocity).then(integral(Vec2::ZERO)));
    let mut app = bare_app();
    app.add_plugins(ScriptPlugin::<Place>::default()).insert_resource(Wind(vec![vec2(0.0, 5.0)]));
    let world = app.world_mut();
    world.spawn((Leader, Place(vec2(100.0, 0.0))));
    let me = world.spawn((Speed(20.0), Place(Vec2::ZERO), Script::<Place>::new(follower))).id();
    app.update();
    app.update();
    assert_eq!(app.world().get::<Place>(me).unwrap().0, vec2(2.0, 0.5));
}

#[derive(TypePath)]
struct Understudy;

acts!(Understudy);

#[test]
fn an_entity_has_a_script_of_each_role_and_sets_order_them() {
    #[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
    struct Turn(u8);

    for (turn, expected) in [(0, "aa"), (2, "uu")] {
        let mut app = bare_app();
        app.add_plugins(ScriptPlugin::<Actor>::default().in_set(Turn(1)))
            .add_plugins(ScriptPlugin::<Understudy>::default().in_set(Turn(turn)))
            .configure_sets(FixedUpdate, (Turn(0), Turn(1), Turn(2)).chain());
        let both = spawn(&mut app, Script::<Actor>::new(holding('a')));
        app.world_mut().entity_mut(both).insert(Script::<Understudy>::new(holding('u')));
        assert_eq!(film(&mut app, both, 2), expected);
    }
}

#[test]
fn scripts_step_on_several_threads() {
    let seen = Arc::new((Mutex::new(HashSet::<ThreadId>::new()), Condvar::new()));
    let shared = seen.clone();
    // The first thread to come waits for a second.
    let meet = move |_: bool| {
        let (threads, arrival) = &*shared;
        let mut threads = threads.lock().unwrap();
        if threads.insert(thread::current().id()) {
            arrival.notify_all();
            drop(arrival.wait_timeout_while(threads, Duration::from_secs(60), |all| all.len() < 2));
        }
        'm'
    };
    let task = endless(lift(meet)).map_result(|never| match never {});
    let mut app = app_for::<Actor>();
    for _ in 0..1000 {
        spawn(&mut app, Script::<Actor>::new(task.clone()));
    }
    app.update();
    assert!(seen.0.lock().unwrap().len() > 1);
    let world = app.world_mut();
    assert_eq!(world.query::<&Shown>().iter(world).filter(|shown| shown.0 == 'm').count(), 1000);
}

#[test]
#[should_panic(expected = "add `ScriptPlugin::<Actor>::default()` to the app")]
fn a_script_that_no_plugin_would_step_is_refused() {
    spawn(&mut bare_app(), Script::<Actor>::new(sleeper()));
}

#[test]
fn a_world_that_only_holds_scripts_needs_no_plugin() {
    let mut scene = World::new();
    let entity = scene.spawn(Script::<Actor>::new(sleeper())).id();
    assert!(scene.despawn(entity));
}

#[test]
fn a_script_that_lacks_its_components_stands_still_with_one_warning() {
    static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());
    fn note(error: BevyError, _: ErrorContext) {
        WARNINGS.lock().unwrap().push(format!("{:?}: {error}", error.severity()));
    }

    let mut app = app_for::<Actor>();
    app.insert_resource(FallbackErrorHandler(note)).insert_resource(Alarm(true));
    let actor = app.world_mut().spawn(Script::<Actor>::new(sleeper())).id();
    assert_eq!(film(&mut app, actor, 3), "???");
    app.world_mut().entity_mut(actor).insert(Shown('-'));
    assert_eq!(film(&mut app, actor, 3), "!!.");

    let warnings = WARNINGS.lock().unwrap();
    let expected = format!("Warning: the `Script<Actor>` on {actor} stands still");
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].starts_with(&expected) && warnings[0].contains("Shown"), "{warnings:?}");
}
