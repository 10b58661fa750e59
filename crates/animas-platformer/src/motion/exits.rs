//! The exits, wired as format 1 saves them. The first reason listed wins.

use animas::prelude::*;

use crate::character::exits::push;
use crate::rules::changes;
use crate::{Cue, Mode, Pose, Senses, Surroundings, ledge_grace};

/// What an exit reads: the step's input, and the mode's output.
type Watched = Pair<Surroundings, Pose>;

/// What ends every mode on the ground: a push, or losing the ground.
#[signal(version = 1)]
fn upset() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| push().on(senses, pose).or(changes::fall(pose))
}

/// Reads `(pose, exit)`, and passes the exit on with its cue. The script itself announces a take-off.
#[signal(version = 1)]
fn announce() -> impl SignalFn<In = (Pose, Event<Pose>), Out = Event<Pose>> + Save {
    |(pose, exit)| {
        let cue = exit.filter_map(|next| changes::cue_between(pose, next));
        emit_each().on(cue.filter(|cue| !matches!(cue, Cue::Jump | Cue::Drop)));
        exit
    }
}

/// A jump or a drop. Both go to the script as a jump, since it has no other line to announce a drop.
fn take_off(senses: Senses<'_>, pose: Pose) -> Event<Pose> {
    changes::take_off(senses, pose).map(|next| Pose { mode: Mode::Jump, ..next })
}

#[signal(version = 1)]
pub(super) fn run_ends() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        let own = changes::duck(senses, pose).or(take_off(senses, pose));
        announce().on(pose, upset().on(senses, pose).or(own))
    }
}

#[signal(version = 1)]
pub(super) fn crouch_ends() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        upset().on(senses, pose).or(changes::rise_or_rev(senses, pose)).or(take_off(senses, pose))
    }
}

#[signal(version = 1)]
pub(super) fn roll_ends() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        upset().on(senses, pose).or(changes::stop(senses, pose)).or(take_off(senses, pose))
    }
}

#[signal(version = 1)]
pub(super) fn dash() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| announce().on(pose, upset().on(senses, pose).or(changes::dash(senses, pose)))
}

#[signal(version = 1)]
pub(super) fn landing() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| announce().on(pose, push().on(senses, pose).or(changes::land(pose)))
}

/// A landing, or a jump in the moment after the ground was lost.
#[signal(version = 1)]
pub(super) fn fall_ends() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| {
        let in_time = ledge_grace().on(senses.tuning.ledge_grace);
        landing().on(senses, pose).or(changes::late_jump(senses, pose).gate(in_time))
    }
}

#[signal(version = 1)]
pub(super) fn recovery() -> impl SignalFn<In = Watched, Out = Event<Pose>> + Save {
    |(senses, pose)| landing().on(senses, changes::stop_if_hurt(pose))
}
