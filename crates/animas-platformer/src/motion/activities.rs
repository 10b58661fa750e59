//! How the body moves in each mode. Each activity feeds its body back to itself, a step later.

use animas::prelude::*;
use glam::dvec2;

use super::{Cue, Pose};
use crate::speed::{self, Air, Travel};
use crate::{Body, Senses, Surroundings};

/// The time since the last step.
fn step_length() -> impl SignalFn<In = (), Out = Time> + Save {
    scan((), |(), dt, ()| dt)
}

/// Moves a body along the ground by one of the rules in [`speed`]. A step of no time changes nothing.
fn along_ground(
    senses: Senses<'_>,
    body: Body,
    dt: Time,
    rule: impl Fn(f64) -> Travel<f64>,
) -> Body {
    if dt == Time::ZERO {
        return body;
    }
    let Travel { speed, distance } = rule(dt.as_secs_f64());
    senses.slip(senses.follow_ground(body, speed, distance), dt)
}

/// Moves a body through the air, with its rising speed cut to `rise_limit` first.
fn through_air(senses: Senses<'_>, body: Body, dt: Time, rise_limit: f64, air: Air) -> Body {
    if dt == Time::ZERO {
        return body;
    }
    let velocity = dvec2(body.velocity.x, body.velocity.y.max(-rise_limit));
    let Travel { speed, distance } = speed::fly(velocity, air, senses.tuning, dt.as_secs_f64());
    senses.fly_through(body.facing(air.steer).righted(dt.as_secs_f64()), speed, distance)
}

/// Gravity, drag and steering.
fn open_air(Senses { controls, tuning, .. }: Senses<'_>, pose: Pose) -> Air {
    let steer = if pose.steerable { controls.steer() } else { 0.0 };
    Air { gravity: tuning.jump.gravity(), lift: (0.0, 0.0), steer, drag: tuning.air_drag }
}

#[signal(version = 1)]
pub(super) fn running(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        #[rec]
        let before = previous(start.body).on(body);
        let steer = senses.controls.steer();
        let tuning = senses.tuning;
        let moved = along_ground(senses, before, step_length().on(), |dt| {
            speed::run(&before, steer, tuning, dt)
        });
        let braking = moved.ground_speed() * steer < 0.0 && moved.lock == Time::ZERO;
        let skidding = skid().on(braking, moved.ground_speed().abs() >= tuning.skid_speed);
        let body = if braking || moved.lock > Time::ZERO { moved } else { moved.facing(steer) };
        Pose { body, skidding, ..start }
    }
}

/// Reads `(braking, fast)`. A skid starts when both hold, and lasts as long as the braking.
#[signal(version = 1)]
fn skid() -> impl SignalFn<In = (bool, bool), Out = bool> + Save {
    |(braking, fast)| {
        let skidding = track_and_hold(false).on((fast || !braking).then_some(braking));
        emit_each().on(edge().starting(false).on(skidding).tag(Cue::Skid));
        skidding
    }
}

#[signal(version = 1)]
pub(super) fn crouching(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        #[rec]
        let before = previous(start.body).on(body);
        let body = along_ground(senses, before, step_length().on(), |dt| {
            speed::run(&before, 0.0, senses.tuning, dt)
        });
        Pose { body, ..start }
    }
}

#[signal(version = 1)]
pub(super) fn rolling(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        #[rec]
        let before = previous(start.body).on(body);
        let steer = senses.controls.steer();
        let moved = along_ground(senses, before, step_length().on(), |dt| {
            speed::roll(&before, steer, senses.tuning, dt)
        });
        let body = moved.facing(moved.ground_speed());
        Pose { body, ..start }
    }
}

/// Each press adds 2 to the charge, up to 8, and a thirty-second of it leaks away each frame.
#[signal(version = 1)]
pub(super) fn charging(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        #[rec]
        let (before, old_charge) = previous((start.body, 0.0)).on(body, charge);
        let dt = step_length().on();
        let body = along_ground(senses, before, dt, |_| Travel { speed: 0.0, distance: 0.0 });
        let press = edge().on(senses.controls.jump);
        emit_each().on(press.tag(Cue::Rev));
        let kept = if senses.controls.down {
            libm::pow(31.0 / 32.0, dt.as_secs_f64() * 60.0)
        } else {
            1.0
        };
        let charge = f64::min(old_charge * kept + press.map_or(0.0, |()| 2.0), 8.0);
        Pose { body, charge, ..start }
    }
}

/// The button decides the height: holding it lifts, or letting go cuts the rise, as the jump's style has it.
#[signal(version = 1)]
pub(super) fn jumping(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        #[rec]
        let before = previous(start.body).on(body);
        let dt = step_length().on();
        let jump = senses.tuning.jump;
        let held = senses.controls.jump;
        let never_let_go =
            fold(start.mode == super::Mode::Jump, |so_far, held: bool| so_far && held).on(held);
        let hold_left = jump.hold_time() - (time().on() - dt);
        let lift = (jump.lift(), if never_let_go { hold_left.as_secs_f64() } else { 0.0 });
        let rise_limit = jump.release_speed().filter(|_| !held).unwrap_or(f64::INFINITY);
        let body =
            through_air(senses, before, dt, rise_limit, Air { lift, ..open_air(senses, start) });
        Pose { body, ..start }
    }
}

#[signal(version = 1)]
pub(super) fn falling(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        #[rec]
        let before = previous(start.body).on(body);
        let body = through_air(
            senses,
            before,
            step_length().on(),
            senses.tuning.rise_limit,
            open_air(senses, start),
        );
        Pose { body, ..start }
    }
}

#[signal(version = 1)]
pub(super) fn reeling(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        #[rec]
        let before = previous(start.body).on(body);
        let air =
            Air { gravity: senses.tuning.hurt_gravity, lift: (0.0, 0.0), steer: 0.0, drag: 0.0 };
        let body = through_air(senses, before, step_length().on(), f64::INFINITY, air);
        Pose { body, ..start }
    }
}
