//! The settings for a character that is not the classic one, and the contacts that it can read.

use animas::prelude::*;
use animas_platformer::mover::Side;
use animas_platformer::*;

use crate::common::*;

fn wall_at(x: f64) -> Solid {
    Solid::rectangle(dvec2(x, 0.0), dvec2(x + 20.0 * x.signum(), -500.0))
}

fn shelf_at(y: f64) -> Solid {
    Solid::polyline([dvec2(-900.0, y), dvec2(900.0, y)]).one_way()
}

#[test]
fn a_body_of_any_size_stands_on_its_feet_and_stops_at_its_side() {
    for size in points([(1.0, 1.0), (12.0, 20.0), (200.0, 40.0), (512.0, 512.0)]) {
        let tuning = tuned(|tuning| tuning.size = size);
        let mut stage = Stage::tuned(tuning, terrain([floor(), wall_at(600.0)]), DVec2::ZERO);
        let feet = stage.hold("r", 300).feet();
        assert!(feet.distance(dvec2(600.0 - size.x / 2.0, 0.0)) < 0.01, "{size}: {feet}");
        assert_eq!(stage.pose.body.size(), size);
    }
}

#[test]
#[should_panic = "in `Tuning::size`, a body's width and height must be from 1 to 512 px"]
fn a_size_out_of_range_panics() {
    Stage::tuned(tuned(|tuning| tuning.size.x = 0.0), Terrain::new(), DVec2::ZERO);
}

#[test]
fn a_small_body_fits_a_tunnel_and_grows_only_once_it_is_out() {
    let roof = Solid::rectangle(dvec2(50.0, -21.0), dvec2(150.0, -99.0));
    let mut stage = Stage::new(terrain([floor(), roof]), DVec2::ZERO);
    assert!(stage.hold("r", 90).feet().x < 50.0);
    stage.tuning.size = dvec2(12.0, 20.0);
    stage.until("r", |pose| pose.body.feet().x > 100.0);
    stage.tuning.size = dvec2(18.0, 28.0);
    let poses = stage.until("r", |pose| pose.body.size().y == 28.0);
    assert!(poses.iter().all(|pose| landed(pose) && pose.body.feet().y.abs() < 1e-9));
    assert!((156.0..165.0).contains(&stage.feet().x), "{}", stage.feet());
}

#[test]
fn a_body_grows_away_from_a_wall_and_up_from_a_slope() {
    let slope = Solid::polyline(points([(-200.0, -100.0), (60.0, 30.0)]));
    let wall = Solid::rectangle(dvec2(60.0, 99.0), dvec2(80.0, -500.0));
    let mut stage = Stage::new(terrain([slope, wall]), DVec2::ZERO);
    stage.hold("r", 90).tuning.size = dvec2(40.0, 50.0);
    let body = stage.hold("", 1).pose.body;
    assert!(body.size() == stage.tuning.size && body.is_grounded(), "{body:?}");
    assert!(!stage.mover().is_blocked(&body));
}

#[test]
fn a_fall_reaches_its_top_speed_at_the_same_place_at_any_rate() {
    for hz in [15, 60, 240] {
        let tuning = tuned(|tuning| tuning.top_fall_speed = Some(200.0));
        let mut stage = Stage::tuned(tuning, Terrain::new(), DVec2::ZERO);
        stage.dt = Time::frames(1, hz);
        let body = stage.hold("", hz as usize).pose.body;
        let expected = 200.0 - 200.0 * 200.0 / (2.0 * 787.5);
        assert!(body.velocity().y == 200.0 && (body.feet().y - expected).abs() < 1e-6, "{body:?}");
    }
}

#[test]
fn a_body_that_does_not_roll_crouches_and_jumps_from_there_uncurled() {
    let mut stage = Stage::flat();
    stage.tuning.rolls = false;
    assert_eq!(stage.hold("r", 60).hold("d", 5).pose.mode, Mode::Crouch);
    let pose = stage.hold("dj", 1).pose;
    assert_eq!((pose.mode, pose.curled, &stage.cues[..]), (Mode::Jump, false, &[Cue::Jump][..]));
}

