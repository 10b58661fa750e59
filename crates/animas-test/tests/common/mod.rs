//! A jumper to test the checkers on, with a bug that can be switched on.
#![allow(dead_code)]

pub mod fight;

use animas::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pad {
    pub stick: f64,
    pub jump: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub x: f64,
    pub y: f64,
    pub grounded: bool,
    pub leap: Event,
}

#[script]
fn height() -> impl Task<In = bool, Yield = f64, Result = Never> + Save {
    loop {
        until(when(|leap, _| leap), constant(0.0)).await;
        until(when(|_, y: f64| y < 0.0), arc()).await;
    }
}

/// Each leap starts a new arc, in mid-air too.
#[signal]
fn arc() -> impl SignalFn<In = bool, Out = f64> + Save {
    |leap| {
        #[rec]
        let last = previous(0.0).on(y);
        let (y, vy) =
            switch_each(constant((0.0, 0.0)), |y| constant(-900.0).then(accelerate(y, 300.0)))
                .on((), Event::when(leap).tag(last));
        probe("vy").on(vy);
        y
    }
}

/// With `forgetful`, the ledge grace is not used up by a jump, which allows a second one in mid-air.
#[signal]
pub fn jumper(forgetful: bool) -> impl SignalFn<In = Pad, Out = Pose> + Save {
    |pad| {
        #[rec]
        let was_grounded = previous(true).on(grounded);
        let in_grace = grace(millis(100)).on(was_grounded);
        let leap = edge().on(pad.jump).gate(if forgetful { in_grace } else { was_grounded });
        let y = height().on(leap.is_fired()).output();
        let grounded = y == 0.0 && leap.is_quiet();
        Pose { x: integral(0.0).on(pad.stick * 100.0), y, grounded, leap }
    }
}
