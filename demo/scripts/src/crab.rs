//! The crab, which chooses what to do with `priority`.
//!
//! A branch of a `priority` always starts afresh, so it cannot remember where the crab has got to.
//! So the crab is in two parts: a script that decides, and a body that moves as it is told.

use std::sync::Arc;

use animas::prelude::*;
use animas::priority;
use animas_platformer::{DVec2, dvec2};
use burr_data::frame::Sound;
use burr_data::level::Level;
use serde::{Deserialize, Serialize};

use crate::actor::{Actor, Sight};

/// How far it may stray from its place in the map, in px.
const RANGE: f64 = 80.0;

/// What the script tells the body.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Deed {
    /// Go across at this speed, in px/s.
    Scuttle(f64),
    /// Stand with both claws up, so that only a roll beats it.
    Guard,
}

/// Reads the way from the crab to Burr. A duty that is higher up cuts a lower one short.
#[script]
fn crab() -> impl Task<In = DVec2, Yield = Deed, Result = Never> + Save {
    priority(is_overhead, guard()).or(is_in_reach, lunge()).otherwise(stroll()).await
}

fn is_overhead(burr: DVec2) -> bool {
    burr.x.abs() < 170.0 && (-150.0..-24.0).contains(&burr.y)
}

fn is_in_reach(burr: DVec2) -> bool {
    burr.x.abs() < 170.0 && burr.y.abs() <= 24.0
}

#[script]
fn guard() -> impl Task<In = DVec2, Yield = Deed, Result = ()> + Save {
    wait(secs(0.6)).showing(Deed::Guard).await;
}

#[script]
fn lunge() -> impl Task<In = DVec2, Yield = Deed, Result = ()> + Save {
    let way = input!().x.signum();
    // It backs away first, as a warning.
    emit(Sound::Skid).await;
    wait(secs(0.5)).showing(Deed::Scuttle(way * -20.0)).await;
    wait(secs(0.5)).showing(Deed::Scuttle(way * 130.0)).await;
    wait(secs(0.9)).showing(Deed::Scuttle(0.0)).await;
}

#[script]
fn stroll() -> impl Task<In = DVec2, Yield = Deed, Result = Never> + Save {
    loop {
        wait(secs(1.2)).showing(Deed::Scuttle(-30.0)).await;
        wait(secs(1.2)).showing(Deed::Scuttle(30.0)).await;
    }
}

/// The whole crab: its script, and the body that obeys it.
#[signal]
pub(crate) fn scuttling(
    level: Arc<Level>,
    start: Actor,
) -> impl SignalFn<In = Sight, Out = Actor> + Save {
    let body = scan(start, move |me: &mut Actor, dt: Time, deed: Deed| {
        *me = obeying(&level, *me, deed, dt, start.at.x);
        *me
    });
    |sight| {
        #[rec]
        let before = previous(start).on(me);
        let deed = crab().on(sight.hero - before.at).output();
        let me = body.on(deed);
        me.facing(sight.hero.x)
    }
}

/// The crab after `dt` of a deed. It stops at a ledge, and does not stray far from `home`.
fn obeying(level: &Level, me: Actor, deed: Deed, dt: Time, home: f64) -> Actor {
    let Deed::Scuttle(speed) = deed else { return Actor { active: true, ..me } };
    let me = Actor { active: false, ..me };
    let ahead = |distance: f64| Actor { at: me.at + dvec2(distance, 0.0), ..me }.standing(level);
    let has_floor = ahead(speed.signum() * me.half.x).is_some();
    let moved = ahead(speed * dt.as_secs_f64());
    moved.filter(|moved| has_floor && (moved.at.x - home).abs() <= RANGE).unwrap_or(me)
}
