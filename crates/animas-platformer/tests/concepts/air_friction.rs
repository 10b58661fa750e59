//! `air_friction`.

use animas_platformer::*;

use crate::common::*;

/// The body half a second after it is thrown up and to the right at 400 px/s, under a friction of
/// 1,000 px/s² and with `drag` all the way.
fn thrown(held: &str, drag: f64, hz: u32) -> Body {
    let tuning = climber(|tuning| {
        tuning.air_friction = 1000.0;
        tuning.air_drag = drag;
        tuning.air_drag_below = 1000.0;
    });
    let mut stage = Stage::tuned(tuning, Terrain::new(), DVec2::ZERO).at_rate(hz);
    stage.push(Push::Spring(dvec2(400.0, -900.0))).hold(held, hz as usize / 2).pose.body
}

#[test]
fn speed_dies_away_to_rest_or_to_the_top_speed_at_the_same_place_at_any_rate() {
    // From 400 to 0 takes 0.4 s and 80 px. To 160 takes 0.24 s and 67.2 px, and 0.26 s are left.
    for (held, speed, x) in [("", 0.0, 80.0), ("r", 160.0, 67.2 + 0.26 * 160.0)] {
        for hz in [10, 30, 60, 240] {
            let body = thrown(held, 0.0, hz);
            assert_eq!(body.velocity().x, speed, "{hz} Hz");
            assert!((body.centre().x - x).abs() < 1e-6, "{hz} Hz: {body:?}");
        }
    }
}

#[test]
fn friction_and_drag_add_up_as_tiny_steps_of_both_do() {
    let (mut speed, mut x) = (400.0, 0.0);
    while speed > 0.0 {
        speed -= (1000.0 + 2.0 * speed) * 1e-6;
        x += speed * 1e-6;
    }
    for hz in [10, 60, 240] {
        let body = thrown("", 2.0, hz);
        assert!(body.velocity().x == 0.0 && (body.centre().x - x).abs() < 0.01, "{x}: {body:?}");
    }
}

#[test]
fn friction_leaves_alone_what_cannot_be_steered() {
    let play = |friction| {
        let mut stage = Stage::flat();
        stage.tuning.air_friction = friction;
        let mut poses = stage.hold("r", 60).hold("d", 2).hold("j", 1).until("j", landed);
        poses.extend(stage.push(Push::Hurt(DVec2::ZERO)).until("", landed));
        poses
    };
    assert_eq!(play(1000.0), play(0.0));
}
