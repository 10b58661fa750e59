//! The script that links the modes.

use animas::prelude::*;

use super::activities::*;
use super::exits::*;
use crate::{Cue, DVec2, Mode, Pose, Surroundings};

#[script(version = 1)]
pub(super) fn player(
    start: DVec2,
) -> impl Task<In = Surroundings, Yield = Pose, Result = Never> + Save {
    let mut pose = Pose::placed(input!(), start);
    loop {
        pose = match pose.mode {
            Mode::Run => until(run_ends(), running(pose)).await,
            Mode::Crouch => until(crouch_ends(), crouching(pose)).await,
            Mode::Roll => until(roll_ends(), rolling(pose)).await,
            Mode::Charge => {
                emit(Cue::Rev).await;
                until(dash(), charging(pose)).await
            }
            Mode::Jump => {
                emit(if pose.body.dropping { Cue::Drop } else { Cue::Jump }).await;
                if pose.body.dropping {
                    pose.mode = Mode::Launch;
                    continue;
                }
                until(landing(), jumping(pose)).await
            }
            Mode::Rebound => until(landing(), jumping(pose)).await,
            Mode::Fall => until(fall_ends(), falling(pose)).await,
            Mode::Launch => until(landing(), falling(pose)).await,
            Mode::Hurt => until(recovery(), reeling(pose)).await,
        };
    }
}
