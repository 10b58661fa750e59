//! What is said over the game: invitations, and how rewinding goes.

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
