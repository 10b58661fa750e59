//! Burr in the awkward corners that level makers draw.

use animas_platformer::Mode;
use burr_data::frame::Hero;

use crate::common::*;

const RUN_AND_JUMP: &str = include_str!("../data/motion/run-and-jump.txt");
const STRUGGLE: &str = include_str!("../data/motion/struggle.txt");

/// How far Burr rises from a press on `frame`, while the button is held for half a second.
fn rise_from(heroes: &[Hero], frame: usize) -> f64 {
    assert!(heroes[frame - 1].pose.body.is_grounded());
    assert_eq!(heroes[frame].pose.mode, Mode::Jump);
    heroes[frame].pose.body.centre().y - heroes[frame + 29].pose.body.centre().y
}

#[test]
fn burr_jumps_at_the_foot_of_a_slope_against_a_wall() {
    let heroes = play(include_str!("../data/motion/slope1.tmx"), RUN_AND_JUMP);
    assert!((heroes[299].feet.x - 491.0).abs() < 0.5);
    assert!(rise_from(&heroes, 300) > 96.0);
}

#[test]
fn burr_jumps_out_of_a_pit_and_out_of_a_crack() {
    for map in [include_str!("../data/motion/pit32.tmx"), include_str!("../data/motion/crack.tmx")]
    {
        let heroes = play(map, STRUGGLE);
        assert!(heroes[59].feet.y > 220.0);
        assert!(rise_from(&heroes, 60) > 96.0);
        assert!(heroes[89].feet.y < 200.0);
    }
}

#[test]
fn stairs_of_4_px_do_not_stop_a_run() {
    let heroes = play(include_str!("../data/motion/stairs.tmx"), RUN_AND_JUMP);
    assert!(heroes[130..300].iter().all(|hero| hero.velocity.x == 360.0));
    assert_eq!(heroes[299].feet.y.round(), 320.0);
}

#[test]
fn a_start_on_a_one_way_slope_stands_on_it() {
    let heroes = play(include_str!("../data/motion/start-on-slope.tmx"), STRUGGLE);
    let stands =
        |hero: &Hero| hero.pose.body.is_grounded() && hero.feet.distance(heroes[0].feet) < 1e-6;
    assert!(heroes[..60].iter().all(stands));
}
