//! When each activity ends. An exit reads `(senses, activity's output)`, fires with the pose that the
//! next activity starts from, and emits the cue for that change.

use animas::prelude::*;
use glam::dvec2;

use crate::rules::{changes, pushes};
use crate::{Cue, Mode, Pose, Senses, Surroundings, ledge_grace};

/// The game's push. What a push starts is handed the same input, and must not take it again.
/// Format-1 saves of [`motion`](crate::motion()) hold this.
#[signal(version = 1)]
pub(crate) fn push() -> impl SignalFn<In = Pair<Surroundings, Pose>, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        initially(Quiet).on(senses.push).map(|push| pushes::pushed(pose, push, senses.tuning))
    }
}

/// Reads `(pose, exit)`, and passes the exit on with its cue.
#[signal(version = 1)]
fn announce() -> impl SignalFn<In = (Pose, Event<Pose>), Out = Event<Pose>> + Save {
    |(pose, exit)| {
        emit_each().on(exit.filter_map(|next| changes::cue_between(pose, next)));
        exit
    }
}

/// Ends a spell on the ground: at a push, at losing the ground, or at a jump or a drop, in that order.
///
/// After a sideways spring the pose is still grounded. [`landing`] then hands it straight back.
#[signal(version = 1)]
pub fn jump_or_fall<Y: Data + Into<Pose>>()
-> impl SignalFn<In = Pair<Surroundings, Y>, Out = Event<Pose>> + Save {
    |(senses, shown)| {
        let pose: Pose = shown.into();
        let own = changes::fall(pose).or(changes::take_off(senses, pose));
        announce().on(pose, push().on(senses, pose).or(own))
    }
}

/// Ends a spell in the air: at a push, or at reaching the ground.
///
/// After most pushes the pose is still airborne. [`jump_or_fall`] then hands it straight back.
#[signal(version = 1)]
pub fn landing<Y: Data + Into<Pose>>()
-> impl SignalFn<In = Pair<Surroundings, Y>, Out = Event<Pose>> + Save {
    |(senses, shown)| {
        let pose = changes::stop_if_hurt(shown.into());
        announce().on(pose, push().on(senses, pose).or(changes::land(pose)))
    }
}

/// Fires at the game's [`Push`](crate::Push), except on its first step. It is for an activity that is
/// not inside [`jump_or_fall`] or [`landing`], since those take the push themselves.
#[signal(version = 1)]
pub fn pushed<Y: Data + Into<Pose>>()
-> impl SignalFn<In = Pair<Surroundings, Y>, Out = Event<Pose>> + Save {
    |(senses, shown)| push().on(senses, shown.into())
}

/// A `change` of mode within the ground. It waits on a step that ends the spell on the ground.
#[signal(version = 1)]
fn ground_change<Y: Data + Into<Pose>>(
    change: fn(Senses<'_>, Pose) -> Event<Pose>,
) -> impl SignalFn<In = Pair<Surroundings, Y>, Out = Event<Pose>> + Save {
    |(senses, shown)| {
        let pose: Pose = shown.into();
        let is_steady = push().on(senses, pose).is_quiet() && pose.body.grounded;
        announce().on(pose, change(senses, pose).gate(is_steady))
    }
}

/// Ends a run at down: in [`Mode::Roll`] if it is fast enough, and otherwise in [`Mode::Crouch`].
pub fn duck<Y: Data + Into<Pose>>()
-> impl SignalFn<In = Pair<Surroundings, Y>, Out = Event<Pose>> + Save {
    ground_change(changes::duck)
}

/// Ends a crouch: in [`Mode::Run`] when down is let go, in [`Mode::Roll`] if it slides fast enough,
/// or in [`Mode::Charge`] at a press of jump.
pub fn rise_or_rev<Y: Data + Into<Pose>>()
-> impl SignalFn<In = Pair<Surroundings, Y>, Out = Event<Pose>> + Save {
    ground_change(changes::rise_or_rev)
}

/// Ends a charge when down is let go, in [`Mode::Roll`] at the speed of the spin dash.
pub fn dash<Y: Data + Into<Pose>>()
-> impl SignalFn<In = Pair<Surroundings, Y>, Out = Event<Pose>> + Save {
    ground_change(changes::dash)
}

/// Ends a roll that has come to rest, in [`Mode::Run`].
pub fn roll_stop<Y: Data + Into<Pose>>()
-> impl SignalFn<In = Pair<Surroundings, Y>, Out = Event<Pose>> + Save {
    ground_change(changes::stop)
}

/// Ends a [`Mode::Fall`] with a jump, within the tuning's `ledge_grace` of its start.
#[signal(version = 1)]
#[doc(alias = "coyote")]
pub fn late_jump<Y: Data + Into<Pose>>()
-> impl SignalFn<In = Pair<Surroundings, Y>, Out = Event<Pose>> + Save {
    |(senses, shown)| {
        let pose: Pose = shown.into();
        let is_in_time = ledge_grace().on(senses.tuning.ledge_grace) && pose.mode == Mode::Fall;
        let is_steady = push().on(senses, pose).is_quiet() && !pose.body.grounded;
        announce().on(pose, changes::late_jump(senses, pose).gate(is_in_time && is_steady))
    }
}

/// Fires at a press of jump in the air, with a pose that is jumping straight up and keeps its speed
/// across. It leaves alone a press that has just made a jump or a drop, and one during a knock-back.
#[signal(version = 1)]
#[doc(alias("double_jump", "wall_jump"))]
pub fn air_jump<Y: Data + Into<Pose>>()
-> impl SignalFn<In = Pair<Surroundings, Y>, Out = Event<Pose>> + Save {
    |(senses, shown)| {
        let pose: Pose = shown.into();
        let just_took_off =
            edge().starting(false).on(pose.mode == Mode::Jump || pose.body.dropping);
        let is_steady = push().on(senses, pose).is_quiet() && !pose.body.grounded;
        let may_jump = is_steady && just_took_off.is_quiet() && pose.mode != Mode::Hurt;
        let jump = Event::when(senses.wants_jump && may_jump);
        emit_each().on(jump.tag(Cue::Jump));
        let velocity = dvec2(pose.body.velocity.x, -senses.tuning.jump.speed());
        jump.tag(changes::leap(senses, pose.body, velocity))
    }
}
