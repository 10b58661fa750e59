//! Everything in a level but the heroes. Only what is near a hero runs, so a frame costs the same in
//! a level of any length.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;
use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::{DVec2, Platform, dvec2};

use super::actor::{Actor, Seed, Sight};
use super::contacts::Touches;
use super::enemies::actor;
use super::{Hero, Key, Sprite};
use crate::level::{Kind, Level, Thing};
use crate::progress::ALL_GEMS;

/// Things within this many px of a hero, across, are in play.
const NEAR: f64 = 420.0;
/// Actors whose home is further than this from every hero stop, and start afresh when one returns.
const FAR: f64 = 800.0;
const MOST_SPILLED: u32 = 32;

/// Reads `(heroes, level's clock, gems)`, and gives the sprites and what each hero touches.
#[derive(Clone, Save)]
struct World<C> {
    #[save(skip)]
    level: Arc<Level>,
    #[save(skip)]
    is_solo: bool,
    #[save(part)]
    actors: C,
    /// The things that have been picked up or destroyed.
    spent: BTreeSet<usize>,
    /// The actors that were hit or picked up on the last frame.
    struck: Vec<Id>,
}

pub(super) fn world(
    level: Arc<Level>,
    is_solo: bool,
) -> impl SignalFn<In = (Vec<Hero>, Time, u8), Out = (Vec<Sprite>, Vec<Touches>)> + Save {
    let shared = level.clone();
    let actors = crowd(move |id, seed| actor(shared.clone(), id, seed));
    World { level, is_solo, actors, spent: BTreeSet::new(), struck: Vec::new() }
}

impl<T, F> SignalFn for World<Crowd<Seed, T, F>>
where
    T: Task<In = Sight, Yield = Actor, Result = ()>,
    F: Data + Fn(Id, Seed) -> T,
{
    type In = (Vec<Hero>, Time, u8);
    type Out = (Vec<Sprite>, Vec<Touches>);

    fn step(&mut self, tick: Tick<'_>, (heroes, now, gems): Self::In) -> Self::Out {
        if self.is_solo && heroes[0].is_dying() {
            // The rings are back for the next life.
            self.spent.retain(|thing| {
                !matches!(self.level.things[*thing].kind, Kind::Ring | Kind::Boots)
                    || self.level.things[*thing].at.distance(heroes[0].feet) < 300.0
            });
        }
        let near: BTreeSet<usize> = heroes
            .iter()
            .flat_map(|hero| self.level.things_near(hero.feet.x, NEAR))
            .filter(|thing| !self.spent.contains(thing))
            .collect();
        self.cast(&heroes, &near);
        let mut sprites = self.scenery(&heroes, &near, now, gems);
        self.act(tick, &heroes, &mut sprites);
        let touches = heroes.iter().map(|hero| self.touch(tick, hero, &sprites)).collect();
        (sprites, touches)
    }
}

