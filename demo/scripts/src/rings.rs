//! The rings that Burr holds, and how a hit scatters them.

use std::f64::consts::TAU;

use animas::prelude::*;
use animas_platformer::dvec2;
use burr_data::frame::{Hero, Sound};
use burr_data::level::Kind;

use crate::actor::Seed;

const MOST_SCATTERED: u32 = 32;

/// What changes the rings on one frame.
#[derive(Clone, Copy)]
pub(crate) struct RingInput {
    pub picked_up: u32,
    /// Whether being Super costs one.
    pub drains: bool,
    pub hit: Event,
}

#[derive(Clone, Copy)]
pub(crate) struct Rings {
    pub held: u32,
    /// How many a hit knocks out on this frame.
    pub spilled: u32,
    /// Whether a hit finds none to take.
    pub is_fatal: bool,
}

#[signal]
pub(crate) fn rings() -> impl SignalFn<In = RingInput, Out = Rings> + Save {
    |RingInput { picked_up, drains, hit }| {
        #[rec]
        let before = previous(0_u32).on(held);
        let held = hit.map_or((before + picked_up).saturating_sub(drains.into()), |()| 0);
        let spilled = hit.map_or(0, |()| before);
        emit_each().on(Event::when(spilled > 0).tag(Sound::Hurt));
        Rings { held, spilled, is_fatal: hit.is_fired() && before == 0 }
    }
}

/// The rings that fly from `hero` on this frame: two fans, in left and right pairs from just off
/// straight up.
pub(crate) fn scattered(hero: &Hero) -> impl Iterator<Item = Seed> {
    (0..hero.spilled.min(MOST_SCATTERED)).map(|ring| {
        let (across, up) = libm::sincos((f64::from(ring % 16 / 2) + 0.5) * TAU / 16.0);
        let way = dvec2(if ring % 2 == 0 { -across } else { across }, -up);
        let speed = if ring < 16 { 240.0 } else { 120.0 };
        Seed::loose(Kind::Ring, hero.pose.body.centre(), way * speed)
    })
}
