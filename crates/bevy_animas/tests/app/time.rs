//! Schedules, exact time, pausing and speed.

use std::time::Duration;

use animas::{Task, millis, script, secs, wait};
use bevy_animas::{Script, ScriptPlugin, ScriptSystems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimeUpdateStrategy, Virtual};

use crate::common::*;

#[script]
fn alphabet(each: animas::Time) -> impl Task<In = bool, Yield = char, Result = u32> {
    for letter in 'a'..='z' {
        wait(each).showing(letter).await;
    }
    26
}

fn frames_of(app: &mut App, milliseconds: u64) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(milliseconds)));
}

/// Apps with 100 ms frames, which step a letter each 100 ms in `FixedUpdate` and in `Update`.
fn in_both_schedules() -> [(App, Entity); 2] {
    [ScriptPlugin::<Actor>::default(), ScriptPlugin::new(Update)].map(|plugin| {
        let mut app = bare_app();
        app.add_plugins(plugin);
        frames_of(&mut app, 100);
        let actor = spawn(&mut app, Script::<Actor>::new(alphabet(STEP)));
        (app, actor)
    })
}

fn clock(app: &mut App) -> Mut<'_, Time<Virtual>> {
    app.world_mut().resource_mut()
}

#[test]
fn each_second_ends_on_its_own_frame_at_any_whole_rate() {
    for hz in [7, 11, 24, 30, 50, 60, 64, 90, 110, 120, 128, 144, 165, 240] {
        let (mut app, actor) = app_with(alphabet(secs(1.0)));
        app.insert_resource(Time::<Fixed>::from_hz(hz as f64));
        let expected = ["a".repeat(hz), "b".repeat(hz), "c".into()].concat();
        assert_eq!(film(&mut app, actor, 2 * hz + 1), expected, "at {hz} Hz");
    }
}

#[test]
fn fixed_update_steps_as_often_as_the_frame_is_long() {
    let (mut app, actor) = app_with(alphabet(STEP));
    frames_of(&mut app, 50);
    assert_eq!(film(&mut app, actor, 6), "-aabbc");
    frames_of(&mut app, 200);
    assert_eq!(film(&mut app, actor, 3), "egi");
}

#[test]
fn update_steps_once_a_frame_and_uneven_frames_do_not_drift() {
    let mut app = bare_app();
    app.add_plugins(ScriptPlugin::<Actor>::new(Update));
    let actor = spawn(&mut app, Script::<Actor>::new(alphabet(millis(100))));
    let shown = [5, 70, 29, 1, 199, 1].map(|milliseconds| {
        frames_of(&mut app, milliseconds);
        film(&mut app, actor, 1)
    });
    assert_eq!(shown.concat(), "aaabcd");
}

#[test]
fn a_paused_clock_stops_scripts() {
    for (mut app, actor) in in_both_schedules() {
        assert_eq!(film(&mut app, actor, 2), "ab");
        clock(&mut app).pause();
        let late = spawn(&mut app, Script::<Actor>::new(alphabet(STEP)));
        assert_eq!(film(&mut app, actor, 3), "bbb");
        assert_eq!(film(&mut app, late, 1), "-");
        clock(&mut app).unpause();
        assert_eq!(film(&mut app, actor, 2), "cd");
    }
}

#[test]
fn the_clocks_speed_scales_scripts() {
    for (mut app, actor) in in_both_schedules() {
        assert_eq!(film(&mut app, actor, 1), "a");
        clock(&mut app).set_relative_speed(2.0);
        assert_eq!(film(&mut app, actor, 2), "ce");
        clock(&mut app).set_relative_speed(0.5);
        assert_eq!(film(&mut app, actor, 4), "effg");
    }
}

#[test]
fn time_stands_still_while_a_run_condition_fails() {
    let (mut app, actor) = app_with(alphabet(STEP));
    app.configure_sets(FixedUpdate, ScriptSystems.run_if(|alarm: Res<Alarm>| !alarm.0));
    assert_eq!(film(&mut app, actor, 2), "ab");
    app.insert_resource(Alarm(true));
    assert_eq!(film(&mut app, actor, 3), "bbb");
    app.insert_resource(Alarm(false));
    assert_eq!(film(&mut app, actor, 2), "cd");
}
