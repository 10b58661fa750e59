//! All behaviour. Actors yield a velocity; the quest yields a screen.

pub mod boss;
pub mod defence;
pub mod director;
pub mod guard;
pub mod quest;

use animas::prelude::*;
use bevy_math::Vec2;

use crate::model::*;
use crate::senses::*;
use crate::tuning::Tuning;

pub fn walk_to(
    goal: Vec2,
    speed: fn(&Tuning) -> f32,
) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    let steer = input::<Senses>().map(move |view| view.toward(goal, speed(view.tuning())));
    until(when(move |view: View, _| view.me.pos.distance(goal) < 0.2), steer).map_result(|_| ())
}

pub fn stand(seconds: f64) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    wait(secs(seconds)).showing(Vec2::ZERO)
}

pub fn stand_until(
    done: impl Data + Fn(View) -> bool,
) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    until(when(move |view: View, _| done(view)), constant(Vec2::ZERO)).map_result(|_| ())
}

pub fn find(
    vel: Vec2,
    look: impl Data + Fn(View) -> Option<Unit>,
) -> impl Task<In = Senses, Yield = Vec2, Result = Unit> + Save {
    until(on_input(input::<Senses>().map(move |view| Event::from(look(view)))), constant(vel))
}
