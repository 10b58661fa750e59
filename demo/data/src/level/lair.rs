//! The arena that the rook fights in.

use animas_platformer::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::thing::{MAX_SIZE, Thing};

/// How hard the rook fights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Temper {
    /// How fast his clock runs.
    pub pace: f64,
    /// The hits that each of his three phases takes.
    pub hits: u8,
    /// The rings that each hit shakes out of him.
    pub rings: u8,
    /// Whether he gets his health back when Burr loses a life.
    pub heals: bool,
    /// Whether loose rings bounce off the shut gates, as they do from version 3 of levels on.
    pub holds_rings: bool,
}

impl Temper {
    /// That of a map which has no say in it.
    pub const USUAL: Self = Self { pace: 1.0, hits: 2, rings: 3, heals: false, holds_rings: false };

    /// The hits that he can take in all.
    pub fn health(self) -> u8 {
        3 * self.hits
    }

    /// Which phase he is in with so much `health` left, from 0 to 2.
    pub fn phase(self, health: u8) -> usize {
        usize::from(self.health().saturating_sub(health) / self.hits).min(2)
    }
}

/// A stretch of level ground between two gates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lair {
    /// The middle of its floor.
    pub floor: DVec2,
    /// How far it is from there to each gate.
    pub reach: f64,
    /// How hard its rook fights.
    pub temper: Temper,
}

impl Lair {
    /// How thick a gate is, in px.
    pub const GATE: f64 = 24.0;

    /// That of a `rook` object, which is a rectangle that stands on the floor.
    pub fn of(rook: &Thing, temper: Temper) -> Self {
        Self { floor: rook.foot(), reach: rook.half.x, temper }
    }

    /// Whether `point` is above the floor, and at least `margin` px inside the gates.
    pub fn holds(&self, point: DVec2, margin: f64) -> bool {
        let offset = point - self.floor;
        offset.x.abs() <= self.reach - margin && (-MAX_SIZE..0.0).contains(&offset.y)
    }

    /// How far from the middle the rook may go.
    fn range(self) -> f64 {
        self.reach - 30.0
    }

    /// A place, by how far `across` it is from -1 to 1, and its `height` in px.
    pub fn at(self, across: f64, height: f64) -> DVec2 {
        self.floor + dvec2(across * self.range(), -height)
    }

    /// The place at `height` that is most nearly over `point`.
    pub fn over(self, point: DVec2, height: f64) -> DVec2 {
        self.at(((point.x - self.floor.x) / self.range()).clamp(-1.0, 1.0), height)
    }

    /// -1 or 1, whichever is further from `point`.
    pub fn far_side(self, point: DVec2) -> f64 {
        if point.x > self.floor.x { -1.0 } else { 1.0 }
    }
}
