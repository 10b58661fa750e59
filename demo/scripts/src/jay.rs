//! Jays, which take turns to swoop through a `request`.
//!
//! No jay knows of another. Each asks for a turn, and the crowd that they are in decides whose it is.

use animas::prelude::*;
use animas::{Request, request};
use animas_platformer::DVec2;
use burr_data::frame::{Key, Sound, Sprite};
use burr_data::level::Kind;

use crate::actor::{Actor, Sight};

/// How far across a jay sees Burr from, and how far it swoops, in px.
const SIGHT: f64 = 280.0;
const SWOOP: f64 = 130.0;
/// Jays that are this near each other, in px, take turns.
const FLOCK: f64 = 400.0;

/// What a jay asks for. It gets no reply until the turn is its own.
#[derive(Clone)]
pub(crate) struct Turn;

impl Request for Turn {
    type Reply = ();
}

#[script]
pub(crate) fn jay(mut me: Actor) -> impl Task<In = Sight, Yield = Actor, Result = Never> + Save {
    let perch = me.at;
    loop {
        until(when(sees_burr), constant(me)).await;
        request(Turn).showing(me).await;

        // The turn is its own for as long as it is active.
        me.active = true;
        emit(Sound::Shot).await;
        let seen = input!().hero;
        me.facing(seen.x).rest(0.4).await;

        // It aims at where Burr will be, if he keeps going.
        let ahead = input!().hero + DVec2::X * (input!().hero.x - seen.x);
        let prey = perch + (ahead - perch).clamp_length_max(SWOOP);
        me = me.glide(prey, 0.55, Ease::SineInOut).await;
        me = me.glide(perch, 0.7, Ease::SineInOut).await;
        me.active = false;

        // A breather, in which the other gets its turn.
        me.rest(0.4).await;
    }
}

fn sees_burr(sight: Sight, me: Actor) -> bool {
    let gap = sight.hero - me.at;
    gap.x.abs() < SIGHT && (0.0..SWOOP + 40.0).contains(&gap.y)
}

/// Answers the jays on a frame that shows `sprites`: one gets a turn if none near it has one.
///
/// It keeps no token from frame to frame, so a jay that is beaten in mid-swoop has none to give back.
pub(crate) fn turns(sprites: &[Sprite]) -> impl FnMut(Id, Turn) -> Option<()> {
    let jays = Vec::from_iter(sprites.iter().filter(|sprite| sprite.kind == Kind::Jay));
    let mut busy = Vec::from_iter(jays.iter().filter(|jay| jay.active).map(|jay| jay.at));
    move |id, Turn| {
        let asker = jays.iter().find(|jay| jay.key == Key::Actor(id))?;
        if busy.iter().any(|other| other.distance(asker.at) < FLOCK) {
            return None;
        }
        busy.push(asker.at);
        Some(())
    }
}
