//! The tutorial's program after each step, which `build.rs` takes from the page itself.

use animas::prelude::*;

const PAGE: &str = include_str!("../../../docs/tutorial.md");
const EXAMPLE: &str = include_str!("../../../crates/examples/first_game/main.rs");
const SNAPSHOT: &str = include_str!(
    "../../../crates/examples/first_game/snapshots/first_game__a_jump_over_the_slime_wins.snap"
);

/// A module that holds one step's program, and any further items.
macro_rules! step {
    ($name:ident $(, $item:item)*) => {
        mod $name {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
            // With `main` in use, any other code that is unused is a warning, as it is for the reader.
            const _: fn() = || {
                let _ = main;
            };
            $($item)*
        }
    };
}

/// A step whose game the tests below can play, with the hero running right.
macro_rules! playable_step {
    ($name:ident) => {
        step!(
            $name,
            pub fn played() -> impl SignalFn<In = bool, Out = [f32; 4]> + Save {
                lift(|jump| Pad { run: 1.0, jump }).then(game()).map(|scene| {
                    let Scene { hero, slime, .. } = scene.output();
                    [hero.x, hero.y, slime.x, slime.y]
                })
            }
        );
    };
}

step!(step_1);
step!(step_2);
step!(step_3);
step!(step_4);
step!(step_5);
step!(step_6);
playable_step!(step_7);
playable_step!(step_8_before_diffs);
playable_step!(step_8);

fn tick() -> Tick<'static> {
    Tick::new(millis(20))
}

/// The game of step 7, with the hero in the air above the slime.
fn in_mid_jump() -> impl SignalFn<In = bool, Out = [f32; 4]> + Save {
    let mut game = step_7::played();
    game.step(Tick::FIRST, false);
    for frame in 1..60 {
        game.step(tick(), frame == 45);
    }
    game
}

#[test]
fn the_save_survives_the_edit() {
    let mut old = in_mid_jump();
    let mut new = step_8::played();
    new.load_patched(&old.save().unwrap()).unwrap();

    let first = new.step(tick(), false);
    assert!(first[1] > 30.0, "the hero is still in the air");
    assert_eq!(first, old.step(tick(), false));
    for _ in 0..50 {
        assert_eq!(new.step(tick(), false), old.step(tick(), false));
    }
}

#[test]
fn without_its_annotation_the_edit_gives_the_error_that_the_page_shows() {
    let save = in_mid_jump().save().unwrap();
    let error = step_8_before_diffs::played().load_patched(&save).unwrap_err().to_string();
    let shown = PAGE.split("```text\nError: ").nth(1).unwrap().split("```").next().unwrap();
    // The page leaves out the path and the line, and breaks the rest to fit.
    for piece in shown.replace('\n', " ").split("(..)") {
        assert!(error.contains(piece.trim()), "the page differs from: {error}");
    }
}

#[test]
fn the_story_on_the_page_is_the_examples_snapshot() {
    let story = SNAPSHOT.split("---\n").nth(2).unwrap();
    assert!(PAGE.contains(story), "the page must show:\n{story}");
}

/// The paragraphs of `code` in sorted order, with each `use` as one of its own.
fn paragraphs(code: &str) -> Vec<&str> {
    let mut paragraphs = Vec::new();
    for paragraph in code.trim_end().split("\n\n") {
        if paragraph.starts_with("use ") {
            paragraphs.extend(paragraph.lines());
        } else if !paragraph.starts_with("//!") {
            paragraphs.push(paragraph);
        }
    }
    paragraphs.sort_unstable();
    paragraphs
}

#[test]
fn the_last_step_is_the_example() {
    let finished = include_str!(concat!(env!("OUT_DIR"), "/finished.rs"));
    assert_eq!(paragraphs(finished), paragraphs(EXAMPLE));
}
