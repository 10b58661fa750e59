//! The game's only input.

use serde::{Deserialize, Serialize};

/// A button that the game reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    /// Run left.
    Left,
    /// Run right.
    Right,
    /// Up, in menus and the special stage.
    Up,
    /// Crouch or roll.
    Down,
    /// Jump, or choose.
    Jump,
    /// Pause, or choose.
    Start,
    /// Pause, or go on from a pause.
    Pause,
}

impl Button {
    /// Every button, with its name in a recording.
    pub const ALL: [(Self, &str); 7] = [
        (Self::Left, "left"),
        (Self::Right, "right"),
        (Self::Up, "up"),
        (Self::Down, "down"),
        (Self::Jump, "jump"),
        (Self::Start, "start"),
        (Self::Pause, "pause"),
    ];
}

/// The buttons that are held on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pad(u8);

impl Pad {
    /// Whether `button` is down.
    pub fn holds(self, button: Button) -> bool {
        self.0 & (1 << button as u8) != 0
    }

    /// -1, 0 or 1, from a pair of opposite buttons.
    pub fn axis(self, negative: Button, positive: Button) -> i8 {
        i8::from(self.holds(positive)) - i8::from(self.holds(negative))
    }

    /// The names of the buttons that are down.
    pub fn names(self) -> Vec<&'static str> {
        Button::ALL
            .into_iter()
            .filter(|(button, _)| self.holds(*button))
            .map(|(_, name)| name)
            .collect()
    }
}

impl FromIterator<Button> for Pad {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        Self(buttons.into_iter().fold(0, |bits, button| bits | 1 << button as u8))
    }
}
