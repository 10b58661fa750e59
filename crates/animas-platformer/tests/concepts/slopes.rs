//! `upright` and `steepest_slope`.

use animas::prelude::*;
use animas_platformer::*;

use crate::common::*;

const RATES: [u32; 4] = [30, 60, 144, 240];

/// A long slope through the origin, which descends to the right if `degrees` is positive.
fn slope(degrees: f64) -> Solid {
    let end = DVec2::from_angle(degrees.to_radians()) * 20_000.0;
    Solid::polygon([-end, end, dvec2(end.x, 21_000.0), dvec2(-end.x, 21_000.0)])
}

/// How far the nearest corner of `body` is above that slope. It does not ask the crate's collision.
fn clearance(body: &Body, degrees: f64) -> f64 {
    let out = -DVec2::from_angle(degrees.to_radians()).perp();
    let corners = points([(-0.5, 0.5), (0.5, 0.5)]).map(|at| body.centre() + at * body.size());
    corners[0].dot(out).min(corners[1].dot(out))
}

/// Level ground that, from x = 50, rises to the right by 200 px, at each of `degrees` for 20 px and
/// at the last for the rest.
fn hill(degrees: &[f64]) -> Terrain {
    let mut outline = vec![dvec2(9000.0, 50.0), dvec2(-9000.0, 50.0), dvec2(-9000.0, 0.0)];
    let mut corner = dvec2(50.0, 0.0);
    outline.push(corner);
    for (index, angle) in degrees.iter().enumerate() {
        let rise = if index + 1 == degrees.len() { 200.0 + corner.y } else { 20.0 };
        corner += dvec2(rise / angle.to_radians().tan(), -rise);
        outline.push(corner);
    }
    outline.push(dvec2(9000.0, -200.0));
    terrain([Solid::polygon(outline)])
}

fn limited(degrees: f64, upright: bool) -> Tuning {
    climber(|tuning| {
        tuning.steepest_slope = Some(degrees);
        tuning.upright = upright;
    })
}

/// Jumps with the button held or tapped, and gives the poses until it lands.
fn jump(stage: &mut Stage, steer: &str, is_held: bool) -> Vec<Pose> {
    let with_jump = format!("{steer}j");
    let mut poses = vec![stage.hold(&with_jump, 1).pose];
    poses.extend(stage.until(if is_held { &with_jump } else { steer }, landed));
    poses
}

/// How far the body rose while it was in the air.
fn rise(poses: &[Pose]) -> f64 {
    let aloft = poses.iter().filter(|pose| !landed(pose));
    aloft.map(|pose| poses[0].body.centre().y - pose.body.centre().y).fold(0.0, f64::max)
}

#[test]
fn a_standing_jump_on_30_degrees_comes_down_where_it_stood() {
    let drift = |upright| {
        let tuning = climber(|tuning| {
            tuning.upright = upright;
            tuning.air_friction = 0.0;
        });
        let mut stage = Stage::tuned(tuning, terrain([slope(30.0)]), DVec2::ZERO);
        let start = stage.centre();
        stage.hold("j", 35).hold("", 140).centre().distance(start)
    };
    assert!(drift(true) < 1e-6, "{}", drift(true));
    assert!(drift(false) > 100.0, "{}", drift(false));
}

#[test]
fn a_jump_while_running_down_25_degrees_rises_its_56_px() {
    let risen = |upright| {
        let mut stage = Stage::tuned(limited(50.0, upright), terrain([slope(25.0)]), DVec2::ZERO);
        rise(&jump(stage.hold("r", 30), "r", true)).round()
    };
    assert_eq!([risen(true), risen(false)], [56.0, 29.0]);
}

