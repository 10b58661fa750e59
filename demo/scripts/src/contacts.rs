//! What happens when Burr touches something.

use animas::prelude::*;
use animas_platformer::{Body, DVec2, Push, dvec2};
use burr_data::frame::{Hero, Key, Sound, Sprite};
use burr_data::level::{Kind, Stance};
use serde::{Deserialize, Serialize};

/// What an updraft adds to the upward speed on each frame, in px/s.
const UPDRAFT_GAIN: f64 = 45.0;
/// The fastest that it carries Burr.
const UPDRAFT_SPEED: f64 = 330.0;
/// What a gateway does to Burr: he drops straight down. A spring keeps the speed on an axis where it
/// is zero, so this has the least bit across. Recordings rest on the exact figure.
const SET_DOWN: Push = Push::Spring(dvec2(1e-6, 60.0));

/// A way into a special stage.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Door {
    Portal,
    Gateway,
}

/// What one hero touched on one frame.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Touches {
    pub rings: u32,
    pub push: Event<Push>,
    pub hazard: Event<DVec2>,
    pub checkpoint: Event<DVec2>,
    pub crushed: bool,
    pub boots: bool,
    pub door: Option<Door>,
    pub goal: bool,
}

/// All the touches of one frame.
#[derive(Clone, Default)]
pub(crate) struct Contacts {
    /// Each hero's.
    pub touches: Vec<Touches>,
    /// The level's things that are picked up.
    pub taken: Vec<usize>,
    /// The actors that are hit or picked up.
    pub struck: Vec<Id>,
    /// What is heard of them.
    pub sounds: Vec<Sound>,
}

/// What each of `heroes` touches among `sprites`.
pub(crate) fn contacts(heroes: &[Hero], sprites: &[Sprite]) -> Contacts {
    let mut contacts = Contacts::default();
    for hero in heroes {
        let mut touches = Touches::default();
        for sprite in sprites {
            let Some(effect) = touches.add(hero, sprite) else { continue };
            contacts.sounds.extend(effect.sound);
            match sprite.key {
                _ if !effect.is_spent => {}
                Key::Thing(thing) => contacts.taken.push(thing),
                Key::Actor(id) => contacts.struck.push(id),
            }
        }
        contacts.touches.push(touches);
    }
    contacts
}

/// What a touch does to the thing that was touched.
struct Effect {
    sound: Option<Sound>,
    /// Whether it is picked up or struck.
    is_spent: bool,
}

fn spent(sound: Sound) -> Option<Effect> {
    Some(Effect { sound: Some(sound), is_spent: true })
}

fn kept(sound: Sound) -> Option<Effect> {
    Some(Effect { sound: Some(sound), is_spent: false })
}

fn are_touching(hero: &Hero, sprite: &Sprite) -> bool {
    let (low, high) = hero.pose.hit_box();
    let above = match sprite.kind {
        // Flags are tall, so that a jump does not miss them.
        Kind::Goal | Kind::Checkpoint => 400.0,
        Kind::Crumble => Body::HALF_SIZE.y,
        _ => 0.0,
    };
    let top_left = sprite.at - sprite.half - dvec2(0.0, above);
    !hero.is_dying() && low.cmplt(sprite.at + sprite.half).all() && high.cmpgt(top_left).all()
}

