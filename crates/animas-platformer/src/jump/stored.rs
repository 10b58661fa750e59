//! A jump as a file has it: the designer's figures, from which the rest is solved again.

use animas::Time;
use serde::{Deserialize, Serialize};

use super::JumpError;
use crate::tuning::figures;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Jump {
    gravity: f64,
    tap_height: f64,
    full_height: f64,
    hold: Option<Seconds>,
    #[serde(default = "unit_mass")]
    mass: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Seconds(#[serde(with = "figures::seconds")] Time);

fn unit_mass() -> f64 {
    1.0
}

impl From<super::Jump> for Jump {
    fn from(super::Jump { gravity, tap_height, full_height, hold, mass, .. }: super::Jump) -> Self {
        Self { gravity, tap_height, full_height, hold: hold.map(Seconds), mass }
    }
}

impl TryFrom<Jump> for super::Jump {
    type Error = JumpError;

    fn try_from(jump: Jump) -> Result<Self, JumpError> {
        let hold = jump.hold.map(|Seconds(hold)| hold);
        Self::solve(jump.gravity, jump.tap_height, jump.full_height, hold)?.with_mass(jump.mass)
    }
}
