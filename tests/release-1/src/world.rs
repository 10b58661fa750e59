use animas::prelude::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct World {
    pub player: Vec2,
    pub bodies: BTreeMap<u64, Body>,
    pub token: Option<u64>,
    pub inventory: Vec<Item>,
    pub gold: u32,
    pub wolves_killed: u32,
    pub gate_open: bool,
    pub actors: [Vec2; 3],
    pub boss_hp: f32,
    pub pad: Pad,
    pub tuning: Tuning,
    pub player_hits: u32,
}
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pad {
    pub confirm: bool,
    pub skip: bool,
    pub choice: Option<usize>,
}
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tuning {
    pub speed: f32,
    pub stun: f64,
    pub windup: f64,
}
impl Default for Tuning {
    fn default() -> Self {
        Self { speed: 60.0, stun: 0.5, windup: 0.4 }
    }
}
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Body {
    pub pos: Vec2,
    pub hp: f32,
    pub hit: bool,
}
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Key,
    Sword,
}

/// Everything that a script can do to the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cmd {
    Give(Item),
    Pay(u32),
    OpenGate,
    Strike,
    Bullet { pos: Vec2, vel: Vec2 },
    Roar,
}

impl World {
    pub fn apply(&mut self, cmd: &Cmd) {
        match *cmd {
            Cmd::Give(item) => self.inventory.push(item),
            Cmd::Pay(n) => self.gold -= n,
            Cmd::OpenGate => self.gate_open = true,
            Cmd::Strike => self.player_hits += 1,
            Cmd::Bullet { .. } | Cmd::Roar => {}
        }
    }
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub world: &'a World,
    pub me: u64,
}
pub struct Sight;
impl Input for Sight {
    type At<'a> = View<'a>;
}
impl View<'_> {
    pub fn body(&self) -> Body {
        self.world.bodies[&self.me]
    }
    pub fn range(&self) -> f32 {
        self.body().pos.distance(self.world.player)
    }
    pub fn sees(&self) -> bool {
        self.range() < 100.0
    }
    pub fn toward(&self, p: Vec2) -> Vec2 {
        (p - self.body().pos).normalize_or_zero() * self.world.tuning.speed
    }
}
