//! Levels, which are Tiled maps. `docs/levels.md` lists what they may hold.

mod builder;
mod built_in;
mod checks;
mod lair;
mod load;
mod objects;
mod outline;
mod scenery;
mod shape;
mod solids;
mod things;
mod tiles;

use std::hash::Hasher;
use std::ops::{Deref, Range};
use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::{Controls, DVec2, Layer, Senses, Terrain, Tuning, dvec2, motion};
use serde::{Deserialize, Serialize};

pub use crate::tmx::Files;
pub use lair::{Lair, Stance};
pub use scenery::{Camera, Costume, Prop, PropLook, Scenery, SceneryLayer, Sign};
pub use shape::{LOOP_THICKNESS, Shape};

/// One level, ready to play.
#[derive(Clone, Debug)]
pub struct Level {
    /// The name that shows as it starts.
    pub name: String,
    /// Its colours.
    pub theme: Theme,
    /// How much of it shows at once.
    pub camera: Camera,
    /// Whether down starts a roll while a direction is held, and a slow roll gets a push.
    pub has_easy_roll: bool,
    /// Where Burr's feet start.
    pub start: DVec2,
    /// Its top left and bottom right corners. Below it is a pit.
    pub bounds: (DVec2, DVec2),
    /// What Burr collides with.
    pub terrain: Terrain,
    /// The shapes that it is made of, but for those of tiles with a PNG.
    pub shapes: Arc<[Shape]>,
    /// Those of tiles with a PNG.
    pub tile_shapes: Arc<[Shape]>,
    /// How many tiles are drawn.
    pub tiles: usize,
    /// How it looks.
    pub scenery: Arc<Scenery>,
    /// Everything else, from left to right.
    pub things: Vec<Thing>,
    /// Which of the things are bosses. The goal opens when they are beaten.
    pub bosses: Vec<usize>,
    /// Where the rook fights, if it has one.
    pub lair: Option<Lair>,
    /// The terrain with the lair's gates shut.
    shut_terrain: Option<Arc<Terrain>>,
    /// The furthest that any thing reaches across from its place.
    reach: f64,
    /// A hash of all that affects play.
    hash: u64,
    /// What looked wrong, but did not stop it loading.
    pub warnings: Vec<String>,
}

/// A level's colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// Green hills at noon.
    #[default]
    Meadow,
    /// Red rock at sunset.
    Canyon,
    /// A wood under the moon.
    Night,
}

/// The most that a crusher or a lift may measure or travel, and the longest row of spikes or rings, in px.
pub const MAX_SIZE: f64 = 2_000.0;

/// Something placed in a level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Thing {
    /// What it is.
    pub kind: Kind,
    /// Its centre.
    pub at: DVec2,
    /// Half of its size.
    pub half: DVec2,
}

impl Thing {
    /// The middle of its base.
    pub fn foot(&self) -> DVec2 {
        self.at + dvec2(0.0, self.half.y)
    }
}

/// What a thing or a sprite is. Levels' hashes rest on the order of these, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// A ring to pick up.
    Ring,
    /// The end of the level.
    Goal,
    /// Where the next life starts.
    Checkpoint,
    /// A spring, with the velocity that it gives.
    Spring(DVec2),
    /// Spikes, with the way that they point.
    Spikes(DVec2),
    /// The boots that make jumps higher.
    Boots,
    /// The way to the special stage.
    Portal,
    /// A moving platform, with how far it goes and the seconds that a round trip takes.
    Lift(DVec2, f64),
    /// A block that slams down.
    Crusher,
    /// An enemy that walks.
    Beetle,
    /// An enemy that flies and shoots.
    Wasp,
    /// An enemy that hops.
    Toad,
    /// The boss.
    Boss,
    /// An enemy's shot.
    Shot,
    /// What is left of an enemy.
    Puff,
    /// The way to a special stage that varies. It sets Burr down on the floor below it.
    Gateway,
    /// A thicket that only a roll gets through.
    Bramble,
    /// Wind that carries Burr upward.
    Updraft,
    /// A plank that falls soon after it is stood on.
    Crumble,
    /// The boss who fights in a lair. As a thing, he has the lair's size.
    Rook(Stance),
    /// What the rook shakes down.
    Acorn,
}