impl<T: Task<In = Sight, Yield = Actor, Result = ()>, F: Fn(Id, Seed) -> T>
    World<Crowd<Seed, T, F>>
{
    /// Starts the actors that have come near and the rings that are spilled, and stops those far away.
    fn cast(&mut self, heroes: &[Hero], near: &BTreeSet<usize>) {
        let cast: Vec<(Id, usize)> =
            self.actors.members().filter_map(|(id, seed)| Some((id, seed.thing?))).collect();
        for (id, thing) in &cast {
            if heroes.iter().all(|hero| (hero.feet.x - self.level.things[*thing].at.x).abs() > FAR)
            {
                self.actors.despawn(*id);
            }
        }
        for &thing in near.iter().filter(|thing| cast.iter().all(|(_, running)| running != *thing))
        {
            let Thing { kind, at, half } = self.level.things[thing];
            if kind.is_actor() {
                self.actors.spawn(Seed {
                    kind,
                    at,
                    half,
                    velocity: DVec2::ZERO,
                    thing: Some(thing),
                });
            }
        }
        for (hero, ring) in heroes
            .iter()
            .flat_map(|hero| (0..hero.spilled.min(MOST_SPILLED)).map(move |ring| (hero, ring)))
        {
            // Two fans, in left and right pairs from just off straight up.
            let (across, up) = libm::sincos((f64::from(ring % 16 / 2) + 0.5) * TAU / 16.0);
            let velocity = dvec2(if ring % 2 == 0 { -across } else { across }, -up)
                * if ring < 16 { 240.0 } else { 120.0 };
            self.actors.spawn(Seed::loose(Kind::Ring, hero.pose.body.centre(), velocity));
        }
    }

    /// The things that need no script.
    fn scenery(&self, heroes: &[Hero], near: &BTreeSet<usize>, now: Time, gems: u8) -> Vec<Sprite> {
        let sprite = |&index: &usize| {
            let thing = &self.level.things[index];
            let mut sprite = Sprite {
                key: Key::Thing(index),
                thing: Some(index),
                kind: thing.kind,
                at: place_at(thing, now),
                half: thing.half,
                faces_left: false,
                active: false,
                health: 0,
            };
            sprite.active = match thing.kind {
                Kind::Portal if !self.is_solo || gems == ALL_GEMS => return None,
                Kind::Goal => self.level.bosses.iter().all(|boss| self.spent.contains(boss)),
                Kind::Checkpoint => heroes.iter().any(|hero| hero.checkpoint == sprite.foot()),
                _ => false,
            };
            (!thing.kind.is_actor()).then_some(sprite)
        };
        near.iter().filter_map(sprite).collect()
    }

    /// Steps the actors, and adds their sprites.
    fn act(&mut self, tick: Tick<'_>, heroes: &[Hero], sprites: &mut Vec<Sprite>) {
        let struck = std::mem::take(&mut self.struck);
        let homes: BTreeMap<Id, usize> =
            self.actors.members().filter_map(|(id, seed)| Some((id, seed.thing?))).collect();
        let sight = |id: Id, seed: &Seed, _: &_| {
            let nearest = heroes
                .iter()
                .map(|hero| hero.pose.body.centre())
                .min_by(|a, b| a.distance(seed.at).total_cmp(&b.distance(seed.at)));
            Sight { hero: nearest.unwrap_or(seed.at), struck: struck.contains(&id) }
        };
        let mut ended = Vec::new();
        self.actors.step_each(tick, sight, |id, status| match status {
            Running(Actor { kind, at, half, faces_left, active, health }) => {
                sprites.push(Sprite {
                    key: Key::Actor(id),
                    thing: homes.get(&id).copied(),
                    kind,
                    at,
                    half,
                    faces_left,
                    active,
                    health,
                });
            }
            Done(()) => ended.push(id),
        });
        self.spent.extend(ended.iter().filter_map(|id| homes.get(id)));
    }

    fn touch(&mut self, tick: Tick<'_>, hero: &Hero, sprites: &[Sprite]) -> Touches {
        let mut touches = Touches::default();
        for sprite in sprites {
            let Some(effect) = touches.add(hero, sprite) else { continue };
            tick.emit(effect.sound);
            match sprite.key {
                Key::Thing(thing) if effect.is_spent => _ = self.spent.insert(thing),
                Key::Actor(id) if effect.is_spent => self.struck.push(id),
                _ => {}
            }
        }
        touches
    }
}

/// Where a thing is. A lift swings between its two ends by the level's clock, seen or not.
fn place_at(thing: &Thing, now: Time) -> DVec2 {
    let Kind::Lift(travel, period) = thing.kind else { return thing.at };
    thing.at + travel * (1.0 - libm::cos(TAU * now.as_secs_f64() / period)) / 2.0
}

/// The lifts near `point`, as they moved between two times.
pub(super) fn platforms_near(
    level: &Level,
    point: DVec2,
    (before, now): (Time, Time),
) -> Vec<Platform> {
    let lifts = level
        .things_near(point.x, 100.0)
        .map(|thing| &level.things[thing])
        .filter(|thing| matches!(thing.kind, Kind::Lift(..)));
    lifts
        .map(|lift| {
            Platform::new(
                place_at(lift, now) - dvec2(0.0, lift.half.y),
                lift.half.x * 2.0,
                place_at(lift, now) - place_at(lift, before),
            )
        })
        .collect()
}
