//! The things that are placed in a level.

use animas_platformer::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::Motion;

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
    /// How it moves, if it does so with no script. A level's hash takes this in apart from the rest.
    #[serde(skip)]
    pub motion: Option<Motion>,
}

impl Thing {
    /// One that does not move.
    pub fn new(kind: Kind, at: DVec2, half: DVec2) -> Self {
        Self { kind, at, half, motion: None }
    }

    /// Where its centre is when the level's clock shows so many `seconds`.
    pub fn place_at(&self, seconds: f64) -> DVec2 {
        self.motion.map_or(self.at, |motion| self.at + motion.offset(seconds))
    }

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
    /// A moving platform, with how far it goes along a line and the seconds that a round trip takes.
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
    /// An enemy that lunges, and guards against a jump.
    Crab,
    /// An enemy that swoops, in turn with those near it.
    Jay,
    /// A spiked ball.
    Conker,
    /// A pad in the floor, with the speed across that it gives.
    Booster(f64),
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
        matches!(self, Self::Beetle | Self::Wasp | Self::Toad | Self::Crab | Self::Jay)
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
            || matches!(self, Self::Crusher | Self::Spikes(_) | Self::Conker)
    }

    /// Half of its usual size.
    pub fn half_size(self) -> DVec2 {
        match self {
            Self::Shot => dvec2(3.0, 3.0),
            Self::Ring => dvec2(7.0, 7.0),
            Self::Spikes(up) => 8.0 - up.abs(),
            Self::Spring(_) | Self::Boots | Self::Puff => dvec2(10.0, 10.0),
            Self::Beetle | Self::Wasp | Self::Toad | Self::Crab | Self::Jay => dvec2(12.0, 9.0),
            Self::Conker => dvec2(9.0, 9.0),
            Self::Booster(_) => dvec2(20.0, 6.0),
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
