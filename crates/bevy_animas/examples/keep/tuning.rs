//! The game's numbers.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Wave {
    pub count: u32,
    pub gap: f64,
}

#[derive(Resource, Deserialize)]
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

impl Default for Tuning {
    fn default() -> Self {
        toml::from_str(include_str!("tuning.toml")).expect("tuning.toml is valid")
    }
}
