//! The campaigns, and their menus.

use serde::{Deserialize, Serialize};

/// A set of levels and menus. A recording holds only buttons, so its version says which it plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Campaign {
    /// That of version 1, and of a recording that names no version.
    #[default]
    First,
    /// That of version 2.
    Second,
    /// That of version 3, which `burr play` starts.
    Third,
}

impl Campaign {
    /// All of them, in order.
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Third];

    /// Its number, from 1, which is also the version of its recordings.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    /// The campaign whose number is written as `word`.
    pub fn numbered(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|campaign| campaign.number().to_string() == word)
    }

    /// The lines of the title's menu, when so many `levels` are open.
    pub fn title_menu(self, levels: usize) -> Vec<Item> {
        let rest: &[Item] = match self {
            Self::First => &[Item::Quit],
            _ => &[Item::Options, Item::Quit],
        };
        (0..levels).map(Item::Level).chain(rest.iter().copied()).collect()
    }

    /// The lines of the pause menu.
    pub fn pause_menu(self) -> Vec<Item> {
        match self {
            Self::First => vec![Item::Resume, Item::Restart, Item::Title],
            _ => vec![Item::Resume, Item::Restart, Item::Options, Item::Title, Item::Quit],
        }
    }
}

/// A line of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Item {
    /// Play from this level, counting from 0.
    Level(usize),
    /// Go on with the level.
    Resume,
    /// Start the level again.
    Restart,
    /// Show the options.
    Options,
    /// Go back to the title.
    Title,
    /// Leave the game.
    Quit,
}