impl Touches {
    /// Adds what touching `sprite` does to `hero`, if they touch.
    fn add(&mut self, hero: &Hero, sprite: &Sprite) -> Option<Effect> {
        if !are_touching(hero, sprite) {
            return None;
        }
        let body = hero.pose.body;
        let attacks = hero.pose.curled || hero.is_super;
        match sprite.kind {
            Kind::Ring if hero.can_collect => {
                self.rings += 1;
                spent(Sound::Ring)
            }
            Kind::Boots if !hero.has_boots => {
                self.boots = true;
                spent(Sound::PowerUp)
            }
            Kind::Portal => {
                self.door = Some(Door::Portal);
                spent(Sound::Warp)
            }
            Kind::Gateway => {
                self.door = Some(Door::Gateway);
                self.push = Fired(SET_DOWN);
                spent(Sound::Warp)
            }
            Kind::Goal if sprite.active && !hero.has_finished => {
                self.goal = true;
                kept(Sound::Fanfare)
            }
            Kind::Checkpoint if hero.checkpoint != sprite.foot() => {
                self.checkpoint = Fired(sprite.foot());
                kept(Sound::Checkpoint)
            }
            Kind::Spring(launch) if body.velocity().dot(launch) < 0.8 * launch.length_squared() => {
                self.push = Fired(Push::Spring(launch));
                kept(Sound::Spring)
            }
            Kind::Booster(speed) if body.is_grounded() && body.ground_speed() / speed < 0.9 => {
                self.push = Fired(Push::Spring(dvec2(speed, 0.0)));
                kept(Sound::Dash)
            }
            Kind::Updraft => {
                let fall = (hero.velocity.y - UPDRAFT_GAIN).max(-UPDRAFT_SPEED);
                // A spring that is level would lock the controls.
                let lift = Event::when(fall < hero.velocity.y && fall != 0.0);
                self.push = self.push.or(lift.tag(Push::Spring(dvec2(0.0, fall))));
                None
            }
            Kind::Crumble if body.is_grounded() && (hero.feet.y - sprite.top().y).abs() < 1.0 => {
                Some(Effect { sound: None, is_spent: true })
            }
            Kind::Bramble if hero.is_rolling() || hero.is_super => spent(Sound::Pop),
            Kind::Bramble => self.push_off(hero, sprite),
            Kind::Crusher => self.meet_crusher(hero, sprite),
            Kind::Rook(stance) => self.meet_rook(hero, sprite, stance),
            Kind::Crab if sprite.active && !hero.is_rolling() && !hero.is_super => {
                self.suffer(hero, sprite)
            }
            kind if kind.is_enemy() && attacks => {
                self.push = Fired(Push::Rebound(sprite.at));
                spent(Sound::Pop)
            }
            Kind::Boss if !sprite.active => None,
            Kind::Boss if attacks => self.strike_boss(),
            kind if kind.is_hazard() => self.suffer(hero, sprite),
            _ => None,
        }
    }

    fn suffer(&mut self, hero: &Hero, hazard: &Sprite) -> Option<Effect> {
        if !hero.is_shielded && !hero.has_finished {
            self.hazard = Fired(hazard.at);
        }
        None
    }

    fn strike_boss(&mut self) -> Option<Effect> {
        self.push = Fired(Push::Recoil);
        spent(Sound::Thud)
    }

    /// Each of his attacks has one answer.
    fn meet_rook(&mut self, hero: &Hero, rook: &Sprite, stance: Stance) -> Option<Effect> {
        let is_jumping = hero.pose.curled && !hero.pose.body.is_grounded();
        let is_answered = match stance {
            Stance::Poised | Stance::Swooping => is_jumping && hero.feet.y < rook.at.y + 6.0,
            Stance::Bristling | Stance::Stalking => hero.is_rolling(),
            Stance::Stuck => hero.pose.curled,
            Stance::Diving => return self.suffer(hero, rook),
            _ => return None,
        };
        match stance {
            _ if is_answered || hero.is_super => self.strike_boss(),
            Stance::Poised | Stance::Bristling | Stance::Stuck => None,
            _ => self.suffer(hero, rook),
        }
    }

    /// It kills whoever stands under it as it comes down, and otherwise pushes them off.
    fn meet_crusher(&mut self, hero: &Hero, crusher: &Sprite) -> Option<Effect> {
        let offset = hero.pose.body.centre() - crusher.at;
        let is_under = offset.x.abs() < crusher.half.x && offset.y > 0.0;
        if !is_under {
            return self.push_off(hero, crusher);
        }
        if hero.pose.body.is_grounded() {
            self.crushed |= crusher.active;
        } else {
            let least_fall = if crusher.active { 500.0 } else { 60.0 };
            self.push = Fired(Push::Spring(dvec2(0.0, hero.velocity.y.max(least_fall))));
        }
        None
    }

    /// Bounces the hero off the top or a side of `block`.
    fn push_off(&mut self, hero: &Hero, block: &Sprite) -> Option<Effect> {
        let offset = hero.pose.body.centre() - block.at;
        if offset.y < -block.half.y {
            self.push = Event::when(hero.velocity.y >= 0.0).tag(Push::Spring(dvec2(0.0, -260.0)));
        } else if hero.velocity.x * offset.x.signum() < 60.0 {
            self.push = Fired(Push::Spring(dvec2(90.0 * offset.x.signum(), 0.0)));
        }
        None
    }
}
