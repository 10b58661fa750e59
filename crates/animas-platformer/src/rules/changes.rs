//! When one mode gives way to another. Each function fires with the pose that the next one starts in.

use animas::prelude::*;
use glam::{DVec2, dvec2};

use crate::geometry::UP;
use crate::{Body, Cue, Mode, Pose, Senses};

fn enter(mode: Mode, pose: Pose, condition: bool) -> Event<Pose> {
    Event::when(condition).tag(Pose::new(mode, pose.body))
}

/// Down on its own rolls a body that is fast enough, and otherwise crouches.
fn ducking_mode(Senses { controls, tuning, .. }: Senses<'_>, pose: Pose) -> Mode {
    let speed = pose.body.ground_speed().abs();
    match controls.down && controls.steer() == 0.0 {
        true if tuning.rolls && speed >= tuning.roll_start_speed && speed > 0.0 => Mode::Roll,
        true => Mode::Crouch,
        false => Mode::Run,
    }
}

/// From a run to a crouch or a roll. A crouch comes before a jump, so that down and jump together
/// start a spin dash, and a roll comes after.
pub(crate) fn duck(senses: Senses<'_>, pose: Pose) -> Event<Pose> {
    match ducking_mode(senses, pose) {
        Mode::Crouch => enter(Mode::Crouch, pose, drop_through(senses, pose).is_quiet()),
        Mode::Roll => enter(Mode::Roll, pose, take_off(senses, pose).is_quiet()),
        _ => Quiet,
    }
}

/// From a crouch to a run, a roll or a spin dash.
pub(crate) fn rise_or_rev(senses: Senses<'_>, pose: Pose) -> Event<Pose> {
    let next = ducking_mode(senses, pose);
    let revs = senses.wants_jump && senses.tuning.rolls && drop_through(senses, pose).is_quiet();
    enter(next, pose, next != Mode::Crouch).or(enter(Mode::Charge, pose, revs))
}

/// From a roll to a stand.
pub(crate) fn stop(senses: Senses<'_>, pose: Pose) -> Event<Pose> {
    enter(Mode::Run, pose, pose.body.ground_speed() == 0.0 && take_off(senses, pose).is_quiet())
}

/// Letting go of down sends a charged body rolling the way that it faces.
pub(crate) fn dash(Senses { controls, tuning, .. }: Senses<'_>, pose: Pose) -> Event<Pose> {
    let speed = tuning.dash_speed + pose.charge.floor() * tuning.dash_speed_per_charge;
    let body = pose.body.with_ground_speed(if pose.body.faces_left { -speed } else { speed });
    Event::when(!controls.down).tag(Pose::new(Mode::Roll, body))
}

/// What a press of jump does on the ground, unless it is for a spin dash.
pub(crate) fn take_off(senses: Senses<'_>, pose: Pose) -> Event<Pose> {
    match pose.mode {
        Mode::Charge => Quiet,
        Mode::Crouch if senses.tuning.rolls => drop_through(senses, pose),
        _ => drop_through(senses, pose).or(jump(senses, pose)),
    }
}

/// Down and jump together, on one-way ground.
pub(crate) fn drop_through(senses: Senses<'_>, pose: Pose) -> Event<Pose> {
    let is_asked = senses.tuning.drops_through && senses.controls.down && senses.wants_jump;
    let body = Event::when(is_asked).filter_map(|()| senses.mover().dropped(pose.body));
    body.map(|body| Pose::new(Mode::Launch, body))
}

/// A jump adds its speed to the speed that the body has, or if it is upright, to the sideways part.
fn jump(senses: Senses<'_>, Pose { mode, body, .. }: Pose) -> Event<Pose> {
    let tuning = senses.tuning;
    let direction =
        Event::when(senses.wants_jump).filter_map(|()| senses.mover().jump_direction(&body));
    direction.map(|direction| {
        let mut velocity = body.velocity;
        if tuning.upright {
            velocity.y = 0.0;
        } else if direction != body.up {
            // A slide down into the corner is about to end, and must not swallow the jump.
            velocity.y = velocity.y.min(0.0);
        }
        velocity += direction * tuning.jump.speed();
        if tuning.keeps_platform_speed {
            velocity += dvec2(body.ride.x, body.ride.y.min(0.0));
        }
        let steerable = mode != Mode::Roll || tuning.steer_roll_jumps;
        Pose { steerable, ..leap(senses, body, velocity) }
    })
}

/// The start of a jump with this `velocity`.
pub(crate) fn leap(senses: Senses<'_>, body: Body, velocity: DVec2) -> Pose {
    Pose { curled: senses.tuning.rolls, ..Pose::new(Mode::Jump, body.launched(velocity)) }
}

/// A jump just after the ground was lost, as if from level ground.
pub(crate) fn late_jump(senses: Senses<'_>, mut pose: Pose) -> Event<Pose> {
    pose.body.velocity.y = pose.body.velocity.y.min(0.0);
    pose.body.up = UP;
    jump(senses, pose)
}

/// Losing the ground. A pose that is already in a mode of the air stays as it is.
pub(crate) fn fall(pose: Pose) -> Event<Pose> {
    let slipped = pose.body.lock > Time::ZERO;
    let mode = if slipped { Mode::Launch } else { Mode::Fall };
    let falling = Pose { curled: pose.curled, ..Pose::new(mode, pose.body) };
    Event::when(!pose.body.grounded).tag(if pose.mode.is_on_ground() { falling } else { pose })
}

/// Reaching the ground. A pose that is already in a mode of the ground stays as it is.
///
/// It tests the level, not an edge, so a body that never clears the ground still lands.
pub(crate) fn land(pose: Pose) -> Event<Pose> {
    let standing = Pose::new(Mode::Run, pose.body);
    Event::when(pose.body.grounded).tag(if pose.mode.is_on_ground() { pose } else { standing })
}

/// A knock-back lands at rest.
pub(crate) fn stop_if_hurt(pose: Pose) -> Pose {
    let stops = pose.mode == Mode::Hurt && pose.body.grounded;
    if stops { Pose { body: pose.body.with_ground_speed(0.0), ..pose } } else { pose }
}

/// The cue for a change from one pose to the next, if it has one.
pub(crate) fn cue_between(before: Pose, after: Pose) -> Option<Cue> {
    match (before.mode, after.mode) {
        _ if after.body.dropping && !before.body.dropping => Some(Cue::Drop),
        (from, to) if from == to => None,
        (_, Mode::Jump) => Some(Cue::Jump),
        (_, Mode::Charge) => Some(Cue::Rev),
        (Mode::Run, Mode::Roll) => Some(Cue::Roll),
        (Mode::Charge, Mode::Roll) => Some(Cue::Dash),
        (from, Mode::Run) if !from.is_on_ground() => Some(Cue::Land),
        _ => None,
    }
}
