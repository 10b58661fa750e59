//! Where the player is, and how it is moving.

mod stored;

use animas::Time;
use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use crate::geometry::{CLASSIC_HALF_SIZE, SKIN, UP};
use crate::terrain::{Collider, Layer};

/// The player's place and motion. Terrain sees it as an upright box of its [`size`](Self::size).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "stored::Body", into = "stored::Body")]
pub struct Body {
    pub(crate) centre: DVec2,
    pub(crate) velocity: DVec2,
    /// On the ground, the ground's normal. In the air it turns upright, for looks alone.
    pub(crate) up: DVec2,
    pub(crate) grounded: bool,
    pub(crate) faces_left: bool,
    pub(crate) layer: Layer,
    /// For how much longer, on the ground, left and right do nothing.
    pub(crate) lock: Time,
    pub(crate) half_size: DVec2,
    /// Whether it is falling from a drop through one-way ground.
    pub(crate) dropping: bool,
    /// The velocity of the platform that it last stood on, where the tuning has a use for it.
    pub(crate) ride: DVec2,
}

impl Body {
    /// Half the width and half the height of the classic box that meets the terrain.
    pub const HALF_SIZE: DVec2 = CLASSIC_HALF_SIZE;

    /// At rest in the air.
    pub(crate) fn at(centre: DVec2, half_size: DVec2) -> Self {
        Self {
            centre,
            velocity: DVec2::ZERO,
            up: UP,
            grounded: false,
            faces_left: false,
            layer: Layer::Front,
            lock: Time::ZERO,
            half_size,
            dropping: false,
            ride: DVec2::ZERO,
        }
    }

    /// The centre of its box.
    pub fn centre(&self) -> DVec2 {
        self.centre
    }

    /// The width and height of its box, which follow [`Tuning::size`](crate::Tuning::size).
    pub fn size(&self) -> DVec2 {
        self.half_size * 2.0
    }

    /// The point of the ground that is under it; in the air, the middle of its box's base.
    pub fn feet(&self) -> DVec2 {
        let up = if self.grounded { self.up } else { UP };
        self.centre - up * (up.abs().dot(self.half_size) + SKIN)
    }

    /// Its velocity. Riding a platform does not count.
    pub fn velocity(&self) -> DVec2 {
        self.velocity
    }

    /// Its speed along the ground, which is positive towards its own right.
    pub fn ground_speed(&self) -> f64 {
        self.velocity.dot(self.forward())
    }

    /// The unit vector from its feet to its head.
    pub fn up(&self) -> DVec2 {
        self.up
    }

    /// Whether it stands on something, which may be a wall or a ceiling.
    pub fn is_grounded(&self) -> bool {
        self.grounded
    }

    /// Whether it faces its own left.
    pub fn faces_left(&self) -> bool {
        self.faces_left
    }

    /// The layer of the terrain that it is in.
    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// The direction of a positive ground speed.
    pub fn forward(&self) -> DVec2 {
        self.up.perp()
    }

    /// Moving along its ground at `speed`.
    #[must_use]
    pub fn with_ground_speed(self, speed: f64) -> Self {
        Self { velocity: self.forward() * speed, ..self }
    }

    /// Off the ground, with this velocity.
    #[must_use]
    pub fn launched(self, velocity: DVec2) -> Self {
        Self { velocity, grounded: false, dropping: false, ..self }
    }

    /// Turned left if `direction` is negative, and right if it is positive.
    #[must_use]
    pub fn facing(self, direction: f64) -> Self {
        Self {
            faces_left: if direction == 0.0 { self.faces_left } else { direction < 0.0 },
            ..self
        }
    }

    /// Standing on a surface with this `normal`.
    pub(crate) fn standing_on(self, normal: DVec2) -> Self {
        Self { up: normal, grounded: true, dropping: false, ..self }
    }

    pub(crate) fn collider(&self) -> Collider {
        let Self { centre, half_size, layer, dropping, .. } = *self;
        Collider { centre, half_size, layer, dropping }
    }

    /// Turned towards upright for `dt` seconds, at a half turn in 64 frames.
    pub(crate) fn righted(self, dt: f64) -> Self {
        let (sin, cos) = libm::sincos((dt * std::f64::consts::PI * 60.0 / 64.0).min(1.0));
        let up = if self.up.dot(UP) >= cos {
            UP
        } else {
            dvec2(cos, -sin * self.up.x.signum()).rotate(self.up)
        };
        Self { up, ..self }
    }
}
