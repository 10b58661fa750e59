//! Menus, and screens that wait for a press.

use animas::prelude::*;
use burr_data::campaign::Item;
use burr_data::frame::{Request, Sound, View};
use burr_data::pad::Button;

use crate::console::Console;

/// A press of `button`.
pub(crate) fn press(button: Button) -> impl SignalFn<In = Console, Out = Event> + Save {
    lift(move |console: Console| console.pad.holds(button)).then(edge())
}

/// A press of either button.
#[signal]
pub(crate) fn either(
    one: Button,
    other: Button,
) -> impl SignalFn<In = Console, Out = Event> + Save {
    |console| press(one).on(console).or(press(other).on(console))
}

/// Tags `event` with the output of the task that it watches.
pub(crate) fn with_output<Y: Data + 'static>(
    event: impl SignalFn<In = Console, Out = Event> + Save,
) -> impl SignalFn<In = Pair<Console, Y>, Out = Event<Y>> + Save {
    first(event).map(|(press, output)| press.tag(output))
}

fn confirms() -> impl SignalFn<In = Console, Out = Event> + Save {
    either(Button::Jump, Button::Start)
}

/// Outputs the lit line of a menu, and ends with the item that is chosen. The options leave it open.
#[script]
pub(crate) fn menu(
    items: Vec<Item>,
) -> impl Task<In = Console, Yield = usize, Result = Item> + Save {
    let mut line = 0;
    loop {
        line = until(with_output(confirms()), cursor(line, items.len())).await;
        if items[line] != Item::Options {
            return items[line];
        }
        emit(Request::Options).await;
    }
}

#[signal]
fn cursor(start: usize, lines: usize) -> impl SignalFn<In = Console, Out = usize> + Save {
    |console| {
        let down = press(Button::Down).on(console).tag(1);
        let up = press(Button::Up).on(console).tag(lines - 1);
        let moves = down.or(up);
        emit_each().on(moves.tag(Sound::Blip));
        accumulate_hold(start, move |line, by: usize| (line + by) % lines).on(moves)
    }
}

/// Shows `view` for a second, and then until a press, or until `limit` is up.
#[script]
pub(crate) fn show(
    view: View,
    limit: Time,
) -> impl Task<In = Console, Yield = View, Result = ()> + Save {
    wait(secs(1.0)).showing(view.clone()).await;
    timeout(limit, until(on_input(confirms()), constant(view))).await;
}
