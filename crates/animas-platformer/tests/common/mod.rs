//! A player on a stage, stepped one frame at a time.
#![allow(dead_code)]

use animas::prelude::*;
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

#[derive(Clone)]
pub struct Stage {
    player: Boxed<Surroundings, (Pose, Batch<Cue>)>,
    pub terrain: Terrain,
    pub tuning: Tuning,
    pub platforms: Vec<Platform>,
    pub dt: Time,
    pub pose: Pose,
    pub cues: Vec<Cue>,
}

impl Stage {
    pub fn new(terrain: Terrain, feet: DVec2) -> Self {
        let (mut player, tuning) = (motion(feet).boxed(), Tuning::classic());
        let (pose, _) = player.step(Tick::FIRST, Senses::new(keys(""), &tuning, &terrain));
        Self { player, terrain, tuning, platforms: Vec::new(), dt: FRAME, pose, cues: Vec::new() }
    }

    pub fn flat() -> Self {
        Self::new(terrain([floor()]), DVec2::ZERO)
    }

    pub fn step_with(&mut self, controls: Controls, push: Event<Push>) -> &mut Self {
        let senses = Senses::new(controls, &self.tuning, &self.terrain)
            .with_platforms(&self.platforms)
            .with_push(push);
        let (pose, cues) = self.player.step(Tick::new(self.dt), senses);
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
