//! Where each kind of script gets its input, and puts its output.

use animas::{Done, Running, Save, Status, Task};
use bevy_animas::{Role, Script, Seed};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::TypePath;
use serde::{Deserialize, Serialize};

use crate::scripts::{Sight, break_in, guard};

/// In a game with graphics, this would be the `Transform`.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Place(pub Vec2);

#[derive(Component)]
pub struct Thief;

#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Guard {
    pub route: [Vec2; 2],
}

type ThiefPlace<'w, 's> = Single<'w, 's, &'static Place, (With<Thief>, Without<Script<Guard>>)>;

impl Role for Guard {
    type In = Sight;
    type Yield = Vec2;
    type Result = ();
    type Components = &'static mut Place;
    type Resources = ThiefPlace<'static, 'static>;

    fn read(place: &Mut<Place>, thief: &ThiefPlace) -> Sight {
        Sight { place: place.0, thief: thief.0 }
    }

    fn write(status: Status<Vec2, ()>, place: &mut Mut<Place>) {
        if let Running(to) = status {
            place.0 = to;
        }
    }
}

impl Seed for Guard {
    fn script(self) -> impl Task<In = Sight, Yield = Vec2, Result = ()> + Save {
        guard(self.route)
    }
}

#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Cutscene {
    pub vault: Vec2,
}

impl Role for Cutscene {
    type In = ();
    type Yield = Vec2;
    type Result = Vec2;
    type Components = &'static mut Place;
    type Resources = ();

    fn read(_: &Mut<Place>, (): &()) {}

    fn write((Running(to) | Done(to)): Status<Vec2, Vec2>, place: &mut Mut<Place>) {
        place.0 = to;
    }
}

impl Seed for Cutscene {
    fn script(self) -> impl Task<In = (), Yield = Vec2, Result = Vec2> + Save {
        break_in(self.vault)
    }
}
