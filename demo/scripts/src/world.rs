//! Everything in a level but the heroes: what is in play, what it does, and what the heroes touch.

use std::sync::Arc;

use animas::prelude::*;
use burr_data::frame::{Hero, Sprite};
use burr_data::level::{Kind, Lair, Level};
use burr_data::progress::ALL_GEMS;

use crate::actors::actors;
use crate::contacts::{Touches, contacts};
use crate::fixtures::fixtures;
use crate::rook::Gates;
use crate::streaming::streaming;

/// The world on one frame.
#[derive(Clone)]
pub(crate) struct World {
    pub sprites: Vec<Sprite>,
    /// What each hero touches.
    pub touches: Vec<Touches>,
    /// Whether the lair's gates are shut.
    pub is_shut: bool,
}

/// Reads `(heroes, level's clock, gems, the lair if it holds rings in)`.
/// What a hero touches feels it on the next frame.
#[signal]
pub(crate) fn world(
    level: Arc<Level>,
    is_solo: bool,
) -> impl SignalFn<In = (Vec<Hero>, Time, u8, Option<Lair>), Out = World> + Save {
    let streaming = streaming(level.clone(), is_solo);
    let actors = actors(level.clone()).boxed_saveable("actors").collecting::<Gates>();
    |(heroes, now, gems, fence)| {
        #[rec]
        let spent = previous(Vec::new()).on([acted.ended, met.taken].concat());
        #[rec]
        let struck = previous(Vec::new()).on(met.struck);

        let in_play = streaming.on(heroes.clone(), spent);
        let fixtures = fixtures(&level, &in_play, &heroes, now, is_solo && gems < ALL_GEMS);
        let (acted, gates) = actors.on(heroes.clone(), in_play.things, struck, fence);
        let sprites = without_late_acorns([fixtures, acted.sprites].concat());
        let met = contacts(&heroes, &sprites);
        replicated(emit_each()).on(Vec::from_iter(met.sounds.iter().copied().map(Fired)));
        let is_shut = track_and_hold(false).on(gates.last().map(|order| *order == Gates::Shut));
        World { sprites, touches: met.touches, is_shut }
    }
}

/// Those that are still falling when the fight is won must not spoil it.
fn without_late_acorns(mut sprites: Vec<Sprite>) -> Vec<Sprite> {
    let is_on = sprites.iter().any(|sprite| sprite.kind.is_boss() && sprite.health > 0);
    sprites.retain(|sprite| is_on || sprite.kind != Kind::Acorn);
    sprites
}
