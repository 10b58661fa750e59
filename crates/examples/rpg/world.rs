//! The world that every script reads, and the two ways to change it: commands and requests.

use std::collections::BTreeMap;

use animas::Request;
use animas::prelude::*;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

pub const FOREST: Vec2 = vec2(-100.0, 0.0);
pub const LAIR: Vec2 = vec2(600.0, 0.0);
const HERO_SPEED: f32 = 100.0;
const SWORD_REACH: f32 = 30.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pad {
    pub stick: Vec2,
    pub swing: bool,
    pub confirm: bool,
    pub skip: bool,
    pub choice: Option<usize>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct World {
    pub pad: Pad,
    pub hero: Vec2,
    pub hero_is_frozen: bool,
    pub wounds: u32,
    pub gold: u32,
    pub bag: Vec<Item>,
    pub wolves_killed: u32,
    pub villagers: [Vec2; 3],
    pub gate_is_open: bool,
    pub guards: BTreeMap<Id, Body>,
    /// The one guard who may attack.
    pub attacker: Option<Id>,
    pub boss_health: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Body {
    pub place: Vec2,
    pub health: u32,
    /// Whether the hero has just hit it.
    pub is_hit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Key,
    Sword,
}

/// A change to the world that needs no reply.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Give(Item),
    FreezeHero,
    FreeHero,
    PlaceVillagers([Vec2; 3]),
    OpenGate,
    Wound,
    /// The guard gives back the attack token, if he has it.
    ReturnToken(Id),
    Roar,
}

/// Buys an item at a price. The reply is the gold that is left.
#[derive(Clone, Copy, Debug)]
pub struct Buy(pub Item, pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    TooPoor,
    AlreadyOwned,
}

impl Request for Buy {
    type Reply = Result<u32, Refusal>;
}

/// Asks for the attack token. The reply comes once it is free.
#[derive(Clone, Copy, Debug)]
pub struct TakeToken;

impl Request for TakeToken {
    type Reply = ();
}

impl World {
    pub fn new() -> Self {
        Self { gold: 25, boss_health: 9, ..Self::default() }
    }

    /// Moves the hero, and lands a swing on whatever is in reach.
    pub fn control_hero(&mut self, pad: Pad, seconds: f32) {
        let swings = pad.swing && !self.pad.swing && !self.hero_is_frozen;
        self.pad = pad;
        if !self.hero_is_frozen {
            self.hero += pad.stick * HERO_SPEED * seconds;
        }
        let hits = |place: Vec2| swings && place.distance(self.hero) < SWORD_REACH;
        for body in self.guards.values_mut() {
            body.is_hit = hits(body.place);
            body.health = body.health.saturating_sub(body.is_hit.into());
        }
        self.wolves_killed += u32::from(hits(FOREST));
        self.boss_health =
            self.boss_health.saturating_sub((self.gate_is_open && hits(LAIR)).into());
    }

    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Give(item) => self.bag.push(item),
            Command::FreezeHero => self.hero_is_frozen = true,
            Command::FreeHero => self.hero_is_frozen = false,
            Command::PlaceVillagers(places) => self.villagers = places,
            Command::OpenGate => self.gate_is_open = true,
            Command::Wound => self.wounds += 1,
            Command::ReturnToken(guard) => _ = self.attacker.take_if(|holder| *holder == guard),
            Command::Roar => {}
        }
    }

    pub fn sell(&mut self, Buy(item, price): Buy) -> Result<u32, Refusal> {
        if self.bag.contains(&item) {
            return Err(Refusal::AlreadyOwned);
        }
        self.gold = self.gold.checked_sub(price).ok_or(Refusal::TooPoor)?;
        self.bag.push(item);
        Ok(self.gold)
    }

    /// Gives `guard` the attack token, unless another has it.
    pub fn grant_token(&mut self, guard: Id) -> Option<()> {
        (*self.attacker.get_or_insert(guard) == guard).then_some(())
    }
}
