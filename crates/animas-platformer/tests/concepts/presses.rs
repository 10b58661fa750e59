//! Presses of jump that are short, early or late.

use animas::prelude::*;
use animas_platformer::*;

use crate::common::*;

/// Plays frames of the given lengths in ms, with a tap inside the first. Gives the jumps and the apex.
fn tap_in_a_frame(frames: &[i64]) -> (usize, f64) {
    let (mut stage, mut clock, mut button, mut poses) =
        (Stage::flat(), FixedStep::new(60), Latch::default(), Vec::new());
    assert_eq!(clock.advance(Time::ZERO).count(), 1);
    button.set(true);
    button.set(false);
    for frame in frames.iter().chain(&[17; 200]) {
        for _ in clock.advance(millis(*frame)) {
            poses.push(stage.hold(if button.sample() { "j" } else { "" }, 1).pose);
        }
    }
    (stage.jumps(), apex(&poses))
}

#[test]
fn a_tap_inside_one_frame_is_one_shortest_jump_however_many_steps_that_frame_runs() {
    for first_frame in [3, 17, 51] {
        let (jumps, apex) = tap_in_a_frame(&[first_frame]);
        assert!(
            jumps == 1 && (apex - Tuning::classic().jump.tap_height()).abs() < 0.03,
            "{jumps} jumps, to {apex}"
        );
    }
}

/// Jumps, and presses again `early` ticks before the tick of landing, and holds.
fn jumps_with_a_press(early: usize, buffer: i64) -> usize {
    let mut stage = Stage::flat();
    stage.tuning.jump_buffer = FRAME * buffer;
    let aloft = stage.hold("j", 1).clone().until("", landed).len();
    stage.hold("", aloft - 1 - early).hold("j", 300).jumps()
}

#[test]
fn a_jump_pressed_on_the_tick_of_landing_jumps() {
    assert_eq!([0, 1].map(|early| jumps_with_a_press(early, 0)), [2, 1]);
}

#[test]
fn the_jump_buffer_keeps_a_press_for_5_ticks_and_uses_it_once() {
    assert_eq!([3, 5, 6].map(|early| jumps_with_a_press(early, 5)), [2, 2, 1]);
}

#[test]
fn ledge_grace_lasts_for_6_ticks_the_first_time_too() {
    let jumps = |grace: i64, late: usize| {
        let mut stage = Stage::new(
            terrain([Solid::rectangle(dvec2(-50.0, 0.0), dvec2(50.0, 9.0))]),
            DVec2::ZERO,
        );
        stage.tuning.ledge_grace = FRAME * grace;
        // Tick 0 is the last on the ground.
        let to_the_edge = stage.clone().until("r", |pose| !landed(pose)).len() - 1;
        stage.hold("r", to_the_edge + late - 1).hold("rj", 1).hold("r", 1).hold("rj", 1).jumps()
    };
    assert_eq!([jumps(6, 1), jumps(6, 6), jumps(6, 7), jumps(0, 1), jumps(0, 0)], [1, 1, 0, 0, 1]);
}