impl Kind {
    /// Whether it has a script.
    pub fn is_actor(self) -> bool {
        self.is_enemy()
            || self.is_boss()
            || matches!(self, Self::Crusher | Self::Bramble | Self::Crumble)
    }

    /// Whether it is one of those that any spin destroys.
    pub fn is_enemy(self) -> bool {
        matches!(self, Self::Beetle | Self::Wasp | Self::Toad)
    }

    /// Whether the goal waits for it to be beaten.
    pub fn is_boss(self) -> bool {
        matches!(self, Self::Boss | Self::Rook(_))
    }

    /// Whether touching it can hurt.
    pub fn is_hazard(self) -> bool {
        let is_missile = matches!(self, Self::Shot | Self::Acorn);
        self.is_enemy()
            || self.is_boss()
            || is_missile
            || matches!(self, Self::Crusher | Self::Spikes(_))
    }

    /// Half of its usual size.
    pub fn half_size(self) -> DVec2 {
        match self {
            Self::Shot => dvec2(3.0, 3.0),
            Self::Ring => dvec2(7.0, 7.0),
            Self::Spikes(up) => 8.0 - up.abs(),
            Self::Spring(_) | Self::Boots | Self::Puff => dvec2(10.0, 10.0),
            Self::Beetle | Self::Wasp | Self::Toad => dvec2(12.0, 9.0),
            Self::Portal | Self::Gateway => dvec2(16.0, 16.0),
            Self::Acorn => dvec2(4.0, 4.0),
            Self::Bramble => dvec2(16.0, 56.0),
            Self::Updraft => dvec2(32.0, 80.0),
            Self::Crumble => dvec2(24.0, 5.0),
            Self::Checkpoint => dvec2(10.0, 22.0),
            Self::Goal => dvec2(12.0, 30.0),
            Self::Lift(..) => dvec2(32.0, 6.0),
            Self::Crusher => dvec2(24.0, 20.0),
            Self::Boss | Self::Rook(_) => dvec2(22.0, 17.0),
        }
    }
}

/// Whether a life can start with the feet at `feet`.
fn has_room(terrain: &Terrain, feet: DVec2) -> bool {
    let tuning = Tuning::classic();
    let (pose, _) =
        motion(feet).step(Tick::FIRST, Senses::new(Controls::default(), &tuning, terrain));
    !terrain.blocks(pose.body.centre(), Layer::Front)
}

impl Level {
    /// Whether a life can start with the feet at `feet`, above the pit.
    pub fn has_room(&self, feet: DVec2) -> bool {
        feet.y <= self.bounds.1.y && has_room(&self.terrain, feet)
    }

    /// What a hero collides with, who may be shut in the lair.
    pub fn terrain_for(&self, is_shut_in: bool) -> &Terrain {
        self.shut_terrain.as_deref().filter(|_| is_shut_in).unwrap_or(&self.terrain)
    }

    /// The things that may come within `distance` of `x`, by their place in [`things`](Self::things).
    pub fn things_near(&self, x: f64, distance: f64) -> Range<usize> {
        let before = |x: f64| self.things.partition_point(|thing| thing.at.x < x);
        before(x - distance - self.reach)..before(x + distance + self.reach)
    }
}

/// The levels of one game, in order. A clone shares them.
#[derive(Clone, Debug)]
pub struct Levels(Arc<[Arc<Level>]>);

impl Levels {
    /// A game of one level.
    pub fn only(level: Level) -> Self {
        Self([Arc::new(level)].into())
    }

    /// One of the levels, with its start moved to `feet` if those are given.
    pub fn entered(&self, number: usize, feet: Option<DVec2>) -> Arc<Level> {
        let level = &self[number];
        match feet {
            Some(start) => Arc::new(Level { start, ..Level::clone(level) }),
            None => level.clone(),
        }
    }

    /// A hash of all that affects play. Saving a map again in Tiled does not change it.
    pub fn hash(&self) -> u64 {
        hash_of(&Vec::from_iter(self.iter().map(|level| level.hash)))
    }
}

impl Deref for Levels {
    type Target = [Arc<Level>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// A hash that is the same on every platform. Recordings hold these, so it must never change.
fn hash_of(value: &impl Serialize) -> u64 {
    checksum(&postcard::to_allocvec(value).expect("plain data can be encoded"))
}

/// FNV-1a of `bytes`.
pub fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
