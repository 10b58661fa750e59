//! One wave: wires the parts together, and feeds the hits back to them.

use animas::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cannon::{Pad, cannon};
use crate::field::{Field, Hit, SHIELD_ROW, Sprite};
use crate::formation::{ALIENS, bombing, formation};
use crate::shields::shields;
use crate::shots::{Shot, shots};

const POINTS: u32 = 10;

/// What the player carries from one wave to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub score: u32,
    pub lives: u32,
}

/// One instant of a wave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub field: Field,
    pub shots: Vec<Sprite>,
    pub tally: Tally,
}

impl Battle {
    pub fn is_lost(&self) -> bool {
        self.tally.lives == 0 || self.field.aliens.iter().any(|alien| alien.at.y >= SHIELD_ROW)
    }
}

/// Fights until one side has won, and ends with the last instant.
pub fn wave(
    number: u8,
    start: Tally,
) -> impl Task<In = Pad, Yield = Battle, Result = Battle> + Save {
    let decided = when(|_, battle: Battle| battle.field.aliens.is_empty() || battle.is_lost());
    until(decided, battle(number, start))
}

#[signal]
fn battle(number: u8, start: Tally) -> impl SignalFn<In = Pad, Out = Battle> + Save {
    |pad| {
        // Shots depend on their targets and targets on shots, so hits count one step late.
        #[rec]
        let hits = previous(Batch::new()).on(new_hits);

        let aliens = formation(number.into()).on(hits.clone());
        let bricks = shields().on(hits.clone());
        let (cannon, fired) = cannon().on(pad);
        let dropped = bombing(Rng::new(number.into())).on(&aliens);

        let wounded = Event::when(hits.contains(&Hit::Cannon));
        let lives = accumulate_hold(start.lives, |lives, ()| lives.saturating_sub(1)).on(wounded);
        let score = start.score + POINTS * (ALIENS - aliens.len()) as u32;

        let field = Field { aliens, bricks, cannon };
        let launched = Event::all_of([fired.tag(Shot::Bolt(cannon)), dropped.map(Shot::Bomb)]);
        let (shots, new_hits) = shots().on(&field, Fired(launched));
        Battle { field, shots, tally: Tally { score, lives } }
    }
}
