//! Faults of input and motion that users of other controllers report, each with its right answer.

mod common;

use animas::prelude::*;
use animas_platformer::*;
use animas_test::{Timeline, Trace, assert_trace, check_rewind, check_save};
use common::*;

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

/// The height on each step of a launch at 400 px/s under 1,000 px/s².
fn launch(hz: u32, scale: f64) -> Vec<f64> {
    let (terrain, mut tuning) = (terrain([floor()]), Tuning::classic());
    tuning.jump = Jump::cut(1000.0, 80.0, 80.0).unwrap();
    assert_eq!(tuning.jump.speed(), 400.0);
    let mut player = Runner::new(time_scale(motion(DVec2::ZERO)));
    let senses = |step| Senses::new(keys(if step > 0 { "j" } else { "" }), &tuning, &terrain);
    (0..hz * 3)
        .map(|step| {
            -player.step(Tick::new(Time::frames(1, hz)), (senses(step), scale)).0.body.feet().y
        })
        .collect()
}

fn peak(heights: &[f64]) -> (usize, f64) {
    heights[1..].iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

#[test]
fn the_apex_is_the_same_at_any_rate_and_time_scale() {
    for hz in [30, 60, 120] {
        let ((step, height), (slow_step, slow_height)) =
            (peak(&launch(hz, 1.0)), peak(&launch(hz, 0.25)));
        assert!(
            (height - 80.0).abs() < 0.01 && (slow_height - 80.0).abs() < 0.01,
            "{height}, {slow_height}"
        );
        assert_eq!((step, slow_step), (hz as usize * 2 / 5, 4 * step));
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
fn a_jump_into_a_rise_that_the_feet_never_clear_lands() {
    let mut stage = Stage::new(
        terrain([floor(), Solid::polygon(points([(40.0, 0.0), (240.0, -300.0), (240.0, 0.0)]))]),
        DVec2::ZERO,
    );
    stage.push(Push::Spring(dvec2(900.0, 0.0))).hold("", 1).hold("j", 1);
    assert_eq!((stage.pose.mode, stage.hold("j", 1).pose.mode), (Mode::Jump, Mode::Run));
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

#[test]
fn a_rider_keeps_its_place_on_a_moving_platform() {
    for moved in [dvec2(2.0, 1.0), dvec2(-3.0, -2.0), dvec2(0.0, 20.0)] {
        let (mut stage, mut top) = (Stage::new(Terrain::new(), dvec2(5.0, -1.0)), DVec2::ZERO);
        stage.platforms = vec![Platform::new(top, 64.0, DVec2::ZERO)];
        stage.until("", landed);
        let offset = stage.hold("", 1).feet() - top;
        for _ in 0..300 {
            top += moved;
            stage.platforms = vec![Platform::new(top, 64.0, moved)];
            assert!(
                landed(&stage.hold("", 1).pose) && (stage.feet() - top).distance(offset) < 1e-6,
                "{:?}",
                stage.pose
            );
        }
    }
}

#[test]
fn a_rising_platform_catches_a_falling_body() {
    let mut stage = Stage::new(Terrain::new(), dvec2(0.0, -100.0));
    for frame in 1..30 {
        stage.platforms =
            vec![Platform::new(dvec2(0.0, f64::from(frame) * -9.0), 64.0, dvec2(0.0, -9.0))];
        assert!(stage.hold("", 1).feet().y <= stage.platforms[0].top.y + 1e-6);
    }
    assert!(landed(&stage.pose));
}

#[test]
fn a_run_a_jump_and_a_spin_dash_are_pinned_and_survive_rewinding_and_saving() {
    let input = Timeline::<Controls>::new(secs(4.0))
        .hold(5..40, |keys| keys.right = true)
        .hold(20..30, |keys| keys.jump = true)
        .hold(150..170, |keys| keys.down = true)
        .tap(155, |keys| keys.jump = true)
        .tap(160, |keys| keys.jump = true);
    let (terrain, tuning) = (terrain([floor()]), Tuning::classic());
    let player = drive(motion(DVec2::ZERO), |player, tick, keys: Controls| {
        let (Pose { mode, body, .. }, _) = player.step(tick, Senses::new(keys, &tuning, &terrain));
        (mode, body.feet(), body.velocity())
    });
    assert_trace!(Trace::record(player.clone(), &input));
    check_rewind(player.clone(), &input).unwrap();
    check_save(player, &input).unwrap();
}
