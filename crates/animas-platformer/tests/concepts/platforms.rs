//! Riding and leaving moving platforms.

use animas_platformer::*;

use crate::common::*;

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

/// Holds the buttons while the stage's one platform moves on.
fn ride(stage: &mut Stage, moved: DVec2, held: &str, frames: usize) {
    for _ in 0..frames {
        let top = stage.platforms.first().map_or(DVec2::ZERO, |platform| platform.top + moved);
        stage.platforms = vec![Platform::new(top, 64.0, moved)];
        stage.hold(held, 1);
    }
}

fn rider(change: impl FnOnce(&mut Tuning), moved: DVec2) -> Stage {
    let mut stage = Stage::tuned(tuned(change), Terrain::new(), dvec2(0.0, -1.0));
    ride(&mut stage, DVec2::ZERO, "", 9);
    ride(&mut stage, moved, "", 9);
    stage
}

#[test]
fn a_drop_leaves_a_platform_that_is_rising_or_sinking() {
    for moved in points([(0.0, -3.0), (0.0, 3.0)]) {
        let mut stage = rider(|tuning| tuning.drops_through = true, moved);
        ride(&mut stage, moved, "dj", 30);
        assert!(stage.feet().y > stage.platforms[0].top.y + 80.0, "{:?}", stage.pose);
    }
}

#[test]
fn a_jump_takes_on_a_platforms_speed_if_the_tuning_says_so() {
    let take_off = |keeps: bool, moved: DVec2| {
        let mut stage = rider(|tuning| tuning.keeps_platform_speed = keeps, moved);
        ride(&mut stage, moved, "j", 1);
        stage.pose.body.velocity().round()
    };
    assert_eq!(take_off(false, dvec2(2.0, -1.0)), dvec2(0.0, -390.0));
    assert_eq!(take_off(true, dvec2(2.0, -1.0)), dvec2(120.0, -450.0));
    assert_eq!(take_off(true, dvec2(-2.0, 1.0)), dvec2(-120.0, -390.0));
}

#[test]
fn a_rider_that_keeps_the_speed_lands_at_rest_where_it_stood() {
    let keeps_speed = |tuning: &mut Tuning| {
        tuning.keeps_platform_speed = true;
        tuning.air_drag = 0.0;
    };
    let moved = dvec2(2.0, 0.0);
    let mut stage = rider(keeps_speed, moved);
    ride(&mut stage, moved, "j", 120);
    assert!(stage.feet().distance(stage.platforms[0].top) <= moved.x, "{:?}", stage.pose);
    assert_eq!(stage.pose.body.velocity(), DVec2::ZERO);
}
