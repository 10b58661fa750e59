//! Corners, cracks, stairs and starting places, each with its right answer at any rate.

use animas::prelude::*;
use animas_platformer::*;

use crate::common::*;

const RATES: [u32; 6] = [15, 30, 60, 120, 144, 240];

fn stage_at(hz: u32, solids: impl IntoIterator<Item = Solid>, feet: DVec2) -> Stage {
    let mut stage = Stage::new(terrain(solids), feet);
    stage.dt = Time::frames(1, hz);
    stage
}

/// How high a held jump goes, once the body has come to rest.
fn jump_from_rest(stage: &mut Stage, hz: u32) -> f64 {
    let start = stage.hold("", 12 * hz as usize).pose.body.centre();
    let rest = Vec::from_iter((0..hz).map(|_| stage.hold("", 1).pose));
    assert!(rest.iter().all(|pose| landed(pose) && pose.body.centre() == start), "{:?}", rest[0]);
    let poses = Vec::from_iter((0..hz).map(|_| stage.hold("j", 1).pose));
    poses.iter().map(|pose| start.y - pose.body.centre().y).fold(0.0, f64::max)
}

#[test]
fn a_jump_works_where_a_slope_meets_a_wall() {
    for hz in RATES {
        for degrees in [1.0_f64, 10.0, 44.0, 46.0, 70.0] {
            let top = dvec2(-300.0, -300.0 * degrees.to_radians().tan());
            let corner = Solid::polyline([top, DVec2::ZERO, dvec2(0.0, -900.0)]);
            let mut stage = stage_at(hz, [corner], dvec2(-9.01, -60.0));
            let height = jump_from_rest(&mut stage, hz);
            assert!(height > 96.0, "{degrees}° at {hz} Hz: {height}");
        }
    }
}

#[test]
fn a_jump_works_under_a_wall_that_leans_over() {
    let corner = Solid::polyline(points([(-300.0, 0.0), (0.0, 0.0), (-9.0, -300.0)]));
    let mut stage = stage_at(60, [corner], dvec2(-40.0, 0.0));
    stage.hold("r", 60);
    assert!(jump_from_rest(&mut stage, 60) > 95.0);
}

#[test]
fn a_body_stands_in_a_steep_v_or_a_crack_and_jumps_straight_out() {
    for hz in RATES {
        for degrees in [46.0_f64, 60.0, 80.0, 87.0, 87.7, 89.0, 89.9, 89.99] {
            // The gap is as wide as the body at y = 0.
            let spread = 300.0 / degrees.to_radians().tan();
            let side = |x: f64| {
                Solid::polyline(
                    [dvec2(9.0 + spread, -300.0), dvec2(9.0 - spread, 300.0)]
                        .map(|point| point * dvec2(x, 1.0)),
                )
            };
            let mut stage = stage_at(hz, [side(-1.0), side(1.0)], dvec2(0.0, -60.0));
            let height = jump_from_rest(&mut stage, hz);
            assert!(height > 96.0, "{degrees}° at {hz} Hz: {height}");
        }
    }
}

#[test]
fn a_jump_on_any_step_of_a_slide_into_a_corner_goes_somewhere() {
    let corner = Solid::polyline(points([(-60.0, -600.0), (0.0, 0.0), (0.0, -900.0)]));
    let mut stage = stage_at(240, [corner], dvec2(-18.0, -280.0));
    stage.until("", landed);
    for _ in 0..480 {
        let mut jumper = stage.clone();
        let from = jumper.hold("j", 1).pose.body.centre();
        let is_cornered = from.x > -14.0;
        let rise = from.y - jumper.hold("j", 120).pose.body.centre().y;
        assert!(!is_cornered || rise > 96.0, "{rise} from {from}");
        stage.hold("", 1);
    }
    assert!(stage.pose.body.centre().x > -9.1);
}

#[test]
fn struggling_in_a_crack_does_not_flicker() {
    for hz in RATES {
        let crack =
            Solid::polyline(points([(-12.0, 0.0), (-8.0, 100.0), (8.0, 100.0), (12.0, 0.0)]));
        let mut stage = stage_at(hz, [crack], DVec2::ZERO);
        stage.until("", landed);
        for held in ["r", "l", "d", ""] {
            assert!((0..hz).all(|_| landed(&stage.hold(held, 1).pose)), "{held} at {hz} Hz");
        }
    }
}

/// Twenty steps, each `rise` high and 4 px deep, from x = 600 up to a landing, and down again.
fn stairs(rise: f64) -> impl Iterator<Item = Solid> {
    let step = move |n: f64| {
        Solid::rectangle(dvec2(600.0 + 4.0 * n, -rise * (n + 1.0)), dvec2(1200.0 - 4.0 * n, 0.0))
    };
    (0..20).map(f64::from).map(step).chain([floor()])
}

#[test]
fn stairs_are_run_up_and_down_alike_at_any_rate() {
    for hz in RATES {
        let mut stage = stage_at(hz, stairs(4.0), DVec2::ZERO);
        assert!((0..4 * hz + hz / 3).all(|_| landed(&stage.hold("r", 1).pose)), "{hz} Hz");
        assert_eq!(stage.pose.body.ground_speed(), 360.0, "{hz} Hz");
        assert!((stage.feet().x - 1176.0).abs() < 1e-3, "{hz} Hz: {}", stage.feet());
    }
}

#[test]
fn a_step_of_over_4_px_stops_a_run_at_any_rate() {
    for hz in RATES {
        let mut stage = stage_at(hz, stairs(4.1), DVec2::ZERO);
        let feet = stage.hold("r", 4 * hz as usize).feet();
        assert!(feet.distance(dvec2(591.0, 0.0)) < 0.01, "{hz} Hz: {feet}");
    }
}

#[test]
fn a_drop_of_8_px_is_followed_at_top_speed_at_any_rate() {
    for hz in RATES {
        let ledge = Solid::rectangle(dvec2(-50.0, -8.0), dvec2(600.0, 0.0));
        let mut stage = stage_at(hz, [floor(), ledge], dvec2(0.0, -8.0));
        assert!(stage.until("r", |pose| pose.body.feet().x > 700.0).iter().all(landed), "{hz} Hz");
    }
}

#[test]
fn feet_placed_on_a_slope_stand_on_it() {
    for rise in [0.0, 0.1, 0.84, -0.84, 2.0, 5.0] {
        for sunk in [-3.0, 0.0, 3.0] {
            for piece in [1, 7, 200] {
                let corner = |x: i32| dvec2(1.0, rise) * f64::from(x);
                let line = Solid::polyline((-100..=100).step_by(piece).map(corner));
                for slope in [line.clone().one_way(), line] {
                    let body = Stage::new(terrain([slope]), dvec2(0.0, sunk)).pose.body;
                    let base = body.centre().y + Body::HALF_SIZE.y;
                    assert!(
                        body.is_grounded() && (base + 9.0 * rise.abs()).abs() < 0.03,
                        "rise {rise}, sunk by {sunk}, in pieces of {piece}: {body:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_start_under_a_one_way_shelf_stays_under_it() {
    let shelf = Solid::polyline(points([(-40.0, -12.0), (40.0, -12.0)])).one_way();
    assert_eq!(Stage::new(terrain([floor(), shelf]), DVec2::ZERO).feet(), DVec2::ZERO);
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
