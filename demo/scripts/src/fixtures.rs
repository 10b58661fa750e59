//! The things that need no script: rings, springs, flags, lifts and conkers.

use animas::Time;
use animas_platformer::{DVec2, Platform, dvec2};
use burr_data::frame::{Hero, Key, Sprite};
use burr_data::level::{Kind, Level};

use crate::streaming::InPlay;

/// The sprites of those that are in play, at the level's time `now`.
pub(crate) fn fixtures(
    level: &Level,
    in_play: &InPlay,
    heroes: &[Hero],
    now: Time,
    has_portals: bool,
) -> Vec<Sprite> {
    let sprite = |&index: &usize| {
        let thing = &level.things[index];
        let active = match thing.kind {
            kind if kind.is_actor() => return None,
            Kind::Portal | Kind::Gateway if !has_portals => return None,
            Kind::Goal => in_play.bosses_are_beaten,
            Kind::Checkpoint => heroes.iter().any(|hero| hero.checkpoint == thing.foot()),
            _ => false,
        };
        Some(Sprite {
            key: Key::Thing(index),
            thing: Some(index),
            kind: thing.kind,
            at: thing.place_at(now.as_secs_f64()),
            half: thing.half,
            faces_left: false,
            active,
            health: 0,
        })
    };
    in_play.things.iter().filter_map(sprite).collect()
}

/// The crumbling planks that still bear weight.
pub(crate) fn planks(sprites: &[Sprite]) -> Vec<Platform> {
    let solid = sprites.iter().filter(|sprite| sprite.kind == Kind::Crumble && sprite.active);
    // A little wider than it looks, so that a tremble opens no gap.
    solid.map(|plank| Platform::new(plank.top(), plank.half.x * 2.0 + 4.0, DVec2::ZERO)).collect()
}

/// The lifts near `point`, as they moved between two times.
pub(crate) fn platforms_near(
    level: &Level,
    point: DVec2,
    (before, now): (Time, Time),
) -> Vec<Platform> {
    let [before, now] = [before, now].map(Time::as_secs_f64);
    let lifts = level
        .things_near(point.x, 100.0)
        .map(|thing| &level.things[thing])
        .filter(|thing| matches!(thing.kind, Kind::Lift(..)));
    lifts
        .map(|lift| {
            Platform::new(
                lift.place_at(now) - dvec2(0.0, lift.half.y),
                lift.half.x * 2.0,
                lift.place_at(now) - lift.place_at(before),
            )
        })
        .collect()
}
