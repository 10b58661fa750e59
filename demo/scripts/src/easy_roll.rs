//! The rolling of a level with `easy-roll`: it starts without letting go of the run, and goes somewhere.

use animas::prelude::*;
use animas_platformer::{Controls, Mode, Pose, Push, dvec2};

/// Down starts a roll from a run this fast, in px/s, although a direction is held.
const LEAST_RUN: f64 = 45.0;
/// A roll that starts more slowly than this, in px/s, is pushed up to it.
const LEAST_ROLL: f64 = 220.0;

/// Reads the controls and the last pose, and gives the controls to use and a push.
#[signal]
pub(crate) fn easy_roll()
-> impl SignalFn<In = (Controls, Pose), Out = (Controls, Event<Push>)> + Save {
    |(controls, pose)| {
        let speed = if pose.body.is_grounded() { pose.body.ground_speed() } else { 0.0 };
        let is_running = pose.mode == Mode::Run && speed * controls.steer() >= LEAST_RUN;
        let lets_go = is_running && controls.down;
        let steered = Controls {
            left: controls.left && !lets_go,
            right: controls.right && !lets_go,
            ..controls
        };

        // Only the way that the player meant to go, and not after being bounced back.
        let was_running = grace(millis(400)).on(is_running);
        let start =
            edge().on(pose.mode == Mode::Roll).gate(was_running && speed.abs() < LEAST_ROLL);
        (steered, start.tag(Push::Spring(dvec2(LEAST_ROLL.copysign(speed), 0.0))))
    }
}
