//! The test kit, on a real app.

use animas::{SignalFn, Task, emit, probe, script, secs, wait};
use animas_test::{Timeline, Trace};
use bevy_animas::{ActiveLines, Script, ScriptPlugin, Seed};
use bevy_animas_test::{check_frozen_saves, record, review_patches};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::common::*;
use crate::losses::{self, renamed, shipped};
use crate::worlds::seed;

#[script]
fn sing(rest: f64) -> impl Task<In = bool, Yield = char, Result = u32> {
    #[defer]
    emit("hush");
    wait(secs(rest)).showing('r').await;
    animas::during(secs(1.0), animas::constant('s').then(probe("note"))).await;
    0
}

#[test]
fn an_app_tells_the_story_that_the_script_alone_does_at_any_rate() {
    for hz in [7, 60, 64] {
        let input = Timeline::at_rate(hz, secs(2.0), false);
        let alone = Trace::record(sing(0.5).collecting::<&str>().map(|_| ()), &input);
        let (mut app, _) = app_with(sing(0.5));
        let in_app = record(&mut app, &input, |_, _| (), |_| ());
        assert_eq!(in_app.story().to_string().replace(" #0", ""), alone.story().to_string());
        let probes = |trace: &Trace<bool, ()>| {
            Vec::from_iter(trace.samples().iter().map(|sample| sample.report.probes.len()))
        };
        assert_eq!(probes(&in_app), probes(&alone));
        assert_eq!(heard(&mut app), ["hush", "ended with 0"]);
    }
}

#[test]
fn a_story_has_each_entity_and_the_clean_up_of_one_that_is_despawned() {
    let (mut app, first) = app_with(sing(9.0));
    let second = spawn(&mut app, Script::<Actor>::new(sing(0.1)));
    app.world_mut().entity_mut(second).insert(ActiveLines::<Actor>::default());
    let input = Timeline::at_rate(10, secs(0.5), false).tap(3, |despawns| *despawns = true);
    let play = |world: &mut World, despawns: &bool| {
        if *despawns {
            world.despawn(first);
        }
    };
    let line = |world: &mut World| world.get::<ActiveLines<Actor>>(second).unwrap().lines[0].line;
    let trace = record(&mut app, &input, play, line);
    assert_eq!(trace.samples()[0].output + 1, trace.samples()[5].output);
    animas_test::assert_trace!(trace.story(), @r#"
    animas story 1: 6 ticks
              sing #0 (stopped)
       0.300    wait(secs(rest)).showing('r')
                ! clean-up "hush"
              sing #1 (running)
       0.100    wait(secs(rest)).showing('r')
         ...    animas::during(secs(1.0), animas::constant('s').then(probe("note")))
    "#);
}

#[test]
fn a_story_of_an_app_that_was_updated_by_hand_says_why_it_is_empty() {
    let (mut app, _) = app_with(sing(0.5));
    let trace = Trace::record_steps(&Timeline::<()>::new(secs(0.2)), |_, ()| app.update());
    assert!(trace.story().to_string().contains("use `bevy_animas_test::record`"));
}

fn bakery<R: Seed>(seed: fn(bevy_animas::Link) -> R) -> App {
    let mut app = losses::app::<R>();
    let oven = app.world_mut().spawn(Name::new("oven")).id();
    app.world_mut().spawn(Script::from_seed(seed(oven.into())));
    app
}

seed!(Cook(bevy_animas::Link), |_| wait(STEP));

/// The folder has the first release's saves, whether or not the variable `CI` is set.
const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/bakery");

fn shift() -> Timeline<()> {
    Timeline::at_rate(10, secs(1.0), ())
}

fn review(new_game: impl FnMut() -> App) -> String {
    review_patches(FROZEN, "1.0", new_game, &[shift()], |_, ()| ()).unwrap()
}

#[test]
fn a_review_finds_a_lost_variable_and_a_lost_role_and_nothing_in_the_same_build() {
    assert_eq!(review(|| bakery(shipped::Baker)), "patch review 1\n\n1.0: 3 saves\n");
    let edited = review(|| bakery(renamed::Baker));
    assert!(
        edited.contains("lost        the variable `buns` is not in the save (1 save)"),
        "{edited}"
    );
    let recast = review(|| bakery(Cook));
    assert!(recast.contains("the app saves no role called `game::Baker`"), "{recast}");
}

#[test]
fn the_check_of_frozen_saves_fails_on_a_loss_and_on_an_app_that_saves_nothing() {
    let check = |app: App| check_frozen_saves(FROZEN, "1.0", app, &shift(), |_, ()| ());
    assert_eq!(check(bakery(shipped::Baker)).unwrap().uncovered, [""; 0]);
    assert!(check(bakery(renamed::Baker)).unwrap_err().to_string().contains("`buns`"));

    let mut unsaved = bare_app();
    unsaved.add_plugins(ScriptPlugin::<Cook>::default());
    assert!(check(unsaved).unwrap_err().to_string().contains("add `.saved()`"));
}
