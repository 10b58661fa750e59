//! A level, ready to play.

mod lair;
mod motion;
mod scenery;
mod shape;
mod thing;

use std::hash::Hasher;
use std::ops::{Deref, Range};
use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::character::{controlled, player};
use animas_platformer::{Controls, DVec2, Layer, Senses, Terrain, Tuning};
use serde::Serialize;

pub use lair::{Lair, Temper};
pub use motion::{Motion, Track};
pub use scenery::{Camera, Costume, Prop, PropLook, Scenery, SceneryLayer, Sign};
pub use shape::{LOOP_THICKNESS, Shape};
pub use thing::{Kind, MAX_SIZE, Stance, Thing};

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
    pub shut_terrain: Option<Arc<Terrain>>,
    /// The furthest that any thing reaches across from its place.
    pub reach: f64,
    /// A hash of all that affects play.
    pub hash: u64,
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

/// Whether a life can start with the feet at `feet`.
pub fn has_room(terrain: &Terrain, feet: DVec2) -> bool {
    let tuning = Tuning::classic();
    let senses = Senses::new(Controls::default(), &tuning, terrain);
    let (pose, _) = controlled(player(feet)).step(Tick::FIRST, senses);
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
    /// A game of these levels.
    pub fn new(levels: impl IntoIterator<Item = Level>) -> Self {
        Self(levels.into_iter().map(Arc::new).collect())
    }

    /// A game of one level.
    pub fn only(level: Level) -> Self {
        Self::new([level])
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
pub fn hash_of(value: &impl Serialize) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&postcard::to_allocvec(value).expect("plain data can be encoded"));
    hasher.finish()
}
