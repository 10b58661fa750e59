//! The special stage. There is no ground and no gravity: Burr drifts on the wind inside a ring,
//! gathering sparks among circling thorns before the time runs out.

use animas::prelude::*;
use animas::skippable;
use animas_platformer::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::contacts::Door;
use super::menu::press;
use super::{Award, Console, Scene, Screen, Sound, Trial, View};
use crate::pad::Button;
use crate::progress::Progress;

/// The radius of the special stage, in px.
pub const ARENA_RADIUS: f64 = 106.0;
const TIME_LIMIT: Time = secs(25.0);
const THORN_COST: Time = secs(2.0);

/// The special stage on one frame. Its middle is the origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arena {
    /// Which gem is at stake, from 0.
    pub gem: u8,
    /// Its kind.
    pub trial: Trial,
    /// The seconds until it begins, or 0.
    pub countdown: u8,
    /// The push of the wind, in px/s².
    pub wind: DVec2,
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

impl Arena {
    /// How it stands after `now`, with Burr in the middle and no time lost.
    fn new(gem: u8, trial: Trial, gathered: u32, now: Time) -> Self {
        let seconds = now.as_secs_f64();
        Self {
            gem,
            trial,
            countdown: 0,
            wind: trial.wind(seconds),
            burr: DVec2::ZERO,
            spark: trial.spark(gem, gathered, seconds),
            sparks_left: trial.sparks(gem).saturating_sub(gathered),
            thorns: trial.thorns(gem, seconds),
            time_left: TIME_LIMIT - now,
            is_stung: false,
        }
    }
}

/// The special stage behind `door`, in front of the level's `scene`.
pub(super) fn special_stage(
    door: Option<Door>,
    scene: Option<Scene>,
) -> impl Task<In = Console, Yield = View, Result = ()> + Save {
    // The player gets a look at the level before it goes on.
    let look = wait(secs(1.0)).showing(Screen::Play.over(scene.clone()));
    gem_hunt(door == Some(Door::Gateway))
        .fanout(constant(scene))
        .map(|(status, scene)| status.map_output(|arena| Screen::Special(arena).over(scene)))
        .and_then(move |()| look.clone())
}

#[script]
fn gem_hunt(varies: bool) -> impl Task<In = Console, Yield = Arena, Result = ()> + Save {
    let gem = input!().progress.gems;
    let trial = if varies { Trial::for_gem(gem) } else { Trial::Drift };
    if varies {
        // Jump skips the count, once there has been time to read.
        skippable(on_input(late_press()), countdown(gem, trial)).await;
    }
    let last = until(when(is_over), arena(gem, trial)).await;
    if last.sparks_left == 0 {
        let gems = gem + 1;
        emit(Award(Progress { gems, ..Progress::default() })).await;
        emit(Sound::Fanfare).await;
    } else {
        emit(Sound::Die).await;
    }
    wait(secs(2.0)).showing(last).await;
}

#[script]
fn countdown(gem: u8, trial: Trial) -> impl Task<In = Console, Yield = Arena, Result = ()> + Save {
    for countdown in [3, 2, 1] {
        emit(Sound::Blip).await;
        let start = Arena::new(gem, trial, 0, Time::ZERO);
        wait(secs(1.0)).showing(Arena { countdown, ..start }).await;
    }
}

#[signal]
fn late_press() -> impl SignalFn<In = Console, Out = Event> + Save {
    |console| press(Button::Jump).on(console).gate(time().on() >= secs(1.5))
}

fn is_over(_: Console, arena: Arena) -> bool {
    arena.sparks_left == 0 || arena.time_left == Time::ZERO
}

#[signal]
fn arena(gem: u8, trial: Trial) -> impl SignalFn<In = Console, Out = Arena> + Save {
    let (thrust, drag) = trial.thrust_and_drag();
    |Console { pad, .. }| {
        #[rec]
        let (burr, velocity) = accelerate(DVec2::ZERO, DVec2::ZERO).on(force);
        #[rec]
        let gathered = hold_delayed(0).on(catch.tag(gathered + 1));
        let arena = Arena::new(gem, trial, gathered, time().on());

        let catch = edge().on(burr.distance(arena.spark) < 17.0);
        let is_pricked = arena.thorns.iter().any(|thorn| burr.distance(*thorn) < 15.0);
        let sting = cooldown(secs(1.0)).on(Event::when(is_pricked));
        emit_each().on(catch.tag(Sound::Ring).or(sting.tag(Sound::Hurt)));
        let lost = accumulate_hold(Time::ZERO, |lost, ()| lost + THORN_COST).on(sting);

        let steer = dvec2(
            pad.axis(Button::Left, Button::Right).into(),
            pad.axis(Button::Up, Button::Down).into(),
        );
        let rim =
            -burr.normalize_or_zero() * (burr.length() - (ARENA_RADIUS - 14.0)).max(0.0) * 150.0;
        let braking = if rim == DVec2::ZERO { drag } else { 5.0 * drag };
        let force = steer.normalize_or_zero() * thrust + rim - velocity * braking + arena.wind;
        Arena {
            burr,
            time_left: (arena.time_left - lost).max(Time::ZERO),
            is_stung: grace(secs(0.5)).on(sting.is_fired()),
            ..arena
        }
    }
}
