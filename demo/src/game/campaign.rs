//! The two campaigns, and all that differs between them.

use serde::{Deserialize, Serialize};

use super::Item;
use crate::level::Levels;

/// A set of levels and menus. A recording holds only buttons, so its version says which it plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Campaign {
    /// That of version 1, and of a recording that names no version.
    #[default]
    First,
    /// That of version 2, which `burr play` starts.
    Second,
}

impl Campaign {
    /// Both, in order.
    pub const ALL: [Self; 2] = [Self::First, Self::Second];

    /// Its number, from 1.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    /// The campaign whose number is written as `word`.
    pub fn numbered(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|campaign| campaign.number().to_string() == word)
    }

    /// Its levels.
    pub fn levels(self) -> Levels {
        match self {
            Self::First => Levels::built_in(),
            Self::Second => Levels::second_campaign(),
        }
    }

    /// The lines of the title's menu, when so many `levels` are open.
    pub fn title_menu(self, levels: usize) -> Vec<Item> {
        let rest: &[Item] = match self {
            Self::First => &[Item::Quit],
            Self::Second => &[Item::Options, Item::Quit],
        };
        (0..levels).map(Item::Level).chain(rest.iter().copied()).collect()
    }

    /// The lines of the pause menu.
    pub fn pause_menu(self) -> Vec<Item> {
        match self {
            Self::First => vec![Item::Resume, Item::Restart, Item::Title],
            Self::Second => {
                vec![Item::Resume, Item::Restart, Item::Options, Item::Title, Item::Quit]
            }
        }
    }
}
