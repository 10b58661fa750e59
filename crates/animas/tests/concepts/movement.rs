//! Integrals, tweens and rotations.

use animas::prelude::*;

use crate::common::*;

#[test]
fn constant_acceleration_is_integrated_exactly() {
    let (position, _): (f64, f64) =
        run(accelerate(0.0, 0.0), evenly(millis(100), [10.0; 11])).last().unwrap();
    assert!((position - 5.0).abs() < 1e-12, "{position}");
}

#[test]
fn a_tween_of_zero_length_gives_the_end_value() {
    assert_eq!(end_of(tween(1.0, 9.0, Time::ZERO, Ease::BackOut)), (0, 9.0));
}

#[cfg(feature = "glam")]
#[test]
fn quaternions_turn_the_short_way() {
    use glam::Quat;
    let facing = |degrees: f32| Quat::from_rotation_z(degrees.to_radians());
    let turn = animas::tween_rotation(facing(10.0), facing(330.0), secs(2.0), Ease::Linear);
    let halfway = trace(turn, [(); 2])[1].running().unwrap();
    let smoothed =
        trace(animas::smooth_rotation(facing(10.0), Time::SECOND), [facing(330.0); 2])[1];
    for turned in [halfway, smoothed] {
        assert!(turned.angle_between(facing(-10.0)) < 0.01, "{turned}");
    }
}