fn dropper(solids: impl IntoIterator<Item = Solid>, feet: DVec2) -> Stage {
    let tuning = tuned(|tuning| {
        tuning.drops_through = true;
        tuning.jump_buffer = secs(1.0);
    });
    Stage::tuned(tuning, terrain(solids), feet)
}

#[test]
fn down_and_jump_drop_through_one_shelf_at_a_time() {
    for hz in [15, 60, 240] {
        for run_up in [0, hz as usize] {
            let mut stage = dropper([floor(), shelf_at(-60.0), shelf_at(-52.0)], dvec2(0.0, -60.0));
            stage.dt = Time::frames(1, hz);
            stage.hold("r", run_up);
            for expected in [-52.0, 0.0] {
                stage.hold("d", 1).hold("dj", 1).until("dj", landed);
                assert!(
                    (stage.hold("dj", 3).feet().y - expected).abs() < 1e-6,
                    "{hz} Hz: {:?}",
                    stage.pose
                );
            }
            assert_eq!(stage.cues.iter().filter(|cue| **cue == Cue::Drop).count(), 2);
        }
    }
}

#[test]
fn a_drop_passes_a_whole_slope_of_short_pieces() {
    let hill = (-40..=40).map(|x| dvec2(f64::from(x) * 2.0, -200.0 + f64::from(x * x) / 40.0));
    for x in [-30.0, 0.0, 7.0, 50.0] {
        let mut stage =
            dropper([floor(), Solid::polyline(hill.clone()).one_way()], dvec2(x, -220.0));
        stage.until("", landed);
        assert!(stage.feet().y < -150.0);
        stage.hold("dj", 1).until("", landed);
        assert!(stage.feet().y.abs() < 1e-6, "from {x}: {:?}", stage.pose);
    }
}

#[test]
fn nothing_drops_by_default_or_with_a_foot_on_solid_ground() {
    let mut classic = Stage::new(terrain([shelf_at(0.0)]), DVec2::ZERO);
    let block = Solid::rectangle(dvec2(8.0, 0.0), dvec2(50.0, 50.0));
    let mut held_up = dropper([shelf_at(0.0), block], DVec2::ZERO);
    assert_eq!(classic.hold("dj", 9).pose.mode, Mode::Charge);
    assert_eq!(held_up.hold("dj", 9).pose.mode, Mode::Charge);
}

#[test]
fn contacts_give_the_floor_the_wall_and_the_ceiling() {
    let roof = Solid::rectangle(dvec2(-99.0, -60.0), dvec2(99.0, -99.0));
    let mut stage =
        Stage::new(terrain([floor(), wall_at(-30.0), wall_at(30.0), roof]), DVec2::ZERO);
    let mut after = |held, frames| {
        let body = stage.hold(held, frames).pose.body;
        let contacts = stage.mover().contacts(&body);
        (contacts.floor, contacts.wall, contacts.ceiling)
    };
    let level = Some(DVec2::NEG_Y);
    assert_eq!(after("", 1), (level, None, false));
    assert_eq!(after("r", 60), (level, Some(Side::Right), false));
    assert_eq!(after("l", 60), (level, Some(Side::Left), false));
    assert_eq!(after("lj", 3), (None, Some(Side::Left), false));
    assert_eq!(after("lj", 4), (None, Some(Side::Left), true));
}

#[test]
fn a_move_reports_a_ceiling_that_it_has_since_slid_past() {
    let block = Solid::rectangle(dvec2(-8.0, -30.0), dvec2(8.0, -46.0));
    let stage = Stage::new(terrain([floor(), block]), DVec2::ZERO);
    let path = dvec2(40.0, -10.0);
    let moved = stage.mover().fly(stage.pose.body, path * 60.0, path, FRAME);
    assert!(moved.contacts.ceiling && !stage.mover().contacts(&moved.body).ceiling);
}
