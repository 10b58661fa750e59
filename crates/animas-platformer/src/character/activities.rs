//! How the body moves in each mode. An activity keeps the mode that it starts with: the exits change it.

use animas::prelude::*;
use animas::{dt, evolve};

use crate::rules::steps;
use crate::{Cue, Mode, Pose, Surroundings};

/// Runs, brakes and follows slopes, and emits [`Cue::Skid`]. Like every activity of the ground, it
/// stands still once the body is airborne.
#[signal(version = 1)]
pub fn running(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        let pose = evolve::<Surroundings, _, _>(start, steps::run).on(senses);
        let is_braking = start.body.grounded && steps::is_braking(&pose.body, senses);
        let is_fast = pose.body.ground_speed().abs() >= senses.tuning.skid_speed;
        Pose { skidding: skid().on(is_braking, is_fast), ..pose }
    }
}

/// Reads `(braking, fast)`. A skid starts when both hold, and lasts as long as the braking.
/// Format-1 saves of [`motion`](crate::motion()) hold this.
#[signal(version = 1)]
pub(crate) fn skid() -> impl SignalFn<In = (bool, bool), Out = bool> + Save {
    |(braking, fast)| {
        let skidding = track_and_hold(false).on((fast || !braking).then_some(braking));
        emit_each().on(edge().starting(false).on(skidding).tag(Cue::Skid));
        skidding
    }
}

/// Slides to a stop, with no steering.
pub fn crouching(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    evolve(start, steps::crouch)
}

/// Rolls: it can brake but not speed up, and gains from hills.
pub fn rolling(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    evolve(start, steps::roll)
}

/// Stands and charges a spin dash. Each press of jump after the first step adds to the charge, and
/// emits [`Cue::Rev`].
#[signal(version = 1)]
pub fn charging(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        let press = edge().on(senses.controls.jump);
        emit_each().on(press.tag(Cue::Rev));
        evolve::<Pair<Surroundings, bool>, _, _>(start, steps::charge).on(senses, press.is_fired())
    }
}

/// Flies with a height that the button decides, as the tuning's [`Jump`](crate::Jump) has it. `start`
/// already has its take-off speed. A held jump lifts only if `start` is in [`Mode::Jump`].
#[signal(version = 1)]
pub fn jumping(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    |senses| {
        let never_let_go = fold(start.mode == Mode::Jump, |so_far, held: bool| so_far && held)
            .on(senses.controls.jump);
        let held_for = never_let_go.then_some(time().on() - dt().on());
        evolve::<Pair<Surroundings, Option<Time>>, _, _>(start, steps::jump).on(senses, held_for)
    }
}

/// Flies under gravity and steering. The button does nothing.
pub fn falling(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    evolve(start, steps::fall)
}

/// Flies back from a hit, with no control.
pub fn reeling(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    evolve(start, steps::reel)
}
