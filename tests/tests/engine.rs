//! Scripts as components under `bevy_ecs`, borrowing a resource as their input.

use animas::{
    Boxed, Never, Ref, Runner, SignalFn, Status, Task, Tick, constant, millis, script, until, wait,
    when,
};
use bevy_ecs::prelude::*;

/// It is not `Clone`: scripts borrow it.
#[derive(Resource)]
struct Alarm {
    ringing: bool,
}

#[derive(Component, Clone)]
struct Brain(Runner<Boxed<Ref<Alarm>, Mood>>);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
enum Mood {
    Asleep,
    Waking,
    Searching,
}

#[script]
fn guard(slowness: i64) -> impl Task<In = Ref<Alarm>, Yield = Mood, Result = Never> {
    loop {
        until(when(|alarm: &Alarm, _| alarm.ringing), constant(Mood::Asleep)).await;
        wait(millis(slowness)).showing(Mood::Waking).await;
        while input!().ringing {
            wait(millis(100)).showing(Mood::Searching).await;
        }
    }
}

fn think(alarm: Res<Alarm>, mut guards: Query<(&mut Brain, &mut Mood)>) {
    for (mut brain, mut mood) in &mut guards {
        *mood = brain.0.step(Tick::new(millis(100)), &alarm);
    }
}

#[test]
fn scripts_run_as_components_and_a_clone_goes_on_from_the_same_line() {
    let mut world = World::new();
    let mut schedule = Schedule::default();
    schedule.add_systems(think);
    let brain = |slowness| Brain(Runner::new(guard(slowness).map(Status::output).boxed()));
    let [quick, slow] =
        [100, 300].map(|slowness| world.spawn((brain(slowness), Mood::Asleep)).id());
    let mut frame = |world: &mut World, ringing: bool, guards: [Entity; 2]| {
        world.insert_resource(Alarm { ringing });
        schedule.run(world);
        guards.map(|guard| *world.get::<Mood>(guard).unwrap())
    };
    use Mood::*;
    let moods = [false, true, true].map(|ringing| frame(&mut world, ringing, [quick, slow]));
    assert_eq!(moods, [[Asleep, Asleep], [Waking, Waking], [Searching, Waking]]);

    let twin = world.get::<Brain>(slow).unwrap().clone();
    let twin = world.spawn((twin, Asleep)).id();
    let moods = [true, true, false].map(|ringing| frame(&mut world, ringing, [slow, twin]));
    assert_eq!(moods, [[Waking; 2], [Searching; 2], [Asleep; 2]]);
}
