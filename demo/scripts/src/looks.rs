//! Which animation shows, and how far through it Burr is.

use animas::prelude::*;
use animas_platformer::{Mode, Pose};
use burr_data::frame::Look;

/// Reads `(pose, has something to celebrate)`, and gives the look and its phase in cycles.
#[signal]
pub(crate) fn animation() -> impl SignalFn<In = (Pose, bool), Out = (Look, f64)> + Save {
    |(pose, cheering)| {
        let speed = pose.body.ground_speed().abs();
        let is_still = pose.mode == Mode::Run && speed == 0.0;
        let is_bored = held_for(secs(3.0)).on(is_still);
        // Legs and spin go faster with speed; the integral keeps them from jumping as that changes.
        let (look, rate) = match pose.mode {
            Mode::Hurt => (Look::Hurt, 0.0),
            _ if cheering && (pose.curled || speed < 60.0) => (Look::Cheer, 2.0),
            Mode::Charge => (Look::Spin, 4.0 + pose.charge / 2.0),
            _ if pose.curled => (Look::Spin, 1.5 + speed / 200.0),
            Mode::Crouch => (Look::Crouch, 0.0),
            _ if pose.skidding => (Look::Skid, 4.0),
            _ if is_bored => (Look::Tap, 1.7),
            _ if is_still => (Look::Stand, 0.4),
            _ => (Look::Run, 1.0 + speed / 90.0),
        };
        (look, integral(0.0).on(rate))
    }
}
