//! The player's cannon: signals wired with `#[signal]`.

use animas::prelude::*;
use serde::Serialize;

use crate::field::{CANNON_ROW, Cell, WIDTH};

/// Cells a second.
const SPEED: f64 = 10.0;
const RELOAD: Time = millis(400);

/// The buttons that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Pad {
    pub left: bool,
    pub right: bool,
    pub fire: bool,
    pub pause: bool,
}

/// Where the cannon is, and whether it fires on this step.
#[signal]
pub fn cannon() -> impl SignalFn<In = Pad, Out = (Cell, Event)> + Save {
    let edge_of_field = f64::from(WIDTH - 1);
    |pad| {
        let velocity = SPEED * (f64::from(pad.right) - f64::from(pad.left));
        let x = integral_bounded(edge_of_field / 2.0, 0.0, edge_of_field).on(velocity);
        let fired = cooldown(RELOAD).on(Event::when(pad.fire));
        (Cell { x: x.round() as i32, y: CANNON_ROW }, fired)
    }
}
