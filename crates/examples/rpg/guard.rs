//! A guard: priorities, and an attack token that is given back however the attack ends.

use animas::prelude::*;
use animas::{priority, request};
use glam::Vec2;

use crate::moves::{Intent, Pose, Senses, View, chase, flee, reel, still, walk_to};
use crate::world::{Command, TakeToken};

/// A patch that leaves a saved guard nowhere to go on from restarts him, which does no harm.
#[script(restart)]
pub fn guard(route: Vec<Vec2>) -> impl Task<In = Senses, Yield = Intent, Result = Never> + Save {
    priority(|view: View| view.body().is_hit, reel(secs(0.5)))
        .or(|view| view.is_scared(), flee())
        .or(|view| view.sees_hero(), fight())
        .otherwise(patrol(route))
        .await
}

#[script]
fn patrol(route: Vec<Vec2>) -> impl Task<In = Senses, Yield = Intent, Result = Never> + Save {
    loop {
        for post in route.clone() {
            walk_to(post, Pose::Walk).await;
            wait(secs(0.5)).showing(still(Pose::Idle)).await;
        }
    }
}

#[script]
fn fight() -> impl Task<In = Senses, Yield = Intent, Result = ()> + Save {
    wait(secs(0.3)).showing(still(Pose::Notice)).await;
    loop {
        chase().await;
        if input!().sees_hero() {
            abort_when(when(|view: View, _| view.range() > 30.0), attack()).await;
            continue;
        }
        let last_seen = input!().world.hero;
        if abort_when(when(|view: View, _| view.sees_hero()), search(last_seen)).await.is_ok() {
            return;
        }
    }
}

#[script]
fn attack() -> impl Task<In = Senses, Yield = Intent, Result = ()> + Save {
    let me = input!().me;
    #[defer]
    emit(Command::ReturnToken(me));
    request(TakeToken).showing(still(Pose::Queue)).await;
    wait(secs(0.4)).showing(still(Pose::WindUp)).await;
    emit(Command::Wound).await;
    wait(secs(0.3)).showing(still(Pose::Recover)).await;
}

#[script]
fn search(place: Vec2) -> impl Task<In = Senses, Yield = Intent, Result = ()> + Save {
    timeout(secs(3.0), walk_to(place, Pose::Search)).await;
    wait(secs(1.0)).showing(still(Pose::Search)).await;
}
