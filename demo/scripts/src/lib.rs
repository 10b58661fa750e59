//! Burr's rules: the whole game, from the title to the ending, as one pure and saveable signal function.
//!
//! Start reading at `story.rs`, which puts the screens in order. A level is `stage.rs`, which wires
//! `hero.rs` to `world.rs`; the enemies' scripts are in `enemies.rs`, `crab.rs`, `jay.rs`, `boss.rs`
//! and `rook.rs`.
//!
//! The stage, the actors and the rook are each in a box. Without those the whole game is one vast
//! type, which takes three times as long to compile, and which any new `.await` changes.

#![forbid(unsafe_code)]

/// The names that these scripts go by in a report. One that is renamed is a compile error here.
macro_rules! script_names {
    ($($script:ident),*) => {
        [$({
            let _ = $script;
            stringify!($script)
        }),*]
    };
}

mod actor;
mod actors;
mod boss;
mod camera;
mod console;
mod contacts;
mod crab;
mod easy_roll;
mod enemies;
mod fixtures;
mod form;
mod game;
mod hero;
mod hint;
mod jay;
mod listing;
mod looks;
mod mechanisms;
mod menu;
mod rings;
mod rook;
mod special;
mod stage;
mod story;
mod streaming;
mod trial;
mod world;

pub use game::{game, race};
pub use listing::listing;
