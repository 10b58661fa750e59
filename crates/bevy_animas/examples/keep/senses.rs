//! What a script sees: itself, its peers and the game's progress.

use animas::Input;
use bevy_animas::{Link, SpawnOrder};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use crate::model::{Body, Kind, Progress};
use crate::tuning::Tuning;

#[derive(SystemParam)]
pub struct Field<'w, 's> {
    tuning: Res<'w, Tuning>,
    progress: Res<'w, Progress>,
    units: Query<'w, 's, (Entity, &'static Kind, &'static Body, &'static SpawnOrder)>,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub me: Body,
    pub field: &'a Field<'a, 'a>,
}

pub struct Senses;

impl Input for Senses {
    type At<'a> = View<'a>;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Unit {
    pub link: Link,
    pub pos: Vec2,
}

impl<'a> View<'a> {
    pub fn tuning(self) -> &'a Tuning {
        &self.field.tuning
    }

    pub fn progress(self) -> &'a Progress {
        &self.field.progress
    }

    pub fn body(self, link: Link) -> Option<Body> {
        self.field.units.get(link.entity()).ok().map(|(_, _, body, _)| *body)
    }

    /// Of two that are as near, it is the elder: a query's order changes with a load.
    pub fn nearest(self, kinds: &[Kind], range: f32) -> Option<Unit> {
        let far = |body: &Body| body.pos.distance(self.me.pos);
        let units = self.field.units.iter();
        let near = units.filter(|(_, kind, body, _)| kinds.contains(kind) && far(body) <= range);
        let best = near.min_by(|a, b| far(a.2).total_cmp(&far(b.2)).then(a.3.cmp(b.3)));
        best.map(|(entity, _, body, _)| Unit { link: entity.into(), pos: body.pos })
    }

    pub fn hero(self) -> Option<Unit> {
        self.nearest(&[Kind::Hero], self.tuning().guard_sight)
    }

    pub fn toward(self, goal: Vec2, speed: f32) -> Vec2 {
        (goal - self.me.pos).normalize_or_zero() * speed
    }
}

/// The velocity at which a bolt from `from` meets `prey`.
pub fn lead(from: Vec2, prey: Body, speed: f32) -> Vec2 {
    let mut aim = prey.pos;
    for _ in 0..4 {
        aim = prey.pos + prey.vel * (aim.distance(from) / speed);
    }
    (aim - from).normalize_or(Vec2::X) * speed
}
