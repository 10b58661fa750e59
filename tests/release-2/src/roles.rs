//! The wiring of scripts to Bevy.

use std::collections::BTreeMap;

use animas::{Rng, Save, Status, Task};
use bevy_animas::{Role, Seed};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_reflect::TypePath;
use serde::{Deserialize, Serialize};

use crate::model::*;
use crate::scripts::*;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Body {
    pub pos: Vec2,
    pub vel: Vec2,
    pub hp: i32,
}

/// What a script wants. It cannot write `Body`, or it could not see the others of its role.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Steer(pub Vec2);

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inbox(pub Vec<Notice>);

#[derive(Resource, Default)]
pub struct Index(pub BTreeMap<Uid, Entity>);

type Parts = (&'static Uid, &'static Kind, &'static Body);

fn unit((&uid, &kind, body): (&Uid, &Kind, &Body)) -> Unit {
    Unit { uid, kind, pos: body.pos, vel: body.vel, hp: body.hp }
}

#[derive(SystemParam)]
pub struct Queries<'w, 's> {
    tuning: Res<'w, Tuning>,
    state: Res<'w, State>,
    index: Res<'w, Index>,
    units: Query<'w, 's, Parts>,
}

impl Field for Queries<'_, '_> {
    fn tuning(&self) -> &Tuning {
        &self.tuning
    }
    fn state(&self) -> &State {
        &self.state
    }
    fn unit(&self, uid: Uid) -> Option<Unit> {
        self.units.get(*self.index.0.get(&uid)?).ok().map(unit)
    }
    fn each(&self, visit: &mut dyn FnMut(Unit)) {
        self.units.iter().map(unit).for_each(visit)
    }
}

macro_rules! role {
    ($role:ident, $yield:ty, $out:ty, $wrap:expr, |$seed:pat_param| $script:expr) => {
        impl Role for $role {
            type In = Senses;
            type Yield = $yield;
            type Result = ();
            type Components = (Parts, &'static mut Inbox, &'static mut $out);
            type Resources = Queries<'static, 'static>;

            fn read<'a>(
                (me, inbox, _): &'a ((&Uid, &Kind, &Body), Mut<Inbox>, Mut<$out>),
                field: &'a Queries,
            ) -> View<'a> {
                View { me: unit(*me), inbox: &inbox.0, field }
            }

            fn write(
                status: Status<$yield, ()>,
                (_, inbox, out): &mut ((&Uid, &Kind, &Body), Mut<Inbox>, Mut<$out>),
            ) {
                inbox.0.clear();
                **out = $wrap(status.running().unwrap_or_default());
            }
        }

        impl Seed for $role {
            fn script(self) -> impl Task<In = Senses, Yield = $yield, Result = ()> + Save {
                let $seed = self;
                $script
            }
        }
    };
}

#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Creep {
    pub lane: usize,
}
#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Tower;
#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Bolt {
    pub vel: Vec2,
}
#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Guard {
    pub route: Vec<Vec2>,
}
#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Director {
    pub seed: u64,
}
#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Boss;
#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Quest;

role!(Creep, Vec2, Steer, Steer, |seed| defence::creep(seed.lane));
role!(Tower, Vec2, Steer, Steer, |_| defence::tower());
role!(Bolt, Vec2, Steer, Steer, |seed| defence::bolt(seed.vel));
role!(Guard, Vec2, Steer, Steer, |seed| guard::guard(seed.route));
role!(Director, Vec2, Steer, Steer, |seed| director::director(Rng::new(seed.seed)));
role!(Boss, Vec2, Steer, Steer, |_| boss::boss());
role!(Quest, Screen, Screen, std::convert::identity, |_| quest::quest());
