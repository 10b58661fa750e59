//! Jumps that are solved for a physics engine reach their heights in its loop.

#[path = "../common/euler.rs"]
mod euler;

use animas::secs;
use animas_platformer::Integrator::{Explicit, SemiImplicit};
use animas_platformer::{Integrator, Jump, JumpError};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The heights of a tap and of a held jump.
fn heights(jump: Jump, integrator: Integrator, hz: f64) -> Result<[f64; 2], JumpError> {
    let solved = jump.for_engine(integrator, hz)?;
    let apex = |held| euler::apex(solved, jump.gravity(), integrator, hz, held, 1_000_000);
    Ok([false, true].map(|held| apex(held).expect("it peaks")))
}

#[test]
fn figures_for_the_true_parabola_miss_and_solved_ones_do_not() {
    let jump = Jump::cut(1800.0, 24.0, 96.0).unwrap();
    let mut unsolved = jump.for_engine(SemiImplicit, 60.0).unwrap();
    unsolved.speed = jump.speed();
    unsolved.release_speed = jump.release_speed();
    let apex = |held| euler::apex(unsolved, 1800.0, SemiImplicit, 60.0, held, 999).unwrap();
    assert_eq!([false, true].map(apex).map(f64::round), [31.0, 91.0]);
    assert_eq!(
        heights(jump, SemiImplicit, 60.0).unwrap().map(|height| height as f32),
        [24.0, 96.0]
    );
}

#[test]
fn the_hold_is_rounded_up_to_whole_steps() {
    let steps = |hold, hz| {
        let jump = Jump::held(9.81, 1.0, 4.0, secs(hold)).unwrap();
        jump.for_engine(Explicit, hz).unwrap().hold_steps
    };
    assert_eq!(steps(0.3, 60.0), 18);
    assert_eq!(steps(0.301, 60.0), 19);
    assert_eq!(steps(0.07, 100.0), 7);
    assert_eq!(steps(1.0 / 11.0, 11.0), 1);
    assert_eq!(steps(0.001, 15.0), 1);
}

#[test]
fn the_mass_scales_the_impulse_and_the_force() {
    let jump = Jump::held(9.81, 1.0, 4.0, secs(0.3)).unwrap();
    let light = jump.for_engine(SemiImplicit, 50.0).unwrap();
    let heavy = jump.with_mass(4.0).unwrap().for_engine(SemiImplicit, 50.0).unwrap();
    assert_eq!(
        [heavy.speed, heavy.impulse, heavy.force],
        [light.speed, 4.0 * light.speed, 4.0 * light.force]
    );
}

#[test]
fn figures_that_the_step_cannot_reach_give_a_typed_error() {
    let low_tap = Jump::cut(1800.0, 2.0, 96.0).unwrap();
    let Err(JumpError::FirstStep(rise)) = low_tap.for_engine(Explicit, 60.0) else { panic!() };
    assert!((9.0..10.0).contains(&rise));
    assert!(low_tap.for_engine(Explicit, 1000.0).is_ok());
    assert_eq!(low_tap.for_engine(Explicit, 0.0), Err(JumpError::Rate(0.0)));
    assert!(matches!(low_tap.for_engine(Explicit, f64::NAN), Err(JumpError::Rate(_))));
    assert_eq!(low_tap.for_engine(SemiImplicit, 1e-300), Err(JumpError::Overflow));
    assert_eq!(low_tap.for_engine(SemiImplicit, 1e300), Err(JumpError::Overflow));
}

proptest! {
    #![proptest_config(Config { cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_figures_reach_their_heights_in_both_styles_and_both_loops(
        scale in prop::sample::select(vec![0.1, 1.0, 80.0]),
        (g, tap, extra) in (2.0..30.0, prop_oneof![Just(0.0), 0.0..0.01, 0.0..3.0], prop_oneof![Just(0.0), 0.0..5.0]),
        hold in 0.001..2.0,
        hz in prop_oneof![1.0..70.0, 15.0..1000.0],
        integrator in prop::sample::select(vec![SemiImplicit, Explicit]),
    ) {
        let (g, tap, full) = (g * scale, tap * scale, (tap + extra) * scale);
        for jump in [Jump::held(g, tap, full, secs(hold)).unwrap(), Jump::cut(g, tap, full).unwrap()] {
            match heights(jump, integrator, hz) {
                Ok([low, high]) => {
                    prop_assert!((low - tap).abs() <= tap * 1e-5, "{low} for {jump:?}");
                    prop_assert!((high - full).abs() <= full * 1e-5, "{high} for {jump:?}");
                }
                Err(JumpError::FirstStep(rise)) => prop_assert!(rise > tap && jump.release_speed().is_some()),
                Err(error) => prop_assert!(false, "{error} for {jump:?}"),
            }
        }
    }
}
