//! What scripts can see and say. Nothing here needs an `App`.

use animas::{Input, Request};
use bevy_ecs::component::Component;
use bevy_ecs::resource::Resource;
use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

/// A stable name for an entity, because a load maps no `Entity` inside a script.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Uid(pub u32);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Hero,
    Creep,
    Tower,
    Bolt,
    Guard,
    Boss,
    Logic,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub uid: Uid,
    pub kind: Kind,
    pub pos: Vec2,
    pub vel: Vec2,
    pub hp: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wave {
    pub count: u32,
    pub gap: f64,
}

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Tuning {
    pub lanes: Vec<Vec<Vec2>>,
    pub waves: Vec<Wave>,
    pub rest: f64,
    pub creep_speed: f32,
    pub creep_hp: i32,
    pub stun: f64,
    pub tower_range: f32,
    pub tower_aim: f64,
    pub tower_reload: f64,
    pub bolt_speed: f32,
    pub guard_speed: f32,
    pub guard_sight: f32,
    pub guard_wind_up: f64,
    pub boss_hp: i32,
    pub boss_speed: f32,
}

impl Tuning {
    pub fn load() -> Self {
        let text = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tuning.toml"));
        toml::from_str(&text.expect("tuning.toml")).expect("valid tuning")
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub next_uid: u32,
    pub gold: u32,
    pub kills: u32,
    pub breaches: u32,
    pub token: Option<Uid>,
    pub siege: bool,
    pub letterbox: bool,
    pub won: bool,
}

/// A Bevy event, as copied to an entity's inbox for its script's next step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    Stunned,
    Noise(Vec2),
    Confirm,
    Skip,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cmd {
    Fire { from: Vec2, vel: Vec2 },
    Damage(Uid, i32),
    Despawn(Uid),
    Breach,
    ReturnToken(Uid),
    Gold(u32),
    Letterbox(bool),
    StartSiege,
    Banner(String),
    Win,
}

#[derive(Clone, Debug)]
pub enum Spawn {
    Creep { lane: usize },
    Boss,
}
impl Request for Spawn {
    type Reply = Uid;
}

#[derive(Clone, Debug)]
pub struct TakeToken;
impl Request for TakeToken {
    type Reply = ();
}

#[derive(Clone, Debug)]
pub struct Choose(pub Vec<String>);
impl Request for Choose {
    type Reply = usize;
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Screen {
    #[default]
    Play,
    Line(String),
    Menu,
    Camera(Vec2),
}

/// The world, as Bevy's queries or as a test's table.
pub trait Field: Sync {
    fn tuning(&self) -> &Tuning;
    fn state(&self) -> &State;
    fn unit(&self, uid: Uid) -> Option<Unit>;
    fn each(&self, visit: &mut dyn FnMut(Unit));
}

pub struct Senses;
impl Input for Senses {
    type At<'a> = View<'a>;
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub me: Unit,
    pub inbox: &'a [Notice],
    pub field: &'a dyn Field,
}

impl<'a> View<'a> {
    pub fn tuning(self) -> &'a Tuning {
        self.field.tuning()
    }
    pub fn state(self) -> &'a State {
        self.field.state()
    }
    pub fn unit(self, uid: Uid) -> Option<Unit> {
        self.field.unit(uid)
    }
    pub fn got(self, notice: Notice) -> bool {
        self.inbox.contains(&notice)
    }
    pub fn noise(self) -> Option<Vec2> {
        self.inbox.iter().find_map(|n| if let Notice::Noise(at) = n { Some(*at) } else { None })
    }
    pub fn nearest(self, kinds: &[Kind], range: f32) -> Option<Unit> {
        let mut best: Option<(f32, Unit)> = None;
        self.field.each(&mut |unit| {
            let far = unit.pos.distance(self.me.pos);
            if kinds.contains(&unit.kind)
                && far <= range
                && best.is_none_or(|(d, b)| (far, unit.uid) < (d, b.uid))
            {
                best = Some((far, unit));
            }
        });
        best.map(|(_, unit)| unit)
    }
    pub fn hero(self) -> Option<Unit> {
        self.nearest(&[Kind::Hero], self.tuning().guard_sight)
    }
    pub fn toward(self, goal: Vec2, speed: f32) -> Vec2 {
        (goal - self.me.pos).normalize_or_zero() * speed
    }
}

/// The velocity at which a bolt from `from` meets `prey`.
pub fn lead(from: Vec2, prey: Unit, speed: f32) -> Vec2 {
    let mut aim = prey.pos;
    for _ in 0..4 {
        aim = prey.pos + prey.vel * (aim.distance(from) / speed);
    }
    (aim - from).normalize_or(Vec2::X) * speed
}
