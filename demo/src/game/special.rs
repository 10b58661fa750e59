//! The special stage. There is no ground and no gravity: Burr drifts on the wind inside a ring,
//! gathering sparks among circling thorns before the time runs out.

use std::f64::consts::TAU;

use animas::prelude::*;
use animas_platformer::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::{Award, Console, Scene, Screen, Sound, View};
use crate::pad::Button;
use crate::progress::Progress;

/// The radius of the special stage, in px.
pub const ARENA_RADIUS: f64 = 106.0;
const THRUST: f64 = 420.0;
const DRAG: f64 = 1.3;
const TIME_LIMIT: Time = secs(25.0);
const THORN_COST: Time = secs(2.0);

/// The special stage on one frame. Its middle is the origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arena {
    /// Which gem is at stake, from 0.
    pub gem: u8,
    /// Where Burr is.
    pub burr: DVec2,
    /// Where the next spark is.
    pub spark: DVec2,
    /// How many sparks are still to be gathered.
    pub sparks_left: u32,
    /// Where the thorns are.
    pub thorns: Vec<DVec2>,
    /// The time left.
    pub time_left: Time,
    /// Whether a thorn has just struck.
    pub is_stung: bool,
}

#[script]
pub(super) fn special_stage(
    scene: Option<Scene>,
) -> impl Task<In = Console, Yield = View, Result = ()> + Save {
    let gem = input!().progress.gems;
    let last = until(when(is_over), arena(gem))
        .fanout(constant(scene.clone()))
        .map(|(status, scene)| status.map_output(|arena| Screen::Special(arena).over(scene)))
        .await;
    if last.sparks_left == 0 {
        emit(Award(Progress { gems: gem + 1, ..Progress::default() })).await;
    }
    emit(if last.sparks_left == 0 { Sound::Fanfare } else { Sound::Die }).await;
    wait(secs(2.0)).showing(Screen::Special(last).over(scene.clone())).await;
    // Burr may be in mid-air over a pit, so the player gets a look at the level before it goes on.
    wait(secs(1.0)).showing(Screen::Play.over(scene)).await;
}

fn is_over(_: Console, arena: Arena) -> bool {
    arena.sparks_left == 0 || arena.time_left == Time::ZERO
}

fn on_circle(turns: f64, radius: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(turns * TAU);
    dvec2(cos, sin) * radius
}

/// Each gem takes more sparks, among more thorns.
#[signal]
fn arena(gem: u8) -> impl SignalFn<In = Console, Out = Arena> + Save {
    |Console { pad, .. }| {
        #[rec]
        let (burr, velocity) = accelerate(DVec2::ZERO, DVec2::ZERO).on(force);
        #[rec]
        let gathered = hold_delayed(0).on(catch.tag(gathered + 1));
        let now = time().on();
        let thorn = |n: u8| {
            let (orbit, way) = if n.is_multiple_of(2) { (84.0, 0.11) } else { (46.0, -0.16) };
            on_circle(f64::from(n) * 0.31 + way * now.as_secs_f64(), orbit)
        };
        let thorns: Vec<DVec2> = (0..3 + gem / 2).map(thorn).collect();
        let spark = on_circle(
            f64::from(gathered) * 0.382 + f64::from(gem) * 0.2,
            Rng::new(gem.into()).stream(gathered.into()).between(55.0..90.0),
        );

        let catch = edge().on(burr.distance(spark) < 17.0);
        let sting = cooldown(secs(1.0))
            .on(Event::when(thorns.iter().any(|thorn| burr.distance(*thorn) < 15.0)));
        emit_each().on(catch.tag(Sound::Ring).or(sting.tag(Sound::Hurt)));
        let lost = accumulate_hold(Time::ZERO, |lost, ()| lost + THORN_COST).on(sting);

        let steer = dvec2(
            pad.axis(Button::Left, Button::Right).into(),
            pad.axis(Button::Up, Button::Down).into(),
        );
        let rim =
            -burr.normalize_or_zero() * (burr.length() - (ARENA_RADIUS - 14.0)).max(0.0) * 150.0;
        let force = steer.normalize_or_zero() * THRUST + rim
            - velocity * if rim == DVec2::ZERO { DRAG } else { 5.0 * DRAG };
        let sparks_left = (6 + u32::from(gem)).saturating_sub(gathered);
        let time_left = (TIME_LIMIT - now - lost).max(Time::ZERO);
        Arena {
            gem,
            burr,
            spark,
            sparks_left,
            thorns,
            time_left,
            is_stung: grace(secs(0.5)).on(sting.is_fired()),
        }
    }
}
