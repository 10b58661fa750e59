//! The activities, wired as format 1 saves them: each feeds its body back to itself, a step later.

use animas::prelude::*;

use crate::character::activities::skid;
use crate::rules::steps;
use crate::{Cue, Mode, Pose, Surroundings};

/// The time since the last step.
fn step_length() -> impl SignalFn<In = (), Out = Time> + Save {
    scan((), |(), dt, ()| dt)
}

#[signal(version = 1)]
pub(super) fn running(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        #[rec]
        let body = previous(start.body).on(pose.body);
        let pose = steps::run(Pose { body, ..start }, step_length().on(), senses);
        let is_fast = pose.body.ground_speed().abs() >= senses.tuning.skid_speed;
        Pose { skidding: skid().on(steps::is_braking(&pose.body, senses), is_fast), ..pose }
    }
}

#[signal(version = 1)]
pub(super) fn charging(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        #[rec]
        let (body, charge) = previous((start.body, 0.0)).on(pose.body, pose.charge);
        let dt = step_length().on();
        let press = edge().on(senses.controls.jump);
        emit_each().on(press.tag(Cue::Rev));
        let pose = steps::charge(Pose { body, charge, ..start }, dt, (senses, press.is_fired()));
        pose
    }
}

#[signal(version = 1)]
pub(super) fn jumping(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        #[rec]
        let body = previous(start.body).on(pose.body);
        let dt = step_length().on();
        let never_let_go = fold(start.mode == Mode::Jump, |so_far, held: bool| so_far && held)
            .on(senses.controls.jump);
        let held_for = never_let_go.then_some(time().on() - dt);
        let pose = steps::jump(Pose { body, ..start }, dt, (senses, held_for));
        pose
    }
}

/// An activity that keeps nothing but its body. A macro, since a save records each one's name.
macro_rules! plain_activity {
    ($name:ident, $rule:path) => {
        #[signal(version = 1)]
        pub(super) fn $name(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
            |senses| {
                #[rec]
                let body = previous(start.body).on(pose.body);
                let pose = $rule(Pose { body, ..start }, step_length().on(), senses);
                pose
            }
        }
    };
}

plain_activity!(crouching, steps::crouch);
plain_activity!(rolling, steps::roll);
plain_activity!(falling, steps::fall);
plain_activity!(reeling, steps::reel);
