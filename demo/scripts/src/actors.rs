//! The crowd of all that has a script. It starts those that come into play, stops those that are left
//! behind, and tells each by mail when it is struck. It also gives the jays their turns.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::DVec2;
use burr_data::frame::{Hero, Key, Sprite};
use burr_data::level::{Kind, Lair, Level, Thing};
use serde::{Deserialize, Serialize};

use crate::actor::{Actor, Seed, Sight};
use crate::enemies::actor;
use crate::jay::turns;
use crate::rings::scattered;

/// Actors whose home is further than this from every hero stop, and start afresh when one returns.
const FAR: f64 = 800.0;

/// The letter that an actor gets when a hero has hit it, or picked it up.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Struck;

/// What the actors show on one frame.
#[derive(Clone, Default)]
pub(crate) struct Acted {
    pub sprites: Vec<Sprite>,
    /// The level's things whose scripts have ended.
    pub ended: Vec<usize>,
}

/// The heroes, the things that are in play, the actors that were struck on the last frame, and the
/// lair if it holds rings in.
type Reading = (Vec<Hero>, BTreeSet<usize>, Vec<Id>, Option<Lair>);

/// The actors. Their clean-up is for the level's own sake, so it does not run when the whole level ends.
pub(crate) fn actors(level: Arc<Level>) -> impl SignalFn<In = Reading, Out = Acted> + Save {
    let shared = level.clone();
    let crowd = crowd(move |id, seed| actor(shared.clone(), id, seed)).with_mail::<Struck>();
    drive(crowd, move |crowd, tick, input: Reading| {
        let (heroes, in_play, struck, fence) = input;
        let running = homes(crowd.members());
        for (id, thing) in &running {
            if is_left_behind(&level.things[*thing], &heroes) {
                crowd.despawn(*id);
            }
        }
        for thing in &in_play - &running.into_values().collect() {
            if level.things[thing].kind.is_actor() {
                crowd.spawn(Seed::of_thing(&level, thing));
            }
        }
        for ring in heroes.iter().flat_map(scattered) {
            crowd.spawn(ring);
        }
        for id in struck {
            crowd.send(id, Struck);
        }

        let homes = homes(crowd.members());
        let mut acted = Acted::default();
        crowd.step_each(
            tick,
            |_, seed, mail| Sight {
                hero: nearest(&heroes, seed.at),
                struck: !mail.is_empty(),
                fence,
            },
            |id, status| match status {
                Running(actor) => acted.sprites.push(sprite(id, homes.get(&id).copied(), actor)),
                Done(()) => acted.ended.extend(homes.get(&id)),
            },
        );
        crowd.answer(turns(&acted.sprites));
        acted
    })
}

/// The level's thing that each member stands for, if it has one.
fn homes<'a>(members: impl Iterator<Item = (Id, &'a Seed)>) -> BTreeMap<Id, usize> {
    members.filter_map(|(id, seed)| Some((id, seed.thing?))).collect()
}

/// The rook never is, so that he keeps his wounds.
fn is_left_behind(thing: &Thing, heroes: &[Hero]) -> bool {
    !matches!(thing.kind, Kind::Rook(_))
        && heroes.iter().all(|hero| (hero.feet.x - thing.at.x).abs() > FAR)
}

/// The centre of the hero who is nearest to `point`.
fn nearest(heroes: &[Hero], point: DVec2) -> DVec2 {
    let centres = heroes.iter().map(|hero| hero.pose.body.centre());
    centres.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
}

fn sprite(id: Id, thing: Option<usize>, actor: Actor) -> Sprite {
    let Actor { kind, at, half, faces_left, active, health } = actor;
    Sprite { key: Key::Actor(id), thing, kind, at, half, faces_left, active, health }
}
