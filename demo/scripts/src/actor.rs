//! What every actor reads and shows, and the moves that their scripts share.

use animas::prelude::*;
use animas_platformer::{DVec2, dvec2};
use burr_data::frame::Sound;
use burr_data::level::{Kind, Lair, Level, Thing};
use serde::{Deserialize, Serialize};

/// What an actor is built from.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Seed {
    pub kind: Kind,
    pub at: DVec2,
    pub half: DVec2,
    pub velocity: DVec2,
    /// The level's thing that it stands for, if any.
    pub thing: Option<usize>,
}

impl Seed {
    pub fn of_thing(level: &Level, thing: usize) -> Self {
        let Thing { kind, at, half, .. } = level.things[thing];
        Self { kind, at, half, velocity: DVec2::ZERO, thing: Some(thing) }
    }

    pub fn loose(kind: Kind, at: DVec2, velocity: DVec2) -> Self {
        Self { kind, at, half: kind.half_size(), velocity, thing: None }
    }

    /// How its actor begins.
    pub fn actor(self) -> Actor {
        let Self { kind, at, half, .. } = self;
        Actor { kind, at, half, faces_left: true, active: false, health: 0 }
    }
}

/// What an actor reads.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    /// The centre of the nearest hero.
    pub hero: DVec2,
    /// Whether a hero hit it, picked it up or stood on it on the last frame.
    pub struck: bool,
    /// The lair, while its shut gates hold loose rings in.
    pub fence: Option<Lair>,
}

/// What an actor shows.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Actor {
    pub kind: Kind,
    pub at: DVec2,
    pub half: DVec2,
    pub faces_left: bool,
    pub active: bool,
    pub health: u8,
}

impl Actor {
    pub fn facing(self, x: f64) -> Self {
        Self { faces_left: x < self.at.x, ..self }
    }

    /// Moves to `to`, facing that way, and ends as it is there.
    pub fn glide(
        self,
        to: DVec2,
        seconds: f64,
        ease: Ease,
    ) -> impl Task<In = Sight, Yield = Self, Result = Self> + Save {
        let place = move |at| Self { at, ..self.facing(to.x) };
        tween(self.at, to, secs(seconds), ease).map_output(place).map_result(place)
    }

    pub fn rest(self, seconds: f64) -> impl Task<In = Sight, Yield = Self, Result = ()> + Save {
        wait(secs(seconds)).showing(self)
    }

    /// Fires a shot at `target`.
    pub fn shoot(
        self,
        target: DVec2,
        speed: f64,
    ) -> impl Task<In = Sight, Yield = Self, Result = ()> + Save {
        let shot =
            Seed::loose(Kind::Shot, self.at, (target - self.at).normalize_or(DVec2::Y) * speed);
        emit(Sound::Shot).and_then(move |()| spawn(shot))
    }

    /// A square at its foot.
    pub fn shrunk(self) -> Self {
        let half = DVec2::splat(self.half.min_element());
        Self { at: self.at + dvec2(0.0, self.half.y - half.y), half, ..self }
    }

    /// Set down on the floor, if there is one within a few pixels.
    pub fn standing(self, level: &Level) -> Option<Self> {
        let floor = level.terrain.floor_below(self.at, self.half.y * 3.0)?;
        Some(Self { at: dvec2(self.at.x, floor - self.half.y), ..self })
    }
}

pub(crate) fn is_struck(sight: Sight, _: Actor) -> bool {
    sight.struck
}

/// Keeps up `conduct` until Burr lands a hit, and ends with the actor as it was then.
pub(crate) fn until_hit(
    conduct: impl Task<In = Sight, Yield = Actor, Result = Never> + Save,
) -> impl Task<In = Sight, Yield = Actor, Result = Actor> + Save {
    abort_when(when(is_struck), conduct).map_result(|Err(hit)| hit)
}
