//! A non-Sonic character on top of animas-platformer.
use animas::prelude::*;
use animas_platformer::*;

pub struct Hero {
    body: Runner<SaveBoxed<Surroundings, (Pose, Batch<Cue>)>>,
    pub tuning: Tuning,
    pub last: Option<Pose>,
    air_jumps: u8,
    was_jump: bool,
    dropping: u8,
}
/// The level twice over: there is no way to ignore one-way solids for a moment.
pub struct Level {
    pub all: Terrain,
    pub without_one_ways: Terrain,
}

impl Hero {
    pub fn new(at: DVec2) -> Self {
        let mut tuning = Tuning::classic();
        tuning.jump = Jump::cut(1800.0, 24.0, 96.0).unwrap();
        (tuning.acceleration, tuning.braking, tuning.friction, tuning.air_acceleration) =
            (3000.0, 6000.0, 3000.0, 2000.0);
        (tuning.top_speed, tuning.slope_pull, tuning.air_drag) = (160.0, 0.0, 0.0);
        Hero {
            body: Runner::new(motion(at).boxed_saveable("hero")),
            tuning,
            last: None,
            air_jumps: 1,
            was_jump: false,
            dropping: 0,
        }
    }
    pub fn step(&mut self, tick: Tick<'_>, pad: Controls, level: &Level) -> Pose {
        let pressed = pad.jump && !std::mem::replace(&mut self.was_jump, pad.jump);
        self.was_jump = pad.jump;
        let mut push = Quiet;
        self.dropping = self.dropping.saturating_sub(1);
        if let Some(Pose { body, .. }) = self.last {
            let wall = [-1.0, 1.0]
                .into_iter()
                .find(|s| level.all.blocks(body.centre() + dvec2(*s * 1.5, 0.0), body.layer()));
            let up = -self.tuning.jump.speed();
            if body.is_grounded() {
                self.air_jumps = 1;
                if pad.down {
                    self.dropping = 8;
                }
            } else if let (true, Some(side)) = (pressed, wall) {
                push = Fired(Push::Spring(dvec2(-side * 200.0, up)));
            } else if pressed && self.air_jumps > 0 {
                self.air_jumps -= 1;
                push = Fired(Push::Spring(dvec2(0.0, up)));
            }
        }
        let terrain = if self.dropping > 0 { &level.without_one_ways } else { &level.all };
        let controls = Controls { down: false, ..pad }; // or it rolls and spin dashes
        let (pose, _) =
            self.body.step(tick, Senses::new(controls, &self.tuning, terrain).with_push(push));
        *self.last.insert(pose)
    }
}
