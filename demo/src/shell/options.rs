//! The menu of options. It is no part of the game, which stands still meanwhile.

use std::time::Duration;

use super::Press;
use crate::pad::Button;
use crate::settings::{Action, Bindings, Control, FULL_VOLUME, Settings, WINDOW_SIZES};

/// How long it waits for a new control. Waiting it out is how a pad cancels.
const LISTENING_TIME: Duration = Duration::from_secs(5);

/// A line of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    /// The music's volume.
    Music,
    /// The volume of the effects.
    Effects,
    /// The window's size.
    Window,
    /// The controls of one action.
    Bind(Action),
    /// Puts the usual controls back.
    Reset,
    /// Closes the menu.
    Done,
}

impl Row {
    /// All of them, from the top.
    pub fn all() -> Vec<Self> {
        let mut rows = vec![Self::Music, Self::Effects, Self::Window];
        rows.extend(Action::ALL.map(|(action, _)| Self::Bind(action)));
        rows.extend([Self::Reset, Self::Done]);
        rows
    }
}

/// The menu, while it is open.
#[derive(Clone, Debug, PartialEq)]
pub struct OptionsMenu {
    /// The lit line.
    pub row: Row,
    /// How much longer it waits for the lit action's new control.
    pub listening: Option<Duration>,
    /// What the last press did, or why it could not.
    pub news: Option<String>,
}

impl OptionsMenu {
    pub(super) fn new() -> Self {
        Self { row: Row::Music, listening: None, news: None }
    }

    pub(super) fn wait(&mut self, elapsed: Duration) {
        self.listening = self.listening.and_then(|left| left.checked_sub(elapsed));
    }

    /// Acts on a press, and tells whether the menu stays open.
    pub(super) fn press(&mut self, press: Press, settings: &mut Settings) -> bool {
        self.news = None;
        if let (Some(_), Row::Bind(action)) = (self.listening, self.row) {
            self.hear(action, press.control, &mut settings.bindings);
            return true;
        }
        let Some(Action::Game(button)) = press.action else { return true };
        match (button, self.row) {
            (Button::Pause, _) | (Button::Jump | Button::Start, Row::Done) => return false,
            (Button::Up, row) => self.row = next_round(&Row::all(), row, -1),
            (Button::Down, row) => self.row = next_round(&Row::all(), row, 1),
            (Button::Left, row) => adjust(row, -1, settings),
            (Button::Right, row) => adjust(row, 1, settings),
            (Button::Jump | Button::Start, Row::Bind(_)) => self.listening = Some(LISTENING_TIME),
            (Button::Jump | Button::Start, Row::Reset) => {
                settings.bindings = Bindings::default();
                self.news = Some("The controls are as they first were.".into());
            }
            (Button::Jump | Button::Start, Row::Window) => adjust(Row::Window, 1, settings),
            (Button::Jump | Button::Start, Row::Music | Row::Effects) => {}
        }
        true
    }

    /// Binds `control`, unless it is Escape or the stick, which cancel.
    fn hear(&mut self, action: Action, control: Control, bindings: &mut Bindings) {
        self.listening = None;
        if control.can_be_bound()
            && let Err(other) = bindings.rebind(action, control)
        {
            self.news = Some(format!("{} is all that {} has.", control.name(), other.label()));
        }
    }
}

fn adjust(row: Row, by: i8, settings: &mut Settings) {
    let turned = |volume: u8| volume.saturating_add_signed(by).min(FULL_VOLUME);
    match row {
        Row::Music => settings.music = turned(settings.music),
        Row::Effects => settings.effects = turned(settings.effects),
        Row::Window => settings.window = next_round(&WINDOW_SIZES, settings.window, by),
        Row::Bind(_) | Row::Reset | Row::Done => {}
    }
}

/// The item `by` places from `item`, going round at the ends.
fn next_round<T: Copy + PartialEq>(items: &[T], item: T, by: i8) -> T {
    let place = items.iter().position(|own| *own == item).unwrap_or(0);
    items[(place + items.len()).saturating_add_signed(by.into()) % items.len()]
}
