//! What a guard knows, and the moves that his scripts are made of.

use animas::prelude::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::world::{Body, World};

const SPEED: f32 = 60.0;
const SIGHT: f32 = 100.0;

/// A guard's input. It borrows the world afresh on each step.
pub struct Senses;

impl Input for Senses {
    type At<'a> = View<'a>;
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub world: &'a World,
    pub me: Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pose {
    Idle,
    Walk,
    Notice,
    Chase,
    Queue,
    WindUp,
    Recover,
    Search,
    Flee,
    Stunned,
}

/// A guard's output.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    pub pose: Pose,
    pub velocity: Vec2,
}

pub fn still(pose: Pose) -> Intent {
    Intent { pose, velocity: Vec2::ZERO }
}

impl View<'_> {
    pub fn body(self) -> Body {
        self.world.guards[&self.me]
    }

    /// How far away the hero is.
    pub fn range(self) -> f32 {
        self.body().place.distance(self.world.hero)
    }

    pub fn sees_hero(self) -> bool {
        self.range() < SIGHT
    }

    pub fn is_scared(self) -> bool {
        self.body().health <= 1 && self.sees_hero()
    }

    fn away_from_hero(self) -> Intent {
        self.toward(2.0 * self.body().place - self.world.hero, Pose::Flee)
    }

    fn toward(self, goal: Vec2, pose: Pose) -> Intent {
        Intent { pose, velocity: (goal - self.body().place).normalize_or_zero() * SPEED }
    }
}

/// A guard's task, which ends with `R`.
pub trait Duty<R = ()>: Task<In = Senses, Yield = Intent, Result = R> + Save {}

impl<R, T: Task<In = Senses, Yield = Intent, Result = R> + Save> Duty<R> for T {}

/// Does what `intend` says on each step, until `is_over`.
fn act(intend: impl Data + Fn(View) -> Intent, is_over: impl Data + Fn(View) -> bool) -> impl Duty {
    until(when(move |view, _| is_over(view)), input::<Senses>().map(intend)).map_result(|_| ())
}

pub fn walk_to(goal: Vec2, pose: Pose) -> impl Duty {
    act(move |view| view.toward(goal, pose), move |view| view.body().place.distance(goal) < 2.0)
}

/// Runs at the hero until he is in reach, or out of sight.
pub fn chase() -> impl Duty {
    act(
        |view| view.toward(view.world.hero, Pose::Chase),
        |view| view.range() < 20.0 || !view.sees_hero(),
    )
}

/// Runs until the hero is well out of sight, and catches his breath.
#[script]
pub fn flee() -> impl Task<In = Senses, Yield = Intent, Result = ()> + Save {
    act(|view| view.away_from_hero(), |view| view.range() > 1.5 * SIGHT).await;
    wait(secs(2.0)).showing(still(Pose::Idle)).await;
}

/// Reels until `time` has passed since the last hit.
#[script]
pub fn reel(time: Time) -> impl Task<In = Senses, Yield = Intent, Result = ()> + Save {
    until(on_input(not_hit_for(time)), constant(still(Pose::Stunned))).await;
}

fn not_hit_for(time: Time) -> impl SignalFn<In = Senses, Out = Event> + Save {
    input::<Senses>().map(|view| !view.body().is_hit).then(held_for(time)).then(edge())
}
