//! Jumps reach the heights that they were designed for.

#[path = "../common/apex.rs"]
mod apex;

use animas::prelude::*;
use animas_platformer::character::{controlled, player};
use animas_platformer::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::common::{floor, keys, terrain};

/// g, h, H, T, and the expected v and f.
const TABLE: [[f64; 6]; 6] = [
    [9.81, 1.0, 4.0, 0.3, 4.42944692, 17.5484989],
    [9.81, 3.0, 4.0, 0.3, 7.67202711, 4.73204358],
    [787.5, 32.0, 144.0, 0.25, 224.499443, 1249.79493],
    [787.5, 16.0, 48.0, 1.0, 158.745079, 525.0],
    [9.81, 0.0, 2.0, 0.5, 0.0, 18.3593311],
    [9.81, 2.0, 2.0, 0.3, 6.26418391, 0.0],
];

/// Within 0.1%, plus what can fall between samples.
fn reaches_its_heights(jump: Jump, hz: u32) -> Result<(), String> {
    for (held, height) in [(false, jump.tap_height()), (true, jump.full_height())] {
        let apex = apex::apex(jump, held, hz, 1_000_000).expect("it peaks");
        let between_samples = jump.gravity() / (8.0 * f64::from(hz * hz));
        if apex > height + 1e-7 || apex < height * 0.999 - between_samples - 1e-9 {
            return Err(format!("{jump:?} at {hz} Hz reaches {apex}, not {height}"));
        }
    }
    Ok(())
}

#[test]
fn the_solver_gives_the_known_impulses_and_forces() {
    for [g, tap, full, hold, v, f] in TABLE {
        let jump = Jump::held(g, tap, full, secs(hold)).unwrap().with_mass(3.0).unwrap();
        assert!(
            (jump.impulse() - 3.0 * v).abs() <= v * 1e-7
                && (jump.force() - 3.0 * f).abs() <= f * 1e-7,
            "{jump:?}"
        );
        for hz in [15, 24, 60, 144, 165, 1000] {
            reaches_its_heights(jump, hz).unwrap();
        }
    }
}

#[test]
fn impossible_figures_give_a_typed_error() {
    let hold = secs(0.3);
    assert_eq!(Jump::held(0.0, 1.0, 2.0, hold), Err(JumpError::Gravity(0.0)));
    assert_eq!(Jump::cut(9.0, 2.0, 1.0), Err(JumpError::FullHeight(1.0)));
    assert_eq!(Jump::cut(9.0, -1.0, 1.0), Err(JumpError::TapHeight(-1.0)));
    assert_eq!(Jump::held(9.0, 1.0, 2.0, Time::ZERO), Err(JumpError::HoldTime(Time::ZERO)));
    assert_eq!(Jump::cut(1e300, 1.0, 1e300), Err(JumpError::Overflow));
    assert_eq!(Jump::cut(9.0, 1.0, 2.0).unwrap().with_mass(0.0), Err(JumpError::Mass(0.0)));
    assert!(matches!(Jump::cut(f64::NAN, 1.0, 2.0), Err(JumpError::Gravity(_))));
    assert!(matches!(Jump::held(9.0, 1.0, f64::NAN, hold), Err(JumpError::FullHeight(_))));
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_figures_reach_their_heights_in_both_styles(
        scale in prop::sample::select(vec![0.1, 1.0, 80.0]),
        (g, tap, extra) in (2.0..30.0, prop_oneof![Just(0.0), 0.0..3.0], prop_oneof![Just(0.0), 0.0..5.0]),
        hold in 0.01..2.0,
        hz in prop_oneof![15..70_u32, 15..=1000_u32],
    ) {
        let (g, tap, full) = (g * scale, tap * scale, (tap + extra) * scale);
        for jump in [Jump::held(g, tap, full, secs(hold)).unwrap(), Jump::cut(g, tap, full).unwrap()] {
            prop_assert_eq!(reaches_its_heights(jump, hz), Ok(()));
            prop_assert_eq!(reaches_its_heights(jump.raised(scale).unwrap(), hz), Ok(()));
        }
    }
}

/// The height on each step of a launch at 400 px/s under 1,000 px/s².
fn launch(hz: u32, scale: f64) -> Vec<f64> {
    let (terrain, mut tuning) = (terrain([floor()]), Tuning::classic());
    tuning.jump = Jump::cut(1000.0, 80.0, 80.0).unwrap();
    assert_eq!(tuning.jump.speed(), 400.0);
    let mut player = Runner::new(time_scale(controlled(player(DVec2::ZERO))));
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
