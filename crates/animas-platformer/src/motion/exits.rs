//! When each mode ends, and the pose that the next one starts in. The first reason listed wins.

use animas::prelude::*;

use super::pushes::pushed;
use super::{Cue, Mode, Pose};
use crate::geometry::UP;
use crate::{Senses, Surroundings, ledge_grace};

/// What an exit reads: the step's input, and the mode's output.
type Watched = Pair<Surroundings, Pose>;

/// The game's push. The mode that a push starts is handed the same input, and must not take it again.
#[signal(version = 1)]
fn push() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| initially(Quiet).on(senses.push).map(|push| pushed(pose, push, senses.tuning))
}

/// What ends every mode on the ground: a push, or losing the ground.
#[signal(version = 1)]
fn upset() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        let slipped = pose.body.lock > Time::ZERO;
        let airborne = Pose {
            curled: pose.curled,
            ..Pose::new(if slipped { Mode::Launch } else { Mode::Fall }, pose.body)
        };
        push().on(senses, pose).or(Event::when(!pose.body.grounded).tag(airborne))
    }
}

/// A jump adds its speed, square to the ground, to the speed that the body has.
fn jump(senses: Senses<'_>, Pose { mode, body, .. }: Pose) -> Event<Pose> {
    Event::when(senses.wants_jump && senses.has_head_room(&body)).map(|()| Pose {
        steerable: mode != Mode::Roll || senses.tuning.steer_roll_jumps,
        ..Pose::new(Mode::Jump, body.launched(body.velocity + body.up * senses.tuning.jump.speed()))
    })
}

fn enter(mode: Mode, pose: Pose, condition: bool) -> Event<Pose> {
    Event::when(condition).tag(Pose::new(mode, pose.body))
}

/// Down on its own rolls a body that is fast enough, and otherwise crouches.
fn ducking_mode(Senses { controls, tuning, .. }: Senses<'_>, pose: Pose) -> Mode {
    let speed = pose.body.ground_speed().abs();
    match controls.down && controls.steer() == 0.0 {
        true if speed >= tuning.roll_start_speed && speed > 0.0 => Mode::Roll,
        true => Mode::Crouch,
        false => Mode::Run,
    }
}

/// Passes an exit on, with a cue if it leads to `mode`.
#[signal(version = 1)]
fn announce(mode: Mode, cue: Cue) -> impl SignalFn<In = Event<Pose>, Out = Event<Pose>> + Save {
    |exit| {
        emit_each().on(exit.filter(|pose| pose.mode == mode).tag(cue));
        exit
    }
}

#[signal(version = 1)]
pub(super) fn run_ends() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        let next = ducking_mode(senses, pose);
        // A crouch comes before the jump, so that down and jump together start a spin dash.
        let own = enter(next, pose, next == Mode::Crouch).or(jump(senses, pose)).or(enter(
            next,
            pose,
            next == Mode::Roll,
        ));
        announce(Mode::Roll, Cue::Roll).on(upset().on(senses, pose).or(own))
    }
}

#[signal(version = 1)]
pub(super) fn crouch_ends() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        let next = ducking_mode(senses, pose);
        let own = enter(next, pose, next != Mode::Crouch).or(enter(
            Mode::Charge,
            pose,
            senses.wants_jump,
        ));
        upset().on(senses, pose).or(own)
    }
}

#[signal(version = 1)]
pub(super) fn roll_ends() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        let stops = enter(Mode::Run, pose, pose.body.ground_speed() == 0.0);
        upset().on(senses, pose).or(jump(senses, pose)).or(stops)
    }
}

/// Letting go of down sends a charged body rolling the way that it faces.
#[signal(version = 1)]
pub(super) fn dash() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        let speed =
            senses.tuning.dash_speed + pose.charge.floor() * senses.tuning.dash_speed_per_charge;
        let body = pose.body.with_ground_speed(if pose.body.faces_left { -speed } else { speed });
        let released = Event::when(!senses.controls.down).tag(Pose::new(Mode::Roll, body));
        announce(Mode::Roll, Cue::Dash).on(upset().on(senses, pose).or(released))
    }
}

/// It tests the level, not an edge, so a body that never clears the ground still lands.
#[signal(version = 1)]
pub(super) fn landing() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        let lands = enter(Mode::Run, pose, pose.body.grounded);
        announce(Mode::Run, Cue::Land).on(push().on(senses, pose).or(lands))
    }
}

/// A landing, or a jump in the moment after the ground was lost.
#[signal(version = 1)]
pub(super) fn fall_ends() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        let mut body = pose.body;
        body.velocity.y = body.velocity.y.min(0.0);
        body.up = UP;
        let late_jump =
            jump(senses, Pose { body, ..pose }).gate(ledge_grace().on(senses.tuning.ledge_grace));
        landing().on(senses, pose).or(late_jump)
    }
}

/// A knock-back lands at rest.
#[signal(version = 1)]
pub(super) fn recovery() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        let body = if pose.body.grounded { pose.body.with_ground_speed(0.0) } else { pose.body };
        landing().on(senses, Pose { body, ..pose })
    }
}
