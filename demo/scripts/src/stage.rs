//! One level in play: the heroes and the world, each feeding the other, and the cameras.

use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::DVec2;
use burr_data::frame::Scene;
use burr_data::level::{Kind, Level};
use burr_data::pad::Pad;
use serde::{Deserialize, Serialize};

use crate::camera::camera;
use crate::contacts::{Door, Touches};
use crate::fixtures::{planks, platforms_near};
use crate::hero::{HeroInput, hero};
use crate::hint::hint;
use crate::world::{World, world};

#[derive(Clone, Copy)]
pub(crate) struct Players {
    pub pads: [Pad; 2],
    pub gems: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub number: usize,
    /// `None` for as many as it takes.
    pub lives: Option<u8>,
    pub players: usize,
}

impl Rules {
    pub fn solo(number: usize, lives: u8) -> Self {
        Self { number, lives: Some(lives), players: 1 }
    }
}

/// How a level ends, with its last scene. The clock in that stands at the finishing time.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Outcome {
    Finished(Scene),
    OutOfLives(Scene),
}

/// A picture of a level, and beside it what the story must act on.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Shown<P> {
    pub picture: P,
    pub enters: Option<Door>,
}

impl<P> Shown<P> {
    pub fn only(picture: P) -> Self {
        Self { picture, enters: None }
    }

    pub fn map<Q>(self, redraw: impl FnOnce(P) -> Q) -> Shown<Q> {
        Shown { picture: redraw(self.picture), enters: self.enters }
    }
}

pub(crate) fn stage(
    level: Arc<Level>,
    rules: Rules,
) -> SaveBoxed<Players, Status<Shown<Scene>, Outcome>> {
    until(on_output(ends(rules)), scene(level, rules)).boxed_saveable("stage")
}

/// A lone player has a moment to celebrate, and a race ends at the line.
#[signal]
fn ends(rules: Rules) -> impl SignalFn<In = Shown<Scene>, Out = Event<Outcome>> + Save {
    |Shown { picture: scene, .. }| {
        let finished = scene.heroes.iter().any(|hero| hero.has_finished);
        if held_for(if rules.players == 1 { secs(1.5) } else { Time::ZERO }).on(finished) {
            Fired(Outcome::Finished(scene))
        } else {
            Event::when(scene.heroes[0].lives == 0).tag(Outcome::OutOfLives(scene))
        }
    }
}

#[signal]
fn scene(
    level: Arc<Level>,
    rules: Rules,
) -> impl SignalFn<In = Players, Out = Shown<Scene>> + Save {
    let heroes = zipped(vec![hero(level.clone(), rules.lives).map(Status::output); rules.players]);
    let cameras = zipped(vec![camera(level.clone()); rules.players]);
    let world = world(level.clone(), rules.players == 1);
    let hint = hint(level.lair);
    let start = level.start;
    |Players { pads, gems }| {
        #[rec]
        let last = previous(vec![(start, Touches::default()); rules.players]).on(latest);
        #[rec]
        let (last_planks, was_shut) = previous((Vec::new(), false)).on(planks, is_shut);
        let now = time().on();
        let times = (previous(Time::ZERO).on(now), now);
        let input = |((near, touches), pad)| HeroInput {
            pad,
            touches,
            gems,
            platforms: [&platforms_near(&level, near, times)[..], &last_planks].concat(),
            is_shut_in: was_shut && level.lair.is_some_and(|lair| lair.holds(near - DVec2::Y, 0.0)),
        };
        let shown = heroes.on(last.into_iter().zip(pads).map(input).collect());
        let fence = level.lair.filter(|lair| was_shut && lair.temper.holds_rings);
        let World { sprites, touches, is_shut } = world.on(shown.clone(), now, gems, fence);
        let planks = planks(&sprites);
        let gates_shut = sliding().on(is_shut);
        let rook = sprites.iter().find(|sprite| is_shut && matches!(sprite.kind, Kind::Rook(_)));
        let shows_hint = hint.on(shown.clone(), rook.copied());
        let latest: Vec<_> =
            shown.iter().map(|hero| hero.feet).zip(touches.iter().copied()).collect();
        let finished = shown.iter().any(|hero| hero.has_finished);
        let clock = track_and_hold(Time::ZERO).on((!finished).then_some(now));
        let scene = Scene {
            level: rules.number,
            clock,
            cameras: cameras.on(shown.iter().map(|hero| (*hero, gates_shut)).collect()),
            camera: level.camera,
            gates_shut,
            shows_hint,
            heroes: shown,
            sprites,
            gems,
        };
        Shown { picture: scene, enters: touches.iter().find_map(|touch| touch.door) }
    }
}

/// Goes to 1 while its input is true and to 0 otherwise, easing in and out.
fn sliding() -> impl SignalFn<In = bool, Out = f64> + Save {
    lift(|is_on: bool| if is_on { 1.6 } else { -1.6 }).then(scan(
        0.0,
        |share: &mut f64, dt, rate: f64| {
            *share = (*share + rate * dt.as_secs_f64()).clamp(0.0, 1.0);
            *share * *share * (3.0 - 2.0 * *share)
        },
    ))
}
