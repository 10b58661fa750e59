//! A player on a stage, stepped one frame at a time.
#![allow(dead_code)]

pub mod random;

use animas::prelude::*;
use animas_platformer::character::{controlled, player};
use animas_platformer::*;

pub const FRAME: Time = Time::frames(1, 60);

/// The buttons named by their initials: `l`, `r`, `d` and `j`.
pub fn keys(held: &str) -> Controls {
    Controls {
        left: held.contains('l'),
        right: held.contains('r'),
        down: held.contains('d'),
        jump: held.contains('j'),
    }
}

pub fn terrain(solids: impl IntoIterator<Item = Solid>) -> Terrain {
    let mut terrain = Terrain::new();
    solids.into_iter().for_each(|solid| terrain.add(solid).unwrap());
    terrain
}

pub fn floor() -> Solid {
    Solid::rectangle(dvec2(-20_000.0, 0.0), dvec2(20_000.0, 64.0))
}

pub fn points<const N: usize>(points: [(f64, f64); N]) -> [DVec2; N] {
    points.map(DVec2::from)
}

/// Steps both the nested script and [`motion`], and checks on every step that they agree.
#[derive(Clone)]
pub struct Stage {
    player: Boxed<Surroundings, (Pose, Batch<Cue>)>,
    flat: Boxed<Surroundings, (Pose, Batch<Cue>)>,
    pub terrain: Terrain,
    pub tuning: Tuning,
    pub platforms: Vec<Platform>,
    pub dt: Time,
    pub pose: Pose,
    pub cues: Vec<Cue>,
}

impl Stage {
    pub fn new(terrain: Terrain, feet: DVec2) -> Self {
        Self::tuned(Tuning::classic(), terrain, feet)
    }

    pub fn tuned(tuning: Tuning, terrain: Terrain, feet: DVec2) -> Self {
        let senses = Senses::new(keys(""), &tuning, &terrain);
        let mut player = controlled(player(feet)).boxed();
        #[allow(deprecated)]
        let mut flat = motion(feet).boxed();
        let (pose, _) = player.step(Tick::FIRST, senses);
        assert_eq!(flat.step(Tick::FIRST, senses).0, pose);
        Self {
            player,
            flat,
            terrain,
            tuning,
            platforms: Vec::new(),
            dt: FRAME,
            pose,
            cues: Vec::new(),
        }
    }

    pub fn flat() -> Self {
        Self::new(terrain([floor()]), DVec2::ZERO)
    }

    /// This stage, stepping `hz` times a second.
    pub fn at_rate(self, hz: u32) -> Self {
        Self { dt: Time::frames(1, hz), ..self }
    }

    pub fn step_with(&mut self, controls: Controls, push: Event<Push>) -> &mut Self {
        let senses = Senses::new(controls, &self.tuning, &self.terrain)
            .with_platforms(&self.platforms)
            .with_push(push);
        let output = self.player.step(Tick::new(self.dt), senses);
        assert_eq!(output, self.flat.step(Tick::new(self.dt), senses), "after {:?}", self.pose);
        let (pose, cues) = output;
        self.pose = pose;
        self.cues.extend(cues);
        self
    }

    pub fn hold(&mut self, held: &str, frames: usize) -> &mut Self {
        (0..frames).for_each(|_| _ = self.step_with(keys(held), Quiet));
        self
    }

    pub fn push(&mut self, push: Push) -> &mut Self {
        self.step_with(keys(""), Fired(push))
    }

    /// Holds the buttons until `done`, and gives the pose on each frame.
    pub fn until(&mut self, held: &str, done: impl Fn(&Pose) -> bool) -> Vec<Pose> {
        let mut poses = vec![self.hold(held, 1).pose];
        while !done(&self.pose) {
            assert!(poses.len() < 5_000, "it never happens; the last pose is {:?}", self.pose);
            poses.push(self.hold(held, 1).pose);
        }
        poses
    }

    pub fn jumps(&self) -> usize {
        self.cues.iter().filter(|cue| **cue == Cue::Jump).count()
    }

    pub fn mover(&self) -> mover::Mover<'_> {
        Senses::new(keys(""), &self.tuning, &self.terrain).with_platforms(&self.platforms).mover()
    }

    pub fn centre(&self) -> DVec2 {
        self.pose.body.centre()
    }

    pub fn feet(&self) -> DVec2 {
        self.pose.body.feet()
    }
}

pub fn landed(pose: &Pose) -> bool {
    pose.body.is_grounded()
}

pub fn stopped(pose: &Pose) -> bool {
    pose.body.ground_speed() <= 0.0
}

pub fn apex(poses: &[Pose]) -> f64 {
    poses.iter().map(|pose| -pose.body.feet().y).fold(0.0, f64::max)
}

/// The classic tuning, after a `change`.
pub fn tuned(change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = Tuning::classic();
    change(&mut tuning);
    tuning
}

/// The example's climber: upright, 12 by 20 px, with jumps of 16 and 56 px and a top speed of 160.
pub fn climber(change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = toml::from_str(include_str!("../../examples/climber/tuning.toml")).unwrap();
    change(&mut tuning);
    tuning
}
