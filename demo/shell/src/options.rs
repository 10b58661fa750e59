//! The menu of options. It is no part of the game, which stands still meanwhile.

use animas::prelude::*;
use burr_data::pad::Button;
use burr_data::settings::{Action, Bindings, Control, FULL_VOLUME, OptionsMenu, Row, Settings};

use crate::controls::{Press, next_press};

/// How many seconds it waits for a new control. Waiting that out is how a pad cancels.
const LISTENING_SECONDS: u8 = 5;

/// Reads one press at a time, and ends when the menu is closed.
#[script]
pub(crate) fn options(
    settings: Settings,
    window_sizes: &'static [(usize, usize)],
) -> impl Task<In = Event<Press>, Yield = OptionsMenu, Result = ()> {
    let mut menu =
        OptionsMenu { settings, window_sizes, row: Row::Music, listening: None, news: None };
    loop {
        let press = next_press(|_| true, menu.clone()).await;
        menu.news = None;
        let Some(Action::Game(button)) = press.action else { continue };
        match (button, menu.row) {
            (Button::Pause, _) | (Button::Jump | Button::Start, Row::Done) => return,
            (Button::Up, row) => menu.row = neighbour(&Row::all(), row, -1),
            (Button::Down, row) => menu.row = neighbour(&Row::all(), row, 1),
            (Button::Left, row) => adjust(row, -1, &mut menu),
            (Button::Right, row) => adjust(row, 1, &mut menu),
            (Button::Jump | Button::Start, Row::Bind(action)) => {
                if let Some(control) = listen(menu.clone()).await {
                    bind(&mut menu, action, control);
                }
            }
            (Button::Jump | Button::Start, Row::Reset) => {
                menu.settings.bindings = Bindings::default();
                menu.news = Some("The controls are as they first were.".into());
            }
            (Button::Jump | Button::Start, Row::Window) => adjust(Row::Window, 1, &mut menu),
            (Button::Jump | Button::Start, Row::Music | Row::Effects) => {}
        }
    }
}

/// Counts down until a control is pressed, and ends with that. Escape and the stick cancel.
#[script]
fn listen(
    menu: OptionsMenu,
) -> impl Task<In = Event<Press>, Yield = OptionsMenu, Result = Option<Control>> {
    for seconds in (1..=LISTENING_SECONDS).rev() {
        let shown = OptionsMenu { listening: Some(seconds), ..menu.clone() };
        if let Some(press) = timeout(secs(1.0), next_press(|_| true, shown)).await {
            return press.control.can_be_bound().then_some(press.control);
        }
    }
    None
}

fn bind(menu: &mut OptionsMenu, action: Action, control: Control) {
    if let Err(other) = menu.settings.bindings.rebind(action, control) {
        menu.news = Some(format!("{} is all that {} has.", control.name(), other.label()));
    }
}

fn adjust(row: Row, by: i8, menu: &mut OptionsMenu) {
    let OptionsMenu { settings, window_sizes, .. } = menu;
    let turned = |volume: u8| volume.saturating_add_signed(by).min(FULL_VOLUME);
    match row {
        Row::Music => settings.music = turned(settings.music),
        Row::Effects => settings.effects = turned(settings.effects),
        Row::Window => {
            settings.window = neighbour(window_sizes, settings.window_among(window_sizes), by)
        }
        Row::Bind(_) | Row::Reset | Row::Done => {}
    }
}

/// The item `by` places from `item`, wrapping at the ends.
fn neighbour<T: Copy + PartialEq>(items: &[T], item: T, by: i8) -> T {
    let place = items.iter().position(|own| *own == item).unwrap_or(0);
    items[(place + items.len()).saturating_add_signed(by.into()) % items.len()]
}
