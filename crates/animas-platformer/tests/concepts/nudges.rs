//! `corner_nudge`, with the climber's 4 px.

use animas_platformer::*;

use crate::common::*;

const RATES: [u32; 4] = [30, 60, 144, 240];

/// The poses of a full standing jump from the origin.
fn jump_under(roof: impl IntoIterator<Item = Solid>, nudge: f64, hz: u32) -> Vec<Pose> {
    let tuning = climber(|tuning| tuning.corner_nudge = nudge);
    let solids = roof.into_iter().chain([floor()]);
    let mut stage = Stage::tuned(tuning, terrain(solids), DVec2::ZERO).at_rate(hz);
    Vec::from_iter((0..hz).map(|_| stage.hold("j", 1).pose))
}

/// A block `room` above the head, which reaches `overlap` across it from the `side` with that sign.
fn block(side: f64, overlap: f64, room: f64) -> Solid {
    Solid::rectangle(dvec2(side * (6.0 - overlap), -20.0 - room), dvec2(side * 99.0, -200.0))
}

fn final_x(poses: &[Pose]) -> f64 {
    poses[poses.len() - 1].body.centre().x
}

#[test]
fn a_jump_that_clips_a_corner_is_moved_aside_and_keeps_its_height() {
    for (hz, side) in RATES.into_iter().zip([1.0, -1.0, -1.0, 1.0]) {
        for (overlap, room) in [(0.1, 12.0), (1.0, 12.0), (4.0, 12.0), (1.0, 2.0)] {
            let poses = jump_under([block(side, overlap, room)], 4.0, hz);
            let moved = -side * final_x(&poses);
            assert_eq!(apex(&poses).round(), 56.0, "{overlap} px at {hz} Hz");
            assert!((overlap..overlap + 0.51).contains(&moved), "{overlap} px: {moved}");
        }
    }
}

#[test]
fn a_wider_overlap_or_no_nudge_stops_the_jump() {
    for (overlap, nudge) in [(4.1, 4.0), (1.0, 0.0), (13.0, 1e300), (1.0, f64::NAN)] {
        let poses = jump_under([block(1.0, overlap, 12.0)], nudge, 60);
        assert_eq!((apex(&poses).round(), final_x(&poses)), (12.0, 0.0), "{overlap}, {nudge}");
    }
}

#[test]
fn a_nudge_finds_a_narrow_gap_and_never_goes_through_a_wall() {
    let gap = jump_under([block(1.0, 2.0, 12.0), block(-1.0, -3.0, 12.0)], 4.0, 60);
    assert_eq!(apex(&gap).round(), 56.0);
    let wall = Solid::polyline([dvec2(-7.0, 0.0), dvec2(-7.0, -200.0)]);
    let walled = jump_under([block(1.0, 2.0, 12.0), wall], 20.0, 60);
    assert_eq!((apex(&walled).round(), final_x(&walled)), (12.0, 0.0));
}

#[test]
fn a_sloping_roof_is_no_corner() {
    for rise in [5.0, 50.0, 99.0] {
        let roof = || [Solid::polyline([dvec2(-100.0, -45.0 + rise), dvec2(100.0, -45.0 - rise)])];
        assert_eq!(jump_under(roof(), 4.0, 60), jump_under(roof(), 0.0, 60));
    }
}

#[test]
fn a_jump_that_just_misses_a_ledge_gets_onto_it() {
    for hz in RATES {
        let gets_on = |height: f64, nudge: f64, roofed: bool| {
            let ledge = Solid::rectangle(dvec2(10.0, 0.0), dvec2(900.0, -height));
            let roof = Solid::rectangle(dvec2(10.0, -height - 19.0), dvec2(900.0, -200.0));
            let solids = [floor(), ledge].into_iter().chain(roofed.then_some(roof));
            let tuning = climber(|tuning| tuning.corner_nudge = nudge);
            let mut stage = Stage::tuned(tuning, terrain(solids), DVec2::ZERO).at_rate(hz);
            landed(&stage.hold("rj", hz as usize).pose) && (stage.feet().y + height).abs() < 1e-6
        };
        assert!(gets_on(57.0, 4.0, false) && gets_on(59.0, 4.0, false), "{hz} Hz");
        assert!(!gets_on(60.1, 4.0, false) && !gets_on(57.0, 0.0, false), "{hz} Hz");
        assert!(!gets_on(57.0, 4.0, true), "{hz} Hz");
    }
}

#[test]
fn a_ledge_that_a_jump_clears_adds_nothing_to_its_height() {
    let ledge = Solid::rectangle(dvec2(10.0, 0.0), dvec2(900.0, -30.0));
    let mut stage = Stage::tuned(climber(|_| ()), terrain([floor(), ledge]), DVec2::ZERO);
    assert_eq!(apex(&stage.hold("rj", 1).until("rj", landed)).round(), 56.0);
}

#[test]
fn a_level_dash_is_lifted_onto_a_ledge_and_keeps_its_speed() {
    let ledge = Solid::rectangle(dvec2(20.0, -3.0), dvec2(900.0, 50.0));
    let stage = Stage::tuned(climber(|_| ()), terrain([ledge]), DVec2::ZERO);
    let dash = dvec2(300.0, 0.0);
    let moved = stage.mover().fly(stage.pose.body, dash, dash / 6.0, FRAME * 10);
    assert!(moved.body.feet().distance(dvec2(50.0, -3.0)) < 0.6, "{moved:?}");
    assert_eq!((moved.body.velocity(), moved.contacts.wall), (dash, None));
}
