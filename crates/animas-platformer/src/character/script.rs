//! The classic player: on the ground until a jump or a fall, and in the air until landing.

use animas::prelude::*;

use super::activities::*;
use super::exits::*;
use super::{air, ground};
use crate::{DVec2, Mode, Pose, Surroundings};

/// The script of a player whose feet start at `start`, on the ground if that is within 4 px. Run it
/// inside [`controlled`](super::controlled).
///
/// It never ends inside a solid, provided that it does not start in one.
#[script(version = 1)]
pub fn player(start: DVec2) -> impl Task<In = Surroundings, Yield = Pose, Result = Never> + Save {
    let mut pose = Pose::placed(input!(), start);
    loop {
        pose = until(jump_or_fall(), ground(pose)).await;
        pose = until(landing(), air(pose)).await;
    }
}

#[script(version = 1)]
pub(super) fn on_ground(
    mut pose: Pose,
) -> impl Task<In = Surroundings, Yield = Pose, Result = Never> + Save {
    loop {
        if pose.mode == Mode::Roll {
            pose = until(roll_stop(), rolling(pose)).await;
        }
        pose = until(duck(), running(pose)).await;
        if pose.mode == Mode::Crouch {
            pose = until(rise_or_rev(), crouching(pose)).await;
        }
        if pose.mode == Mode::Charge {
            pose = until(dash(), charging(pose)).await;
        }
    }
}

#[script(version = 1)]
pub(super) fn in_air(
    mut pose: Pose,
) -> impl Task<In = Surroundings, Yield = Pose, Result = Never> + Save {
    if pose.mode == Mode::Hurt {
        return endless(reeling(pose)).await;
    }
    if !pose.mode.is_jump() {
        pose = until(late_jump(), falling(pose)).await;
    }
    endless(jumping(pose)).await
}
