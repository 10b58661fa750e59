//! Menus, and screens that wait for a press.

use animas::prelude::*;

use super::{Console, Sound, View};
use crate::pad::Button;

/// A press of jump or start.
#[signal]
fn confirms() -> impl SignalFn<In = Console, Out = Event> + Save {
    |Console { pad, .. }| edge().on(pad.holds(Button::Jump)).or(edge().on(pad.holds(Button::Start)))
}

/// Outputs the lit line of a menu, and ends with the one that is chosen.
pub(super) fn choose(
    lines: usize,
) -> impl Task<In = Console, Yield = usize, Result = usize> + Save {
    until(first(confirms()).map(|(press, line)| press.tag(line)), cursor(lines))
}

#[signal]
fn cursor(lines: usize) -> impl SignalFn<In = Console, Out = usize> + Save {
    |Console { pad, .. }| {
        let moves = edge()
            .on(pad.holds(Button::Down))
            .tag(1)
            .or(edge().on(pad.holds(Button::Up)).tag(lines - 1));
        emit_each().on(moves.tag(Sound::Blip));
        accumulate_hold(0, move |line, by: usize| (line + by) % lines).on(moves)
    }
}

/// Shows `view` for a second, and then until a press, or until `limit` is up.
#[script]
pub(super) fn show(
    view: View,
    limit: Time,
) -> impl Task<In = Console, Yield = View, Result = ()> + Save {
    wait(secs(1.0)).showing(view.clone()).await;
    timeout(limit, until(on_input(confirms()), constant(view))).await;
}
