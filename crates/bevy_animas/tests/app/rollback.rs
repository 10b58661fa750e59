//! A clone of the component is a snapshot.

use bevy_animas::Script;

use crate::clean_up::talking;
use crate::common::*;

#[test]
fn assigning_a_snapshot_replays_the_same_steps_and_runs_no_clean_up() {
    let (mut app, actor) = talking();
    let snapshot = app.world().get::<Script<Actor>>(actor).unwrap().clone();
    for _ in 0..3 {
        assert_eq!(film(&mut app, actor, 2), "tt");
        *app.world_mut().get_mut(actor).unwrap() = snapshot.clone();
    }
    assert_eq!(heard(&mut app), [""; 0]);
    assert_eq!(film(&mut app, actor, 3), "tt.");
    assert_eq!(heard(&mut app), ["hush", "unlock", "ended with 0"]);
}

#[test]
fn a_snapshot_brings_back_a_script_that_has_ended() {
    let (mut app, actor) = talking();
    let snapshot = app.world().get::<Script<Actor>>(actor).unwrap().clone();
    let first = (film(&mut app, actor, 4), heard(&mut app));
    app.world_mut().entity_mut(actor).insert(snapshot);
    assert_eq!((film(&mut app, actor, 4), heard(&mut app)), first);
    assert_eq!(first.0, "tt..");
}

#[test]
fn a_cloned_entity_goes_on_from_the_same_line() {
    let (mut app, actor) = talking();
    let twin = app.world_mut().entity_mut(actor).clone_and_spawn();
    app.world_mut().entity_mut(twin).insert(Shown('-'));
    assert_eq!(film(&mut app, twin, 3), "tt.");
    assert_eq!(heard(&mut app), ["hush", "unlock", "ended with 0"].repeat(2));
}

#[test]
fn an_abandoned_script_leaves_in_silence() {
    for despawn in [false, true] {
        let (mut app, actor) = talking();
        app.world_mut().get_mut::<Script<Actor>>(actor).unwrap().abandon();
        if despawn {
            app.world_mut().despawn(actor);
        }
        app.update();
        assert_eq!(heard(&mut app), [""; 0]);
        assert!(app.world().get::<Script<Actor>>(actor).is_none());
    }
}
