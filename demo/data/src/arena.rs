//! What a special stage shows.

use animas::Time;
use animas_platformer::DVec2;
use serde::{Deserialize, Serialize};

/// The radius of the special stage, in px.
pub const ARENA_RADIUS: f64 = 106.0;

/// The special stage on one frame. Its middle is the origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arena {
    /// Which gem is at stake, from 0.
    pub gem: u8,
    /// Its kind.
    pub trial: Trial,
    /// The seconds until it begins, or 0.
    pub countdown: u8,
    /// The push of the wind, in px/s².
    pub wind: DVec2,
    /// Where Burr is.
    pub burr: DVec2,
    /// Where the next spark is.
    pub spark: DVec2,
    /// How many sparks are still to be gathered.
    pub sparks_left: u32,
    /// Where the thorns are.
    pub thorns: Vec<DVec2>,
    /// The time left.
    pub time_left: Time,
    /// Whether a thorn has just struck.
    pub is_stung: bool,
}

/// A kind of special stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trial {
    /// That of every `portal`: thorns in two orbits, in thin air.
    Drift,
    /// Thorns in two orbits.
    Gather,
    /// The spark moves.
    Chase,
    /// A wind that turns about blows thorns across.
    Gale,
    /// Thorns turn like a mill's sails.
    Mill,
}
