//! Levels, which are Tiled maps. `docs/levels.md` lists what they may hold.

mod builder;
mod guard;
mod load;
mod objects;
mod outline;
mod pictures;
mod properties;
mod tiles;

use std::hash::Hasher;
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

use animas_platformer::{DVec2, Terrain, dvec2};
use serde::{Deserialize, Serialize};
use tiny_skia::Pixmap;

/// Gives the bytes of a map's file, or of one that it names.
pub type Files<'a> = &'a dyn Fn(&Path) -> anyhow::Result<Vec<u8>>;

/// One level, ready to play.
#[derive(Debug)]
pub struct Level {
    /// The name that shows as it starts.
    pub name: String,
    /// Its colours.
    pub theme: Theme,
    /// Where Burr's feet start.
    pub start: DVec2,
    /// Its top left and bottom right corners. Below it is a pit.
    pub bounds: (DVec2, DVec2),
    /// What Burr collides with.
    pub terrain: Terrain,
    /// The same, as it is drawn.
    pub shapes: Vec<Shape>,
    /// The pictures of its tile layers, back to front.
    pub tiles: Vec<Tile>,
    /// Everything else, from left to right.
    pub things: Vec<Thing>,
    /// Which of the things are bosses. The goal opens when they are beaten.
    pub bosses: Vec<usize>,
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

/// A piece of ground, as it is drawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Shape {
    /// A solid polygon.
    Ground(Vec<DVec2>),
    /// A line with earth below it.
    Surface(Vec<DVec2>),
    /// A one-way polygon.
    Platform(Vec<DVec2>),
    /// A loop, by its centre and its inner radius.
    Loop(DVec2, f64),
}

/// The most that a crusher or a lift may measure or travel, and the longest row of spikes or rings, in px.
pub const MAX_SIZE: f64 = 2_000.0;

/// How thick a loop's band is, in px.
pub const LOOP_THICKNESS: f64 = 18.0;

/// One tile's picture.
#[derive(Clone, Debug)]
pub struct Tile {
    /// Its pixels.
    pub picture: Arc<Pixmap>,
    /// From those to the level.
    pub placement: glam::DAffine2,
}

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

/// What a thing or a sprite is.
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
}

impl Kind {
    /// Whether a script moves it.
    pub fn is_actor(self) -> bool {
        matches!(self, Self::Crusher | Self::Beetle | Self::Wasp | Self::Toad | Self::Boss)
    }

    /// Half of its usual size.
    pub fn half_size(self) -> DVec2 {
        match self {
            Self::Shot => dvec2(3.0, 3.0),
            Self::Ring => dvec2(7.0, 7.0),
            Self::Spikes(up) => 8.0 - up.abs(),
            Self::Spring(_) | Self::Boots | Self::Puff => dvec2(10.0, 10.0),
            Self::Beetle | Self::Wasp | Self::Toad => dvec2(12.0, 9.0),
            Self::Portal => dvec2(16.0, 16.0),
            Self::Checkpoint => dvec2(10.0, 22.0),
            Self::Goal => dvec2(12.0, 30.0),
            Self::Lift(..) => dvec2(32.0, 6.0),
            Self::Crusher => dvec2(24.0, 20.0),
            Self::Boss => dvec2(22.0, 17.0),
        }
    }
}

impl Level {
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
    /// The game's own three.
    pub fn built_in() -> Self {
        let maps = [
            include_str!("../../levels/meadow.tmx"),
            include_str!("../../levels/canyon.tmx"),
            include_str!("../../levels/night.tmx"),
        ];
        Self(
            maps.map(|map| {
                Arc::new(Level::parse(map).expect("the tests load every built-in level"))
            })
            .into(),
        )
    }

    /// A game of one level.
    pub fn only(level: Level) -> Self {
        Self([Arc::new(level)].into())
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
