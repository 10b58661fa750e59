//! The arena that the rook fights in.

use std::sync::Arc;

use animas_platformer::{DVec2, Solid, Terrain, dvec2};
use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{MAX_SIZE, Thing};

/// What the rook is doing, which decides what a touch does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    /// Out of sight, with the gates open.
    Absent,
    /// On his way somewhere, and harmless.
    Flying,
    /// Calling out as the fight begins, and harmless.
    Cawing,
    /// About to swoop. He is still harmless, but is hurt as he will be then.
    Poised,
    /// Skimming the ground. Only a blow from above hurts him.
    Swooping,
    /// About to stalk. He is still harmless, but is hurt as he will be then.
    Bristling,
    /// On foot, under a hat of thorns. Only a roll hurts him.
    Stalking,
    /// Hanging over the place that he will dive at.
    Aiming,
    /// Coming down. Nothing hurts him.
    Diving,
    /// With his beak in the ground, and harmless. Any spin hurts him.
    Stuck,
    /// Just hit, and harmless.
    Reeling,
}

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

    /// `terrain` with the gates shut.
    pub(super) fn shut(&self, terrain: &Terrain) -> Result<Arc<Terrain>> {
        let mut terrain = terrain.clone();
        for side in [-1.0, 1.0] {
            let foot = self.floor + dvec2(side * self.reach, 8.0);
            terrain
                .add(Solid::rectangle(foot, foot + dvec2(side * Self::GATE, -2.0 * MAX_SIZE)))?;
        }
        Ok(Arc::new(terrain))
    }
}
