//! How a game starts.

use animas_platformer::DVec2;
use serde::{Deserialize, Serialize};

use crate::campaign::Campaign;
use crate::progress::Progress;

/// Where a game begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Start {
    /// At the title screen.
    Title,
    /// Straight in a level, counting from 0.
    Level(usize),
    /// The same, but with the feet here until the level is restarted.
    Within(usize, DVec2),
}

impl Default for Start {
    fn default() -> Self {
        Self::Level(0)
    }
}

/// All that a game depends on, besides its levels and the pad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Setup {
    /// Which menus it has, and whose best times it sets.
    pub campaign: Campaign,
    /// Where it begins.
    pub start: Start,
    /// The gems and best times that it begins with.
    pub progress: Progress,
    /// Whether all the gems are lent to the player.
    pub all_gems: bool,
}

impl Setup {
    /// The first level of `campaign`, with no progress.
    pub fn new(campaign: Campaign) -> Self {
        Self { campaign, ..Self::default() }
    }
}
