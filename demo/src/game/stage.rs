//! One level in play: the heroes and the world, each feeding the other, and the cameras.

use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::contacts::Touches;
use super::fixtures::platforms_near;
use super::hero::{HeroInput, hero};
use super::world::{World, world};
use super::{HALF_VIEW, Hero, Scene};
use crate::level::Level;
use crate::pad::Pad;

#[derive(Clone, Copy)]
pub(super) struct Players {
    pub pads: [Pad; 2],
    pub gems: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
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
pub(super) enum Outcome {
    Finished(Scene),
    OutOfLives(Scene),
}

/// A picture of a level, and beside it what the story must act on.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Shown<P> {
    pub picture: P,
    pub enters_portal: bool,
}

impl<P> Shown<P> {
    pub fn only(picture: P) -> Self {
        Self { picture, enters_portal: false }
    }

    pub fn map<Q>(self, redraw: impl FnOnce(P) -> Q) -> Shown<Q> {
        Shown { picture: redraw(self.picture), enters_portal: self.enters_portal }
    }
}

pub(super) fn stage(
    level: Arc<Level>,
    rules: Rules,
) -> impl Task<In = Players, Yield = Shown<Scene>, Result = Outcome> + Save {
    until(on_output(ends(rules)), scene(level, rules))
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
    let (world, start) = (world(level.clone(), rules.players == 1), level.start);
    |Players { pads, gems }| {
        #[rec]
        let last = previous(vec![(start, Touches::default()); rules.players]).on(latest);
        let now = time().on();
        let times = (previous(Time::ZERO).on(now), now);
        let input = |((near, touches), pad)| HeroInput {
            pad,
            touches,
            gems,
            platforms: platforms_near(&level, near, times),
        };
        let shown = heroes.on(last.into_iter().zip(pads).map(input).collect());
        let World { sprites, touches } = world.on(shown.clone(), now, gems);
        let latest: Vec<_> =
            shown.iter().map(|hero| hero.feet).zip(touches.iter().copied()).collect();
        let finished = shown.iter().any(|hero| hero.has_finished);
        let clock = track_and_hold(Time::ZERO).on((!finished).then_some(now));
        let scene = Scene {
            level: rules.number,
            clock,
            cameras: cameras.on(shown.clone()),
            heroes: shown,
            sprites,
            gems,
        };
        Shown { picture: scene, enters_portal: touches.iter().any(|touch| touch.portal) }
    }
}

/// Leads the hero by its speed, keeps to the level where it can, and never loses sight of it.
#[signal]
fn camera(level: Arc<Level>) -> impl SignalFn<In = Hero, Out = DVec2> + Save {
    let (start, (low, high)) = (level.start, level.bounds);
    |hero| {
        let centre = hero.pose.body.centre();
        let lead = smooth(0.0, millis(350)).on(if hero.is_dying() {
            0.0
        } else {
            (hero.velocity.x * 0.2).clamp(-80.0, 80.0)
        });
        // A jump leaves the ground in view for as long as it can, and a fall shows what is coming.
        let footing = track_and_hold(start.y).on(hero.pose.body.is_grounded().then_some(centre.y));
        let below = if centre.y >= footing { (hero.velocity.y * 0.2).max(0.0) } else { 0.0 };
        let target = footing.clamp(centre.y, centre.y + 72.0) + below;
        let height = smooth(start.y - 30.0, millis(110)).on(target - 16.0);
        let in_level = dvec2(centre.x + lead, height).max(low + HALF_VIEW).min(high - HALF_VIEW);
        // Only a fall into a pit may leave the view.
        let slack = HALF_VIEW - dvec2(20.0, 44.0);
        in_level
            .clamp(centre - slack, centre + slack)
            .min(dvec2(f64::MAX, in_level.y.max(high.y - HALF_VIEW.y)))
    }
}
