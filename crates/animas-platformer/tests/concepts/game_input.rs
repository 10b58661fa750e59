//! The game's own input, beside the controls. `tests/climber.rs` plays a dash that reads one.

use std::panic::{RefUnwindSafe, UnwindSafe};

use animas_platformer::*;

use crate::common::*;

fn with_senses(action: impl FnOnce(Senses<'_>)) {
    action(Senses::new(keys(""), &Tuning::classic(), &Terrain::new()));
}

#[test]
fn it_leaves_senses_as_easy_to_pass_around_as_they_were() {
    fn pass<T: Copy + Send + Sync + UnwindSafe + RefUnwindSafe>(value: T) -> T {
        value
    }
    with_senses(|senses| assert_eq!(*pass(senses.with_game_input(&7_u8)).game_input::<u8>(), 7));
}

#[test]
#[should_panic = "this step has no `u8`; give one to `Senses::with_game_input`"]
fn a_missing_input_names_the_remedy() {
    with_senses(|senses| {
        senses.game_input::<u8>();
    });
}

#[test]
#[should_panic = "a `u8` was asked for, but the game gave a `char`"]
fn a_wrong_input_names_both_types() {
    with_senses(|senses| {
        senses.with_game_input(&'x').game_input::<u8>();
    });
}
