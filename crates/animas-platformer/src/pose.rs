//! What the motion outputs on each step.

use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use crate::{Body, Senses};

/// What the player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// On foot, moving or not.
    Run,
    /// Holding down, at rest or nearly.
    Crouch,
    /// Rolling along the ground.
    Roll,
    /// Charging a spin dash.
    Charge,
    /// In a jump, whose height depends on the button.
    Jump,
    /// In a jump that has since bounced off something.
    Rebound,
    /// In the air, off a ledge or a ramp.
    Fall,
    /// In the air, from a spring or a bounce.
    Launch,
    /// Knocked back, with no control until it lands.
    Hurt,
}

impl Mode {
    pub(crate) fn is_on_ground(self) -> bool {
        matches!(self, Self::Run | Self::Crouch | Self::Roll | Self::Charge)
    }

    /// Whether the button decides how high it rises.
    pub(crate) fn is_jump(self) -> bool {
        matches!(self, Self::Jump | Self::Rebound)
    }
}

/// Something that has just happened, for a sound or an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cue {
    /// Took off.
    Jump,
    /// Came down.
    Land,
    /// Curled into a roll.
    Roll,
    /// Started or added to a spin dash's charge.
    Rev,
    /// Let a spin dash go.
    Dash,
    /// Started to skid.
    Skid,
    /// Dropped through one-way ground.
    Drop,
}

impl Cue {
    /// Whether the press of jump that was waiting is now spent.
    pub(crate) fn uses_press(&self) -> bool {
        matches!(self, Self::Jump | Self::Rev | Self::Drop)
    }
}

/// The player on one step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pose {
    /// What it is doing.
    pub mode: Mode,
    /// Where it is, and how it moves.
    pub body: Body,
    /// Whether it is a ball, which destroys the enemies that it touches.
    pub curled: bool,
    /// Whether it is braking hard.
    pub skidding: bool,
    /// A spin dash's charge, from 0 to 8.
    pub charge: f64,
    /// False in a jump out of a roll, where the tuning says so.
    pub(crate) steerable: bool,
}

impl Pose {
    /// At the start of `mode`. It is curled in a roll, a charge and a jump.
    pub fn new(mode: Mode, body: Body) -> Self {
        let curled = matches!(mode, Mode::Roll | Mode::Charge | Mode::Jump);
        Self { mode, body, curled, skidding: false, charge: 0.0, steerable: true }
    }

    /// At rest with its feet at `feet`, as [`Mover::place`](crate::mover::Mover::place) puts it.
    pub fn placed(senses: Senses<'_>, feet: DVec2) -> Self {
        let body = senses.mover().place(feet);
        Self::new(if body.grounded { Mode::Run } else { Mode::Launch }, body)
    }

    /// The lowest and highest corners of the box that enemies and pick-ups touch. It is 16 by 32 px,
    /// or 16 by 22 when low, and is scaled with the body.
    pub fn hit_box(&self) -> (DVec2, DVec2) {
        let is_low = self.curled || self.mode == Mode::Crouch;
        let scale = self.body.half_size / Body::HALF_SIZE;
        let half = dvec2(8.0, if is_low { 11.0 } else { 16.0 }) * scale;
        (self.body.centre - half, self.body.centre + half)
    }
}
