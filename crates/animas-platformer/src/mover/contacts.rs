//! What a body touches.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Mover;
use crate::Body;
use crate::geometry::{DIAGONAL, UP};

/// A side of the body, as seen on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    /// Towards negative x.
    Left,
    /// Towards positive x.
    Right,
}

impl Side {
    /// -1 for left and 1 for right, as in [`Controls::steer`](crate::Controls::steer).
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }
}

/// The surfaces that a body touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contacts {
    /// The normal of what it stands on, which in a loop may be at any angle.
    pub floor: Option<DVec2>,
    /// The side on which it touches another surface that is within 45° of upright.
    pub wall: Option<Side>,
    /// Whether it touches another surface that faces down, to within 45°.
    pub ceiling: bool,
}

/// The result of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// The body after the move.
    pub body: Body,
    /// The floor that it ended on, and what it ran into on the way, even if it has since slid past.
    pub contacts: Contacts,
}

impl Contacts {
    /// Notes a surface with this `normal`, other than the floor.
    pub(super) fn add(&mut self, normal: DVec2) {
        if normal.y > DIAGONAL {
            self.ceiling = true;
        } else if normal.y >= -DIAGONAL {
            self.wall = Some(if normal.x > 0.0 { Side::Left } else { Side::Right });
        }
    }
}

impl Moved {
    pub(super) fn new(body: Body, met: Contacts) -> Self {
        Self { body, contacts: Contacts { floor: body.grounded.then_some(body.up), ..met } }
    }
}

impl Mover<'_> {
    /// What `body` touches where it is. Between two walls, it reports the one that it faces.
    pub fn contacts(&self, body: &Body) -> Contacts {
        /// How near, in px, counts as touching.
        const TOUCH: f64 = 1.0 / 16.0;
        let ahead = if body.faces_left { DVec2::NEG_X } else { DVec2::X };
        let mut contacts =
            Contacts { floor: body.grounded.then_some(body.up), ..Contacts::default() };
        // Along the ground, a probe reaches a wall without first meeting the slope.
        let ahead = if body.grounded { body.forward() * ahead.x } else { ahead };
        for direction in [UP, -ahead, ahead] {
            let normal = self.sweep(body, direction * TOUCH).map(|hit| hit.normal);
            if let Some(normal) = normal.filter(|normal| Some(*normal) != contacts.floor) {
                contacts.add(normal);
            }
        }
        contacts
    }
}
