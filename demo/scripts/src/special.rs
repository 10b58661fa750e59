//! The special stage. There is no ground and no gravity: Burr drifts on the wind inside a ring,
//! gathering sparks among circling thorns before the time runs out.

use animas::prelude::*;
use animas::skippable;
use animas_platformer::{DVec2, dvec2};
use burr_data::arena::{ARENA_RADIUS, Arena, Trial};
use burr_data::frame::{Scene, Screen, Sound, View};
use burr_data::pad::Button;
use burr_data::progress::Progress;

use crate::console::{Award, Console};
use crate::contacts::Door;
use crate::menu::press;
use crate::trial::{spark, sparks, thorns, thrust_and_drag, trial_for, wind};

const TIME_LIMIT: Time = secs(25.0);
const THORN_COST: Time = secs(2.0);

/// The special stage behind `door`, in front of the level's `scene`.
pub(crate) fn special_stage(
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
pub(crate) fn gem_hunt(varies: bool) -> impl Task<In = Console, Yield = Arena, Result = ()> + Save {
    let gem = input!().progress.gems;
    let trial = if varies { trial_for(gem) } else { Trial::Drift };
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
        let start = arena_at(gem, trial, 0, Time::ZERO);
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
    let (thrust, drag) = thrust_and_drag(trial);
    |Console { pad, .. }| {
        #[rec]
        let (burr, velocity) = accelerate(DVec2::ZERO, DVec2::ZERO).on(force);
        #[rec]
        let gathered = hold_delayed(0).on(catch.tag(gathered + 1));
        let arena = arena_at(gem, trial, gathered, time().on());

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

/// How it stands after `now`, with Burr in the middle and no time lost.
fn arena_at(gem: u8, trial: Trial, gathered: u32, now: Time) -> Arena {
    let seconds = now.as_secs_f64();
    Arena {
        gem,
        trial,
        countdown: 0,
        wind: wind(trial, seconds),
        burr: DVec2::ZERO,
        spark: spark(trial, gem, gathered, seconds),
        sparks_left: sparks(trial, gem).saturating_sub(gathered),
        thorns: thorns(trial, gem, seconds),
        time_left: TIME_LIMIT - now,
        is_stung: false,
    }
}
