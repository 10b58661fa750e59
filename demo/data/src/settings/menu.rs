//! What the menu of options shows.

use super::{Action, Settings};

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
    /// The options as they now stand.
    pub settings: Settings,
    /// The sizes of window that it offers.
    pub window_sizes: &'static [(usize, usize)],
    /// The lit line.
    pub row: Row,
    /// For how many more seconds it waits for the lit action's new control.
    pub listening: Option<u8>,
    /// What the last press did, or why it could not.
    pub news: Option<String>,
}
