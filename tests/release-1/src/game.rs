use crate::{boss::*, guard::*, quest::*, world::*};
use animas::prelude::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};

type Brain = SaveBoxed<Sight, Status<(Intent, Batch<Cmd>), Never>>;
type Bullet = SaveBoxed<Ref<World>, Status<Vec2, ()>>;
#[derive(Clone, Serialize, Deserialize)]
pub enum Kind {
    Guard(Vec<Vec2>),
}

#[derive(Clone, Save)]
pub struct Game {
    pub world: World,
    #[save(part)]
    quest: Runner<SaveBoxed<Ref<World>, (Status<Ui, ()>, Batch<Cmd>)>>,
    #[save(part)]
    boss: Runner<SaveBoxed<Ref<World>, (Status<u8, ()>, Batch<Cmd>)>>,
    #[save(part)]
    pub guards: Crowd<Kind, Brain, fn(Id, Kind) -> Brain>,
    #[save(part)]
    pub bullets: Crowd<Shot, Bullet, fn(Id, Shot) -> Bullet>,
}
#[derive(Clone, Debug, Default, Serialize)]
pub struct Frame {
    pub ui: Ui,
    pub phase: Option<u8>,
    pub anims: Vec<Anim>,
    pub bullets: usize,
    pub token: Option<u64>,
    pub cmds: Batch<Cmd>,
}

impl Game {
    pub fn new() -> Self {
        Game {
            world: World {
                boss_hp: 100.0,
                gold: 25,
                player: Vec2::new(500.0, 500.0),
                ..Default::default()
            },
            quest: Runner::new(quest().collecting().boxed_saveable("quest")),
            boss: Runner::new(boss().collecting().boxed_saveable("boss")),
            guards: crowd(|_, Kind::Guard(route)| {
                // There is no way to collect round `step_each`, so each member carries its own events.
                guard(route)
                    .collecting::<Cmd>()
                    .map(|(s, cmds)| s.map_output(|i| (i, cmds)))
                    .boxed_saveable("guard")
            }),
            bullets: crowd(|_, shot| bullet(shot).boxed_saveable("bullet")),
        }
    }
    pub fn add_guard(&mut self, route: Vec<Vec2>) -> Id {
        let pos = route[0];
        let id = self.guards.spawn(Kind::Guard(route));
        self.world.bodies.insert(id.number(), Body { pos, hp: 10.0, hit: false });
        id
    }
    pub fn step(&mut self, tick: Tick<'_>) -> Frame {
        let mut frame = Frame::default();
        let (ui, a) = self.quest.step(tick, &self.world);
        let (phase, b) = self.boss.step(tick, &self.world);
        (frame.ui, frame.phase) = (ui.running().unwrap_or_default(), phase.running());
        if let Ui::Scene(at) = frame.ui {
            self.world.actors = at;
        }
        let mut intents = Vec::new();
        let world = &self.world;
        let mut c = Vec::new();
        self.guards.step_each(
            tick,
            |id, _, _| View { world, me: id.number() },
            |id, s| {
                let (intent, cmds) = s.output();
                intents.push((id.number(), intent));
                c.extend(cmds);
            },
        );
        self.bullets.step_each(tick, |_, _, _| world, |_, _| ());
        // The token is a lease: whoever no longer asks for it loses it.
        let w = &mut self.world;
        w.token = w
            .token
            .filter(|t| intents.iter().any(|(id, i)| id == t && i.wants_token))
            .or(intents.iter().find(|(_, i)| i.wants_token).map(|(id, _)| *id));
        for (id, intent) in &intents {
            let body = w.bodies.get_mut(id).unwrap();
            body.pos += intent.vel * tick.secs() as f32;
            body.hit = false;
            frame.anims.push(intent.anim);
        }
        for cmd in a.into_iter().chain(b).chain(c) {
            w.apply(&cmd);
            if let Cmd::Bullet { pos, vel } = cmd {
                self.bullets.spawn(Shot { pos, vel });
            } else {
                frame.cmds.push(cmd);
            }
        }
        (frame.bullets, frame.token) = (self.bullets.len(), w.token);
        frame
    }
}
