//! When the rook's hint shows.

use animas::prelude::*;
use animas_platformer::Mode;
use burr_data::frame::{Hero, Sprite};
use burr_data::level::Lair;

/// Reads the heroes and the rook, while he fights. Says whether this phase has ever hurt one of them.
pub(crate) fn hint(
    lair: Option<Lair>,
) -> impl SignalFn<In = (Vec<Hero>, Option<Sprite>), Out = bool> + Save {
    scan([false; 3], move |has_hurt, _, (heroes, rook): (Vec<Hero>, Option<Sprite>)| {
        let Some((lair, rook)) = lair.zip(rook) else { return false };
        let phase = lair.temper.phase(rook.health);
        has_hurt[phase] |= heroes.iter().any(|hero| hero.pose.mode == Mode::Hurt);
        has_hurt[phase]
    })
}
