//! One step of each activity. A step of no time moves nothing, and those for the ground leave an
//! airborne pose alone.

use animas::Time;
use glam::dvec2;

use super::speed::{self, Air, Travel};
use crate::{Body, Pose, Senses};

/// Moves a body along the ground by one of the rules in [`speed`].
fn along_ground(
    body: Body,
    dt: Time,
    senses: Senses<'_>,
    rule: impl Fn(f64) -> Travel<f64>,
) -> Body {
    if dt == Time::ZERO || !body.grounded {
        return body;
    }
    let Travel { speed, distance } = rule(dt.as_secs_f64());
    let mover = senses.mover();
    mover.slip(mover.follow_ground(body, speed, distance, dt).body, dt)
}

/// Moves a pose through the air, with its rising speed cut to `rise_limit` first.
fn through_air(pose: Pose, dt: Time, senses: Senses<'_>, rise_limit: f64, air: Air) -> Pose {
    if dt == Time::ZERO {
        return pose;
    }
    let velocity = dvec2(pose.body.velocity.x, pose.body.velocity.y.max(-rise_limit));
    let Travel { speed, distance } = speed::fly(velocity, air, senses.tuning, dt.as_secs_f64());
    let body = pose.body.facing(air.steer).righted(dt.as_secs_f64());
    Pose { body: senses.mover().fly(body, speed, distance, dt).body, ..pose }
}

/// Gravity and drag, and steering and friction unless it is a jump that cannot be steered.
fn open_air(Senses { controls, tuning, .. }: Senses<'_>, pose: Pose) -> Air {
    let steer = if pose.steerable { controls.steer() } else { 0.0 };
    let friction = if pose.steerable { tuning.air_friction } else { 0.0 };
    Air { gravity: tuning.jump.gravity(), lift: (0.0, 0.0), steer, drag: tuning.air_drag, friction }
}

/// Whether the player presses against the way that `body` runs.
pub(crate) fn is_braking(body: &Body, senses: Senses<'_>) -> bool {
    body.ground_speed() * senses.controls.steer() < 0.0 && body.lock == Time::ZERO
}

pub(crate) fn run(pose: Pose, dt: Time, senses: Senses<'_>) -> Pose {
    let steer = senses.controls.steer();
    let moved =
        along_ground(pose.body, dt, senses, |dt| speed::run(&pose.body, steer, senses.tuning, dt));
    let may_turn = pose.body.grounded && !is_braking(&moved, senses) && moved.lock <= Time::ZERO;
    Pose { body: if may_turn { moved.facing(steer) } else { moved }, ..pose }
}

pub(crate) fn crouch(pose: Pose, dt: Time, senses: Senses<'_>) -> Pose {
    let coast = |dt| speed::run(&pose.body, 0.0, senses.tuning, dt);
    Pose { body: along_ground(pose.body, dt, senses, coast), ..pose }
}

pub(crate) fn roll(pose: Pose, dt: Time, senses: Senses<'_>) -> Pose {
    if !pose.body.grounded {
        return pose;
    }
    let steer = senses.controls.steer();
    let moved =
        along_ground(pose.body, dt, senses, |dt| speed::roll(&pose.body, steer, senses.tuning, dt));
    Pose { body: moved.facing(moved.ground_speed()), ..pose }
}

/// Each press adds 2 to the charge, up to 8, and a thirty-second of it leaks away each frame.
pub(crate) fn charge(pose: Pose, dt: Time, (senses, pressed): (Senses<'_>, bool)) -> Pose {
    let body = along_ground(pose.body, dt, senses, |_| Travel { speed: 0.0, distance: 0.0 });
    let frames = dt.as_secs_f64() * 60.0;
    let kept = if senses.controls.down { libm::pow(31.0 / 32.0, frames) } else { 1.0 };
    let added = if pressed { 2.0 } else { 0.0 };
    Pose { body, charge: f64::min(pose.charge * kept + added, 8.0), ..pose }
}

/// The button decides the height: holding it lifts, or letting go cuts the rise, as the jump's style
/// has it. `held_for` is how long it had been held as the step began, if it has never been let go.
pub(crate) fn jump(pose: Pose, dt: Time, (senses, held_for): (Senses<'_>, Option<Time>)) -> Pose {
    let jump = senses.tuning.jump;
    let lift_left = held_for.map_or(0.0, |held_for| (jump.hold_time() - held_for).as_secs_f64());
    let air = Air { lift: (jump.lift(), lift_left), ..open_air(senses, pose) };
    let cut_to = jump.release_speed().filter(|_| !senses.controls.jump);
    through_air(pose, dt, senses, cut_to.unwrap_or(f64::INFINITY), air)
}

pub(crate) fn fall(pose: Pose, dt: Time, senses: Senses<'_>) -> Pose {
    through_air(pose, dt, senses, senses.tuning.rise_limit, open_air(senses, pose))
}

pub(crate) fn reel(pose: Pose, dt: Time, senses: Senses<'_>) -> Pose {
    let air = Air { gravity: senses.tuning.hurt_gravity, ..Air::default() };
    through_air(pose, dt, senses, f64::INFINITY, air)
}