#[test]
fn a_drop_onto_a_slope_stays_put_whatever_the_other_figures_are() {
    for (hz, degrees) in RATES.into_iter().flat_map(|hz| [(hz, 15.0), (hz, -30.0), (hz, 70.0)]) {
        let slide = |upright| {
            let tuning = tuned(|tuning| tuning.upright = upright);
            let stage = Stage::tuned(tuning, terrain([slope(degrees)]), dvec2(0.0, -100.0));
            let mut stage = stage.at_rate(hz);
            assert!(landed(&stage.hold("", 2 * hz as usize).pose));
            stage.centre().x.abs()
        };
        assert!(slide(true) < 1e-6, "{degrees} degrees at {hz} Hz: {}", slide(true));
        assert!(slide(false) > 5.0 || degrees == 15.0);
    }
}

/// Makes one random jump on a random slope, and says what was wrong with it.
fn check_a_random_jump(seed: u64, upright: bool) -> Result<(), String> {
    let mut rng = Rng::new(seed);
    let degrees = rng.between(-70.0..70.0);
    let hz = rng.int(30..241) as u32;
    let gravity = rng.between(500.0..2500.0);
    let tap = rng.between(8.0..40.0);
    let full = tap + rng.between(0.0..100.0);
    let mut tuning = if rng.chance(0.5) { Tuning::classic() } else { climber(|_| ()) };
    tuning.jump = match rng.chance(0.5) {
        true => Jump::cut(gravity, tap, full).unwrap(),
        false => Jump::held(gravity, tap, full, secs(rng.between(0.1..0.3))).unwrap(),
    };
    tuning.size = dvec2(rng.between(4.0..40.0), rng.between(4.0..60.0));
    tuning.steepest_slope = rng.chance(0.5).then_some(70.0);
    tuning.top_fall_speed = None;
    tuning.upright = upright;
    let mut stage = Stage::tuned(tuning, terrain([slope(degrees)]), DVec2::ZERO).at_rate(hz);
    let [run_up, steer] = [(); 2].map(|()| ["", "l", "r"][rng.int(0..3) as usize]);
    let is_held = rng.chance(0.5);
    let poses = jump(stage.hold(run_up, hz as usize / 2), steer, is_held);

    let case = format!("seed {seed}, {degrees:.1} degrees at {hz} Hz");
    if poses.iter().any(|pose| clearance(&pose.body, degrees) < 0.0) {
        return Err(format!("{case}: it is in the ground"));
    }
    // The peak may fall between two samples, the second of which may be back on the slope.
    let missed = gravity / f64::from(hz * hz) / 2.0;
    let designed = if is_held { full } else { tap };
    if !(designed - missed - 0.01..designed + 0.01).contains(&rise(&poses)) {
        return Err(format!("{case}: it rose {}, not {designed}", rise(&poses)));
    }
    let drift = stage.hold("", 9).centre().distance(poses[0].body.centre());
    if run_up.is_empty() && steer.is_empty() && drift > 0.02 {
        return Err(format!("{case}: it came down {drift} px away"));
    }
    Ok(())
}

#[test]
fn upright_jumps_reach_their_designed_heights_on_random_slopes_at_30_to_240_hz() {
    for seed in 0..2_000 {
        check_a_random_jump(seed, true).unwrap();
    }
}

#[test]
fn the_check_of_heights_fails_for_a_classic_jump() {
    let failures = (0..50).filter(|seed| check_a_random_jump(*seed, false).is_err()).count();
    assert!(failures > 25, "{failures}");
}

#[test]
fn it_climbs_stands_on_and_comes_down_any_slope_up_to_the_limit() {
    for (hz, upright) in RATES.into_iter().zip([true, false, true, false]) {
        for degrees in [20.0, 45.0, 60.0] {
            let tuning = limited(degrees, upright);
            let mut stage = Stage::tuned(tuning, hill(&[degrees]), DVec2::ZERO).at_rate(hz);
            let up = stage.until("r", |pose| pose.body.centre().y < -100.0);
            let rest = stage.hold("", hz as usize / 2).centre();
            assert!(stage.hold("", hz as usize).centre().distance(rest) < 1e-6);
            stage.until("r", |pose| landed(pose) && pose.body.feet().y < -199.99);
            let down = stage.until("l", |pose| pose.body.centre().x < 0.0);
            assert!(up.iter().all(landed), "{degrees} degrees at {hz} Hz");
            assert!(down.iter().filter(|pose| pose.body.centre().y > -150.0).all(landed));
        }
    }
}

