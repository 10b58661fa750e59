//! The owner of the world: it steps the scripts, applies their commands and answers their requests.

use animas::CrowdOf;
use animas::prelude::*;
use glam::{Vec2, vec2};
use serde::Serialize;

use crate::boss::boss;
use crate::bullet::{Shot, bullet};
use crate::dialogue::Screen;
use crate::guard::guard;
use crate::moves::{Intent, Pose, Senses, View};
use crate::quest::quest;
use crate::world::{Body, Command, Pad, TakeToken, World};

const ROUTES: [[Vec2; 2]; 2] =
    [[vec2(300.0, 0.0), vec2(350.0, 0.0)], [vec2(300.0, 20.0), vec2(350.0, 20.0)]];

#[derive(Clone, Save)]
pub struct Game {
    pub world: World,
    #[save(part)]
    pub quest: SaveBoxed<Ref<World>, Status<Screen, ()>>,
    #[save(part)]
    boss: SaveBoxed<Ref<World>, Status<u8, ()>>,
    #[save(part)]
    guards: CrowdOf<Vec<Vec2>, SaveBoxed<Senses, Status<Intent, Never>>>,
    #[save(part)]
    bullets: CrowdOf<Shot, SaveBoxed<Ref<World>, Status<Vec2, ()>>>,
}

/// What there is to draw.
#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    pub screen: Screen,
    pub hero: Vec2,
    pub wounds: u32,
    pub guards: Vec<Pose>,
    pub attacker: Option<Id>,
    pub boss_phase: Option<u8>,
    pub bullets: usize,
}

impl Game {
    pub fn new() -> Self {
        let mut game = Self {
            world: World::new(),
            quest: quest().boxed_saveable("quest"),
            boss: boss().boxed_saveable("boss"),
            guards: CrowdOf::new(|_, route| guard(route).boxed_saveable("guard")),
            bullets: CrowdOf::new(|_, shot| bullet(shot).boxed_saveable("bullet")),
        };
        for route in ROUTES {
            let id = game.guards.spawn(route.into());
            game.world.guards.insert(id, Body { place: route[0], health: 3, is_hit: false });
        }
        game
    }

    /// Steps the boss and its bullets, and gives its phase.
    fn step_boss(&mut self, tick: Tick<'_>) -> Option<u8> {
        let (phase, shots) = tick.collect(|tick| self.boss.step(tick, &self.world));
        for shot in shots {
            self.bullets.spawn(shot);
        }
        self.bullets.step_each(tick, |_, _, _| &self.world, |_, _| ());
        phase.running()
    }

    /// Despawns the dead guards, and moves the others as they intend.
    fn step_guards(&mut self, tick: Tick<'_>) -> Vec<Pose> {
        let world = &mut self.world;
        for (id, _) in world.guards.extract_if(.., |_, body| body.health == 0) {
            self.guards.despawn(id);
        }
        let mut intents = Vec::new();
        self.guards.step_each(
            tick,
            |me, _, _| View { world, me },
            |_, status| intents.push(status.output()),
        );
        for (body, intent) in world.guards.values_mut().zip(&intents) {
            body.place += intent.velocity * tick.secs() as f32;
        }
        intents.iter().map(|intent| intent.pose).collect()
    }
}

impl SignalFn for Game {
    type In = Pad;
    type Out = Frame;

    fn step(&mut self, tick: Tick<'_>, pad: Pad) -> Frame {
        self.world.control_hero(pad, tick.secs() as f32);
        let ((screen, boss_phase, guards), commands) = tick.collect::<Command, _>(|tick| {
            let screen = self.quest.step(tick, &self.world).running().unwrap_or_default();
            (screen, self.step_boss(tick), self.step_guards(tick))
        });
        for command in commands {
            self.world.apply(command);
        }
        self.quest.answer(|buy| Some(self.world.sell(buy)));
        self.guards.answer(|guard, TakeToken| self.world.grant_token(guard));
        let World { hero, wounds, attacker, .. } = self.world;
        Frame { screen, hero, wounds, guards, attacker, boss_phase, bullets: self.bullets.len() }
    }
}
