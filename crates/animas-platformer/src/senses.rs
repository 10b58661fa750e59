//! What the motion reads on each step.

use animas::{Event, Input};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::mover::Mover;
use crate::{Terrain, Tuning};

/// The buttons that are held. Left and right together cancel out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    /// Run or steer left.
    pub left: bool,
    /// Run or steer right.
    pub right: bool,
    /// Crouch, roll, or keep a spin dash charging.
    pub down: bool,
    /// Jump, or charge a spin dash.
    pub jump: bool,
}

impl Controls {
    /// -1 for left, 1 for right, and otherwise 0.
    pub fn steer(self) -> f64 {
        f64::from(i8::from(self.right) - i8::from(self.left))
    }
}

/// Something that the game does to the body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Push {
    /// A spring with this velocity. An axis that is zero keeps its speed. Classic springs give
    /// 600 or 960 px/s, on both axes if they are diagonal.
    Spring(DVec2),
    /// A knock-back from a hazard at this point.
    Hurt(DVec2),
    /// The rebound from destroying an enemy whose centre is at this point.
    Rebound(DVec2),
    /// The recoil from hitting a boss: back the way it came, at half the speed.
    Recoil,
}

/// A level, moving platform that is solid from above.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Platform {
    /// The middle of its top.
    pub top: DVec2,
    /// Its width.
    pub width: f64,
    /// How far it has moved since the last step.
    pub moved: DVec2,
}

impl Platform {
    /// A platform whose top has its middle at `top`, having `moved` since the last step.
    pub fn new(top: DVec2, width: f64, moved: DVec2) -> Self {
        Self { top, width, moved }
    }
}

/// The input of the motion and of each of its parts: a [`Senses`], borrowed afresh on each step.
#[derive(Debug)]
pub struct Surroundings;

impl Input for Surroundings {
    type At<'a> = Senses<'a>;
}

/// All that the motion reads on one step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Senses<'a> {
    /// The buttons. They steer the time that has just passed, so they show without a step's delay.
    pub controls: Controls,
    /// The figures of the motion.
    pub tuning: &'a Tuning,
    /// The ground that stands still.
    pub terrain: &'a Terrain,
    /// The moving platforms. Each is tested on every step, so pass only those nearby.
    pub platforms: &'a [Platform],
    /// What the game does to the body on this step.
    pub push: Event<Push>,
    /// Whether a press of jump is waiting to be used.
    pub(crate) wants_jump: bool,
}

impl<'a> Senses<'a> {
    /// A step with no moving platform and no push.
    pub fn new(controls: Controls, tuning: &'a Tuning, terrain: &'a Terrain) -> Self {
        Self { controls, tuning, terrain, platforms: &[], push: Event::Quiet, wants_jump: false }
    }

    /// This step with moving platforms.
    #[must_use]
    pub fn with_platforms(self, platforms: &'a [Platform]) -> Self {
        Self { platforms, ..self }
    }

    /// This step with a push.
    #[must_use]
    pub fn with_push(self, push: Event<Push>) -> Self {
        Self { push, ..self }
    }

    /// Whether a press of jump is waiting to be used. Only a script inside
    /// [`controlled`](crate::character::controlled) sees one.
    pub fn wants_jump(&self) -> bool {
        self.wants_jump
    }

    /// What moves a body through this step's terrain and platforms.
    pub fn mover(&self) -> Mover<'a> {
        Mover { tuning: self.tuning, terrain: self.terrain, platforms: self.platforms }
    }
}
