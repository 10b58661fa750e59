//! What happens when Burr touches something.

use animas::prelude::*;
use animas_platformer::{DVec2, Push, dvec2};
use serde::{Deserialize, Serialize};

use super::{Hero, Key, Sound, Sprite};
use crate::level::Kind;

/// What one hero touched on one frame.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Touches {
    pub rings: u32,
    pub push: Event<Push>,
    pub hazard: Event<DVec2>,
    pub checkpoint: Event<DVec2>,
    pub crushed: bool,
    pub boots: bool,
    pub portal: bool,
    pub goal: bool,
}

/// All the touches of one frame.
#[derive(Clone, Default)]
pub(super) struct Contacts {
    /// Each hero's.
    pub touches: Vec<Touches>,
    /// The level's things that are picked up.
    pub taken: Vec<usize>,
    /// The actors that are hit or picked up.
    pub struck: Vec<Id>,
}

/// Reads the heroes and the sprites, and emits the sound of each touch.
pub(super) fn contacts()
-> impl SignalFn<In = Pair<Ref<[Hero]>, Ref<[Sprite]>>, Out = Contacts> + Save {
    drive(identity::<()>(), |_, tick, (heroes, sprites): (&[Hero], &[Sprite])| {
        let mut contacts = Contacts::default();
        for hero in heroes {
            let mut touches = Touches::default();
            for sprite in sprites {
                let Some(effect) = touches.add(hero, sprite) else { continue };
                tick.emit(effect.sound);
                match sprite.key {
                    _ if !effect.is_spent => {}
                    Key::Thing(thing) => contacts.taken.push(thing),
                    Key::Actor(id) => contacts.struck.push(id),
                }
            }
            contacts.touches.push(touches);
        }
        contacts
    })
}

/// What a touch does to the thing that was touched.
struct Effect {
    sound: Sound,
    /// Whether it is picked up or struck.
    is_spent: bool,
}

impl Touches {
    /// Adds what touching `sprite` does to `hero`, if they touch.
    fn add(&mut self, hero: &Hero, sprite: &Sprite) -> Option<Effect> {
        let ((low, high), body) = (hero.pose.hit_box(), hero.pose.body);
        // Flags are tall, so that a jump does not miss them.
        let top = sprite.at
            - sprite.half
            - dvec2(
                0.0,
                if matches!(sprite.kind, Kind::Goal | Kind::Checkpoint) { 400.0 } else { 0.0 },
            );
        if hero.is_dying() || low.cmpge(sprite.at + sprite.half).any() || high.cmple(top).any() {
            return None;
        }
        let (spent, kept) = (
            |sound| Some(Effect { sound, is_spent: true }),
            |sound| Some(Effect { sound, is_spent: false }),
        );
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
                self.portal = true;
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
            Kind::Beetle | Kind::Wasp | Kind::Toad if attacks => {
                self.push = Fired(Push::Rebound(sprite.at));
                spent(Sound::Pop)
            }
            Kind::Boss if !sprite.active => None,
            Kind::Boss if attacks => {
                self.push = Fired(Push::Recoil);
                spent(Sound::Thud)
            }
            Kind::Beetle | Kind::Wasp | Kind::Toad | Kind::Boss | Kind::Shot | Kind::Spikes(_)
                if !hero.is_shielded && !hero.has_finished =>
            {
                self.hazard = Fired(sprite.at);
                None
            }
            Kind::Crusher => {
                self.meet_crusher(hero, sprite);
                None
            }
            _ => None,
        }
    }

    /// It kills whoever stands under it as it comes down, and otherwise pushes them off.
    fn meet_crusher(&mut self, hero: &Hero, crusher: &Sprite) {
        let (offset, velocity) = (hero.pose.body.centre() - crusher.at, hero.velocity);
        let is_under = offset.x.abs() < crusher.half.x && offset.y > 0.0;
        if is_under && hero.pose.body.is_grounded() {
            self.crushed |= crusher.active;
        } else if is_under {
            self.push = Fired(Push::Spring(dvec2(
                0.0,
                velocity.y.max(if crusher.active { 500.0 } else { 60.0 }),
            )));
        } else if offset.y < -crusher.half.y {
            self.push = Event::when(velocity.y >= 0.0).tag(Push::Spring(dvec2(0.0, -260.0)));
        } else if velocity.x * offset.x.signum() < 60.0 {
            self.push = Fired(Push::Spring(dvec2(90.0 * offset.x.signum(), 0.0)));
        }
    }
}

impl Sprite {
    /// The middle of its base.
    pub fn foot(&self) -> DVec2 {
        self.at + dvec2(0.0, self.half.y)
    }
}
