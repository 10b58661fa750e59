//! What is said over the game: invitations, how rewinding goes, and the offer to continue.

use animas::Time;

/// How far back rewinding goes: 30 seconds.
pub const REWIND_FRAMES: usize = 30 * 60;

/// Something to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invitation {
    /// Jumping.
    Jump,
    /// The overlay.
    Scripts,
    /// Rewinding.
    Rewind,
}

/// The line that the shell adds to the title's menu, for a game that was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// The level that it was left in, from 0.
    pub level: usize,
    /// The time spent there.
    pub clock: Time,
    /// Whether the line is lit, in place of the game's own choice.
    pub is_lit: bool,
}

/// Which way the game runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// As usual.
    Forward,
    /// Back, by so many frames in the time of one.
    Back(usize),
    /// Not yet: this share of the wait is left.
    Waiting(f64),
}

/// What the gauge of rewinding shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rewinding {
    /// Which way the game runs.
    pub motion: Motion,
    /// How many frames further back it can go.
    pub frames_left: usize,
    /// Whether it is at the first frame of a level.
    pub is_at_start: bool,
}
