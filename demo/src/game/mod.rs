//! The whole game, from the title to the ending, as one pure and saveable signal function.
//!
//! Start reading at `story.rs`, which puts the screens in order. A level is `stage.rs`, which wires
//! `hero.rs` to `world.rs`; the enemies' scripts are in `enemies.rs`, `boss.rs` and `rook.rs`.

mod actor;
mod actors;
mod boss;
mod camera;
mod campaign;
mod contacts;
mod easy_roll;
mod enemies;
mod fixtures;
mod form;
mod frame;
mod hero;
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

use animas::prelude::*;
use animas_platformer::DVec2;
use serde::{Deserialize, Serialize};

pub use campaign::Campaign;
pub use frame::*;
pub use menu::Item;
pub use rook::ROOK_HEALTH;
pub use special::{ARENA_RADIUS, Arena};
pub use trial::Trial;

use crate::level::Levels;
use crate::pad::Pad;
use crate::progress::{ALL_GEMS, Progress};

/// The length of one frame.
pub const FRAME: Time = Time::frames(1, 60);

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

/// What the scripts read.
#[derive(Clone, Copy, Default)]
struct Console {
    campaign: Campaign,
    pad: Pad,
    /// With any lent gems.
    progress: Progress,
}

/// What the scripts emit to raise the progress.
#[derive(Clone, Copy)]
struct Award(Progress);

/// The game.
#[signal]
pub fn game(levels: Levels, setup: Setup) -> impl SignalFn<In = Pad, Out = Frame> + Save {
    let story = story::story(levels, setup.start);
    let story = story.collecting::<Sound>().collecting::<Award>().collecting::<Request>();
    let campaign = setup.campaign;
    |pad| {
        #[rec]
        let before = previous(setup.progress).on(progress);
        let gems = if setup.all_gems { ALL_GEMS } else { before.gems };
        let (((view, sounds), awards), requests) =
            story.on(Console { campaign, pad, progress: Progress { gems, ..before } });
        let progress = awards.into_iter().fold(before, |so_far, Award(award)| so_far.merged(award));
        Frame { view: view.output(), sounds, requests, campaign, progress, clock: time().on() }
    }
}

/// A race between two players through the first of `levels`.
#[signal]
pub fn race(levels: Levels) -> impl SignalFn<In = [Pad; 2], Out = Frame> + Save {
    |pads| {
        let (view, sounds) = story::race(levels).collecting::<Sound>().on(pads);
        Frame {
            view: view.output(),
            sounds,
            requests: Batch::default(),
            campaign: Campaign::default(),
            progress: Progress::default(),
            clock: time().on(),
        }
    }
}
