//! The components, and what scripts say and hear.

use animas::Request;
use bevy_animas::{Link, SpawnOrder};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::{Reflect, TypePath};
use serde::{Deserialize, Serialize};

#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(Component)]
#[require(Body, Steer, SpawnOrder)]
pub enum Kind {
    Hero,
    Creep,
    Tower,
    Bolt,
    Guard,
    Boss,
    Logic,
}

#[derive(Component, Reflect, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[reflect(Component)]
pub struct Body {
    pub pos: Vec2,
    pub vel: Vec2,
    pub hp: i32,
}

/// The velocity that a script wants. A system moves the `Body`, so scripts can read each other's.
#[derive(Component, Reflect, Default)]
#[reflect(Component)]
pub struct Steer(pub Vec2);

/// Only the guard who has this may attack.
#[derive(Component, Reflect)]
#[reflect(Component)]
pub struct Token;

#[derive(Component, Reflect, Clone, Debug, Default, Serialize, Deserialize)]
#[reflect(Component)]
pub enum Screen {
    #[default]
    Play,
    Line(String),
    Menu,
    Camera(Vec2),
}

#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Serialize)]
#[reflect(Resource)]
pub struct Progress {
    pub gold: u32,
    pub kills: u32,
    pub breaches: u32,
    pub siege: bool,
    pub letterbox: bool,
    pub won: bool,
}

#[derive(Message, TypePath, Clone, Debug, Serialize, Deserialize)]
pub struct Confirm;

#[derive(Message, TypePath, Clone, Debug, Serialize, Deserialize)]
pub struct Skip;

#[derive(EntityEvent, TypePath, Clone, Serialize, Deserialize)]
pub struct Stunned(pub Link);

#[derive(EntityEvent, TypePath, Clone, Serialize, Deserialize)]
pub struct Noise {
    pub entity: Link,
    pub at: Vec2,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Cmd {
    Fire { from: Vec2, vel: Vec2 },
    Damage(Link, i32),
    Despawn,
    Breach,
    ReturnToken,
    Gold(u32),
    Letterbox(bool),
    StartSiege,
    Banner(String),
    Win,
}

#[derive(Clone, Debug)]
pub enum Raider {
    Creep { lane: usize },
    Boss,
}

impl Request for Raider {
    type Reply = Link;
}

#[derive(Clone)]
pub struct TakeToken;

impl Request for TakeToken {
    type Reply = ();
}

#[derive(Clone)]
pub struct Choose(pub Vec<String>);

impl Request for Choose {
    type Reply = usize;
}
