//! Shots and their bursts: a `Crowd` with one script for each member.

use animas::prelude::*;
use serde::{Deserialize, Serialize};

use crate::field::{Cell, Field, HEIGHT, Hit, Sprite};

/// The seed that a member of the crowd is built from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Shot {
    /// The cannon's, which flies up.
    Bolt(Cell),
    /// An alien's, which falls.
    Bomb(Cell),
    /// What either leaves where it strikes.
    Burst(Cell),
}

/// Finds what a shot may hit in a cell, besides a brick.
type Prey = fn(&Field, Cell) -> Option<Hit>;

/// Reads the field and the shots to launch. Outputs what to draw, and what was hit on this step.
pub fn shots()
-> impl SignalFn<In = Pair<Ref<Field>, Event<Batch<Shot>>>, Out = (Vec<Sprite>, Batch<Hit>)> + Save
{
    let sprites = crowd(|_, seed| shot(seed))
        .gather(Vec::new(), |mut sprites, _, sprite| {
            sprites.push(sprite);
            sprites
        })
        .edited(|crowd, launched: Batch<Shot>| {
            for seed in launched {
                crowd.spawn(seed);
            }
        });
    sprites.collecting::<Hit>()
}

#[script]
fn shot(seed: Shot) -> impl Task<In = Ref<Field>, Yield = Sprite, Result = ()> + Save {
    match seed {
        Shot::Bolt(from) => fly(from, -1, millis(50), '|', Field::alien_at).await,
        Shot::Bomb(from) => fly(from, 1, millis(150), '!', Field::cannon_at).await,
        Shot::Burst(at) => wait(millis(200)).showing((at, '*')).await,
    }
}

/// Moves `dy` rows each `pace`, until it leaves the field or strikes a brick or its `prey`.
#[script]
fn fly(
    mut at: Cell,
    dy: i32,
    pace: Time,
    look: char,
    prey: Prey,
) -> impl Task<In = Ref<Field>, Yield = Sprite, Result = ()> + Save {
    while (0..HEIGHT).contains(&at.y) {
        if let Err(hit) =
            abort_when(on_input(strike(at, prey)), wait(pace).showing((at, look))).await
        {
            emit(hit).await;
            spawn(Shot::Burst(at)).await;
            return;
        }
        at.y += dy;
    }
}

fn strike(at: Cell, prey: Prey) -> impl SignalFn<In = Ref<Field>, Out = Event<Hit>> + Save {
    input::<Ref<Field>>().map(move |field| field.brick_at(at).or(prey(field, at)).into())
}
