//! The arena that the rook fights in.

use animas_platformer::{DVec2, dvec2};

use super::thing::{MAX_SIZE, Thing};

/// How many hits the rook can take.
pub const ROOK_HEALTH: u8 = 6;

/// A stretch of level ground between two gates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lair {
    /// The middle of its floor.
    pub floor: DVec2,
    /// How far it is from there to each gate.
    pub reach: f64,
}

impl Lair {
    /// How thick a gate is, in px.
    pub const GATE: f64 = 24.0;

    /// That of a `rook` object, which is a rectangle that stands on the floor.
    pub fn of(rook: &Thing) -> Self {
        Self { floor: rook.foot(), reach: rook.half.x }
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
