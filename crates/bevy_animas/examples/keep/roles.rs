//! Where scripts get their input and put their output, and the seed of each.

use animas::{Rng, Save, Status, Task};
use bevy_animas::{Plays, Role};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::TypePath;
use serde::{Deserialize, Serialize};

use crate::model::{Body, Screen, Steer};
use crate::scripts::{boss, defence, director, guard, quest};
use crate::senses::{Field, Senses, View};

#[derive(TypePath)]
pub struct Mover;

impl Role for Mover {
    type In = Senses;
    type Yield = Vec2;
    type Result = ();
    type Components = (&'static Body, &'static mut Steer);
    type Resources = Field<'static, 'static>;

    fn read<'a>((me, _): &'a (&Body, Mut<Steer>), field: &'a Field) -> View<'a> {
        View { me: **me, field }
    }

    fn write(status: Status<Vec2, ()>, (_, steer): &mut (&Body, Mut<Steer>)) {
        steer.0 = status.running().unwrap_or_default();
    }
}

#[derive(TypePath)]
pub struct Narrator;

impl Role for Narrator {
    type In = Senses;
    type Yield = Screen;
    type Result = ();
    type Components = &'static mut Screen;
    type Resources = Field<'static, 'static>;

    fn read<'a>(_: &'a Mut<Screen>, field: &'a Field) -> View<'a> {
        View { me: Body::default(), field }
    }

    fn write(status: Status<Screen, ()>, screen: &mut Mut<Screen>) {
        **screen = status.running().unwrap_or_default();
    }
}

#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Creep {
    pub lane: usize,
}

impl Plays for Creep {
    type Role = Mover;

    fn script(self) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
        defence::creep(self.lane)
    }
}

#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Tower;

impl Plays for Tower {
    type Role = Mover;

    fn script(self) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
        defence::tower()
    }
}

#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Bolt {
    pub vel: Vec2,
}

impl Plays for Bolt {
    type Role = Mover;

    fn script(self) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
        defence::bolt(self.vel)
    }
}

#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Guard {
    pub route: Vec<Vec2>,
}

impl Plays for Guard {
    type Role = Mover;

    fn script(self) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
        guard::guard(self.route)
    }
}

#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Director {
    pub seed: u64,
}

impl Plays for Director {
    type Role = Mover;

    fn script(self) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
        director::director(Rng::new(self.seed))
    }
}

#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Boss;

impl Plays for Boss {
    type Role = Mover;

    fn script(self) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
        boss::boss()
    }
}

#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Quest;

impl Plays for Quest {
    type Role = Narrator;

    fn script(self) -> impl Task<In = Senses, Yield = Screen, Result = ()> + Save {
        quest::quest()
    }
}
