//! The playing field: where things are, and what a shot can hit. Plain data, with no time in it.

use serde::{Deserialize, Serialize};

pub const WIDTH: i32 = 25;
pub const HEIGHT: i32 = 12;
pub const SHIELD_ROW: i32 = HEIGHT - 3;
pub const CANNON_ROW: i32 = HEIGHT - 1;

/// A character's place on the screen, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

/// A character to draw, and where.
pub type Sprite = (Cell, char);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alien {
    /// Its place in the formation, which names it wherever it marches.
    pub slot: Cell,
    pub at: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brick {
    pub at: Cell,
    pub strength: u8,
}

/// What a shot struck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hit {
    Alien { slot: Cell },
    Brick { at: Cell },
    Cannon,
}

/// Everything that a shot can hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub aliens: Vec<Alien>,
    pub bricks: Vec<Brick>,
    pub cannon: Cell,
}

impl Field {
    pub fn alien_at(&self, at: Cell) -> Option<Hit> {
        let alien = self.aliens.iter().find(|alien| alien.at == at)?;
        Some(Hit::Alien { slot: alien.slot })
    }

    pub fn brick_at(&self, at: Cell) -> Option<Hit> {
        self.bricks.iter().any(|brick| brick.at == at).then_some(Hit::Brick { at })
    }

    pub fn cannon_at(&self, at: Cell) -> Option<Hit> {
        (self.cannon == at).then_some(Hit::Cannon)
    }
}