#[test]
fn a_run_stops_where_a_curve_gets_too_steep_and_stands_there() {
    for hz in RATES {
        let run = |tuning| {
            let mut stage =
                Stage::tuned(tuning, hill(&[30.0, 50.0, 80.0]), DVec2::ZERO).at_rate(hz);
            Vec::from_iter((0..3 * hz).map(|_| stage.hold("r", 1).pose))
        };
        for (limit, height) in [(29.0, 0.0), (45.0, 20.0), (79.0, 40.0)] {
            let poses = run(limited(limit, true));
            let base = poses[poses.len() - 1].body.centre().y + 10.0;
            assert!((base + height).abs() < 0.05, "limit {limit} at {hz} Hz: {base}");
            assert!(poses.iter().all(landed), "limit {limit} at {hz} Hz");
        }
        assert!(apex(&run(limited(80.0, true))) > 199.0);
    }
}

#[test]
fn no_jumping_steering_or_speed_gets_it_up_a_slope_that_is_too_steep() {
    for (hz, degrees) in RATES.into_iter().flat_map(|hz| [(hz, 46.0), (hz, 60.0), (hz, 85.0)]) {
        for upright in [true, false] {
            let tuning = limited(45.0, upright);
            let mut stage = Stage::tuned(tuning, hill(&[degrees]), DVec2::ZERO).at_rate(hz);
            stage.push(Push::Spring(dvec2(900.0, 0.0)));
            let buttons = |tick| if tick % hz < hz * 2 / 5 { "rj" } else { "r" };
            let poses = Vec::from_iter((0..4 * hz).map(|tick| stage.hold(buttons(tick), 1).pose));
            assert!((55.0..56.01).contains(&apex(&poses)), "{degrees} at {hz}: {}", apex(&poses));
            assert_eq!(stage.jumps(), 4, "{degrees} degrees at {hz} Hz");
        }
    }
}

#[test]
fn it_slides_down_a_slope_that_is_too_steep_and_stops_at_the_foot() {
    for (hz, degrees) in RATES.into_iter().flat_map(|hz| [(hz, 25.0), (hz, 50.0), (hz, 80.0)]) {
        for held in ["", "r"] {
            let start = dvec2(50.0 + 150.0 / f64::to_radians(degrees).tan(), -150.0);
            let mut stage = Stage::tuned(limited(20.0, true), hill(&[degrees]), start).at_rate(hz);
            assert!(!landed(&stage.pose));
            let ticks = stage.until(held, landed).len();
            let rest = stage.hold(held, 9).feet();
            assert!(ticks < 2 * hz as usize, "{degrees} degrees at {hz} Hz: {ticks}");
            assert!(rest.distance(dvec2(44.0, 0.0)) < 0.05, "{degrees} degrees at {hz} Hz: {rest}");
        }
    }
}

#[test]
fn an_upright_body_takes_hold_of_no_wall_and_no_ceiling() {
    let steepest = |upright| {
        let mut course = terrain([floor()]);
        course.add_loop(dvec2(200.0, -64.0), 64.0, 16.0).unwrap();
        let mut stage = Stage::tuned(tuned(|tuning| tuning.upright = upright), course, DVec2::ZERO);
        stage.push(Push::Spring(dvec2(900.0, 0.0)));
        let poses = (0..200).map(|_| stage.hold("r", 1).pose);
        poses.filter(landed).map(|pose| pose.body.up().y).fold(-1.0, f64::max)
    };
    assert!(steepest(true) < 0.0 && steepest(false) > 0.9);
}
