//! A script's clean-up runs once, however the script leaves.

use animas::{SignalFn, Status, Task, emit, script, wait};
use bevy_animas::{Emitted, Script};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::common::*;

#[script]
pub fn talk() -> impl Task<In = bool, Yield = char, Result = u32> {
    emit("bow").await;
    emit("lock").await;
    #[defer]
    emit("unlock");
    wait(STEP * 3).showing('t').finally("hush").await;
    0
}

/// An app whose one actor is in mid-talk.
pub fn talking() -> (App, Entity) {
    let (mut app, actor) = app_with(talk());
    assert_eq!(film(&mut app, actor, 1), "t");
    assert_eq!(heard(&mut app), ["bow", "lock"]);
    (app, actor)
}

/// Every way to cut a script short.
const CUTS: [fn(EntityCommands); 5] = [
    |mut actor| actor.despawn(),
    |mut actor| _ = actor.remove::<Script<Actor>>(),
    |mut actor| _ = actor.clear(),
    |mut actor| _ = actor.insert(Script::<Actor>::new(holding('n'))),
    |mut actor| {
        let child = actor.id();
        actor.commands().spawn_empty().add_child(child).despawn();
    },
];

fn apply(app: &mut App, actor: Entity, cut: fn(EntityCommands)) {
    cut(app.world_mut().commands().entity(actor));
    app.world_mut().flush();
}

#[test]
fn despawning_removing_and_replacing_clean_up_at_once_and_send_no_end() {
    for cut in CUTS {
        let (mut app, actor) = talking();
        apply(&mut app, actor, cut);
        assert_eq!(heard(&mut app), ["hush", "unlock"]);
        film(&mut app, actor, 5);
        assert_eq!(heard(&mut app), [""; 0]);
    }
}

#[test]
fn the_entitys_own_observers_and_the_messages_have_the_clean_up_too() {
    for cut in CUTS {
        let (mut app, actor) = app_with(holding('h').finally(0));
        app.update();
        app.world_mut().entity_mut(actor).observe(
            |_: On<Emitted<i32>>, mut heard: ResMut<Heard>| {
                heard.0.push("own".into());
            },
        );
        apply(&mut app, actor, cut);
        assert_eq!(heard(&mut app), ["0", "own"]);
        let mut messages = app.world_mut().resource_mut::<Messages<Emitted<i32>>>();
        assert_eq!(Vec::from_iter(messages.drain().map(|sent| sent.entity)), [actor]);
    }
}

#[test]
fn a_replacement_runs_from_its_start() {
    let (mut app, actor) = talking();
    app.world_mut().entity_mut(actor).insert(Script::<Actor>::new(talk()));
    assert_eq!(film(&mut app, actor, 4), "ttt.");
    assert_eq!(
        heard(&mut app),
        ["hush", "unlock", "bow", "lock", "hush", "unlock", "ended with 0"]
    );
}

#[test]
fn a_script_that_has_not_started_or_has_ended_owes_nothing() {
    for cut in CUTS {
        for frames in [0, 4] {
            let (mut app, actor) = app_with(talk());
            film(&mut app, actor, frames);
            heard(&mut app);
            apply(&mut app, actor, cut);
            assert_eq!(heard(&mut app), [""; 0]);
        }
    }
}

#[test]
fn clean_up_never_overtakes_what_the_script_emitted_before() {
    for cut in CUTS {
        let (mut app, _) = app_with(talk());
        app.add_observer(move |sent: On<Emitted<&str>>, mut commands: Commands| {
            if sent.event == "bow" {
                cut(commands.entity(sent.entity));
            }
        });
        app.update();
        assert_eq!(heard(&mut app), ["bow", "lock", "hush", "unlock"]);
    }
}

#[test]
fn nor_when_another_scripts_event_cuts_it_short() {
    for cut in CUTS {
        let (mut app, _) = app_with(emit(1).and_then(|()| holding('k')));
        let victim = spawn(&mut app, Script::<Actor>::new(talk()));
        app.add_observer(move |_: On<Emitted<i32>>, mut commands: Commands| {
            cut(commands.entity(victim));
        });
        app.update();
        assert_eq!(heard(&mut app), ["1", "bow", "lock", "hush", "unlock"]);
    }
}

#[test]
fn a_task_that_ends_with_a_part_still_running_cleans_up_before_its_end() {
    let (mut app, _) = app_with(talk().map(|_| Status::Done(5)));
    app.update();
    assert_eq!(heard(&mut app), ["bow", "lock", "hush", "unlock", "ended with 5"]);
}

#[test]
fn a_moved_script_goes_on_and_cleans_up_once() {
    let (mut app, actor) = talking();
    let heir = app.world_mut().spawn(Shown('-')).id();
    app.world_mut().entity_mut(actor).move_components::<Script<Actor>>(heir);
    assert!(!app.world().entity(actor).contains::<Script<Actor>>());
    assert_eq!(heard(&mut app), [""; 0]);
    assert_eq!(film(&mut app, heir, 3), "tt.");
    assert_eq!(heard(&mut app), ["hush", "unlock", "ended with 0"]);
}
