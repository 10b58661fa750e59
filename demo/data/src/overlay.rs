//! What the overlay shows.

use animas::Active;
use animas_platformer::DVec2;

use crate::frame::{Sprite, View};

/// How many [`Sample`]s the overlay plots: three seconds' worth.
pub const PLOTTED_FRAMES: usize = 180;

/// All that the overlay shows on one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Inspection<'a> {
    /// What the game shows.
    pub view: &'a View,
    /// The script.
    pub listing: Option<Listing>,
    /// Which of [`Subject::ALL`] are running.
    pub running: [bool; 5],
    /// The hero's recent motion, newest first.
    pub samples: Vec<Sample>,
}

/// Whose script to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Subject {
    /// The hero's, on the ground and in the air.
    Hero,
    /// The nearest enemy's.
    Enemy,
    /// The boss's.
    Boss,
    /// The special stage's.
    Special,
    /// The one that puts the screens in order.
    Story,
}

impl Subject {
    /// In the order that the button goes through them.
    pub const ALL: [Self; 5] = [Self::Hero, Self::Enemy, Self::Boss, Self::Special, Self::Story];
}

/// A running script, and its place among the others.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    /// Whose it is.
    pub subject: Subject,
    /// The scripts that it runs inside, outermost first.
    pub callers: Vec<Active>,
    /// The script.
    pub script: Active,
    /// The script that it is running in turn, if any.
    pub callee: Option<Active>,
    /// The enemy that it moves.
    pub sprite: Option<Sprite>,
}

/// The path of a script's file and the line that it waits at, as an editor takes them.
pub fn place_of(script: &Active) -> String {
    format!("{}:{}", script.file.replace('\\', "/"), script.line)
}

/// The hero's motion on one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// Where its feet are.
    pub feet: DVec2,
    /// How fast it moves.
    pub velocity: DVec2,
}
