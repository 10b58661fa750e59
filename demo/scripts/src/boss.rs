//! The boss: an old crow who would like to eat a seed.

use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::{DVec2, dvec2};
use burr_data::frame::Sound;
use burr_data::level::{Kind, Level};

use crate::actor::{Actor, Seed, Sight, until_hit};

const HEALTH: u8 = 6;
/// How far from its perch it ranges.
const REACH: f64 = 130.0;

/// Fights until its last hit, changing its pattern half-way, and ends where it fell.
#[script]
pub(crate) fn boss(
    level: Arc<Level>,
    mut me: Actor,
    mut rng: Rng,
) -> impl Task<In = Sight, Yield = Actor, Result = Actor> + Save {
    let perch = me.at;
    let floor = level.terrain.floor_below(perch, 400.0).unwrap_or(perch.y + 110.0) - me.half.y;
    me.health = HEALTH;
    me.active = true;
    loop {
        let hit = if me.health > HEALTH / 2 {
            until_hit(bombing(me, perch, floor)).await
        } else {
            until_hit(diving(me, perch, floor)).await
        };
        me = Actor { health: hit.health - 1, active: false, ..hit };
        if me.health == 0 {
            break;
        }
        let away = if rng.chance(0.5) { -REACH } else { REACH };
        me =
            Actor { active: true, ..me.glide(perch + dvec2(away, 0.0), 1.1, Ease::CubicOut).await };
    }
    for _ in 0..10 {
        let at = me.at + dvec2(rng.between(-24.0..24.0), rng.between(-20.0..20.0));
        spawn(Seed::loose(Kind::Puff, at, DVec2::ZERO)).await;
        emit(Sound::Pop).await;
        me.rest(0.13).await;
    }
    me
}

/// Crosses overhead dropping stones, and then skims the ground on the way back.
#[script]
fn bombing(
    mut me: Actor,
    perch: DVec2,
    floor: f64,
) -> impl Task<In = Sight, Yield = Actor, Result = Never> + Save {
    loop {
        let way = if me.at.x < perch.x { 1.0 } else { -1.0 };
        for stop in [-0.5, 0.0, 0.5, 1.0] {
            me = me.glide(perch + dvec2(way * stop * REACH, 0.0), 0.6, Ease::SineInOut).await;
            me.shoot(me.at + DVec2::Y, 140.0).await;
        }
        me = me.glide(dvec2(me.at.x, floor - 10.0), 0.7, Ease::QuadOut).await;
        me = me.glide(dvec2(perch.x - way * REACH, floor - 10.0), 1.8, Ease::SineInOut).await;
    }
}

/// Hangs over the hero, slams down, and throws a fan of stones from where it lands.
#[script]
fn diving(
    mut me: Actor,
    perch: DVec2,
    floor: f64,
) -> impl Task<In = Sight, Yield = Actor, Result = Never> + Save {
    loop {
        let over = input!().hero.x.clamp(perch.x - REACH, perch.x + REACH);
        me = me.glide(dvec2(over, perch.y - 12.0), 0.8, Ease::CubicOut).await;
        me.rest(0.35).await;
        me = me.glide(dvec2(over, floor), 0.35, Ease::QuadIn).await;
        emit(Sound::Thud).await;
        for across in [-2.0, -0.6, 0.6, 2.0] {
            me.shoot(me.at + dvec2(across, -1.0), 120.0).await;
        }
        me.rest(0.9).await;
    }
}
