//! Which of a level's things are in play. Only what is near a hero is, so a frame costs the same in a
//! level of any length.

use std::collections::BTreeSet;
use std::sync::Arc;

use animas::prelude::*;
use burr_data::frame::Hero;
use burr_data::level::{Kind, Level};

/// Things within this many px of a hero, across, are in play.
const NEAR: f64 = 420.0;
/// Rings that were picked up further than this from a death are back for the next life.
const RESTOCKED_BEYOND: f64 = 300.0;

/// What is in play on one frame.
#[derive(Clone)]
pub(crate) struct InPlay {
    /// By their place among the level's things.
    pub things: BTreeSet<usize>,
    pub bosses_are_beaten: bool,
}

/// Reads the heroes, and the things that were picked up or destroyed on the last frame.
pub(crate) fn streaming(
    level: Arc<Level>,
    is_solo: bool,
) -> impl SignalFn<In = (Vec<Hero>, Vec<usize>), Out = InPlay> + Save {
    scan(BTreeSet::new(), move |spent, _, (heroes, newly_spent): (Vec<Hero>, Vec<usize>)| {
        spent.extend(newly_spent);
        if is_solo && heroes[0].is_dying() {
            spent.retain(|thing| !is_restocked(&level, *thing, &heroes[0]));
        }
        let near = heroes.iter().flat_map(|hero| level.things_near(hero.feet.x, NEAR));
        InPlay {
            things: near.filter(|thing| !spent.contains(thing)).collect(),
            bosses_are_beaten: level.bosses.iter().all(|boss| spent.contains(boss)),
        }
    })
}

fn is_restocked(level: &Level, thing: usize, fallen: &Hero) -> bool {
    let thing = &level.things[thing];
    matches!(thing.kind, Kind::Ring | Kind::Boots)
        && thing.at.distance(fallen.feet) >= RESTOCKED_BEYOND
}
