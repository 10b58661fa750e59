//! The player's motion: a [`script`] that links modes, each with one of the [`activities`] that says
//! how the body moves, and one of the [`exits`] that says when it stops.

mod activities;
mod exits;
mod pushes;
mod script;

use animas::prelude::*;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{Body, Senses, Surroundings, jump_buffer};

/// The source file of the script that links the modes, for showing which line is active.
pub const SCRIPT_SOURCE: &str = include_str!("script.rs");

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
    steerable: bool,
}

impl Pose {
    fn new(mode: Mode, body: Body) -> Self {
        let curled = matches!(mode, Mode::Roll | Mode::Charge | Mode::Jump);
        Self { mode, body, curled, skidding: false, charge: 0.0, steerable: true }
    }

    fn placed(senses: Senses<'_>, feet: DVec2) -> Self {
        let body = senses.place(feet);
        Self::new(if body.grounded { Mode::Run } else { Mode::Launch }, body)
    }

    /// The lowest and highest corners of the box that enemies and pick-ups touch.
    pub fn hit_box(&self) -> (DVec2, DVec2) {
        let is_low = self.curled || self.mode == Mode::Crouch;
        let half = DVec2::new(8.0, if is_low { 11.0 } else { 16.0 });
        (self.body.centre - half, self.body.centre + half)
    }
}

/// The whole motion of a player whose feet start at `start`, on the ground if that is within 4 px.
///
/// It never ends inside a solid, provided that it does not start in one.
#[signal(version = 1)]
pub fn motion(start: DVec2) -> impl SignalFn<In = Surroundings, Out = (Pose, Batch<Cue>)> + Save {
    |senses| {
        #[rec]
        let press_was_used =
            previous(false).on(cues.contains(&Cue::Jump) || cues.contains(&Cue::Rev));
        let wants_jump =
            jump_buffer().on(senses.controls.jump, press_was_used, senses.tuning.jump_buffer);
        let (pose, cues) =
            script::player(start).collecting::<Cue>().on(Senses { wants_jump, ..senses });
        (pose.output(), cues)
    }
}
