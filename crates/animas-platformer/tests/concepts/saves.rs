//! Frozen saves of each format version. They stand for users' saves, so they never change.
#![allow(deprecated, reason = "most of these are saves of `motion`")]

use std::collections::HashSet;
use std::fmt::Debug;

use animas::prelude::*;
use animas_platformer::*;

use crate::common::*;

/// A run through every mode, by the number of its frame.
fn player() -> impl SignalFn<In = usize, Out = Pose> + Save {
    let ledge = Solid::rectangle(dvec2(-99.0, -60.0), dvec2(30.0, 0.0));
    let (terrain, tuning) = (terrain([floor(), ledge]), Tuning::classic());
    drive(Runner::new(motion(dvec2(0.0, -60.0))), move |player, tick, frame: usize| {
        let held = match frame {
            0..50 => "r",
            90..150 => "j",
            260..270 | 275..285 => "d",
            270..275 => "dj",
            _ => "",
        };
        let push = match frame {
            130 => Fired(Push::Rebound(dvec2(0.0, 99.0))),
            320 => Fired(Push::Spring(dvec2(0.0, -400.0))),
            420 => Fired(Push::Hurt(DVec2::ZERO)),
            _ => Quiet,
        };
        player.step(tick, Senses::new(keys(held), &tuning, &terrain).with_push(push)).0
    })
}

/// A run with forgiveness and a held jump, by the number of its frame: a skid, a layer, a late jump, a
/// buffered one, and every other mode.
fn forgiving<M>(motion: M) -> impl SignalFn<In = usize, Out = (Pose, Batch<Cue>)> + Save
where
    M: SignalFn<In = Surroundings, Out = (Pose, Batch<Cue>)> + Save,
{
    let ledge = Solid::rectangle(dvec2(-99.0, -60.0), dvec2(30.0, 0.0));
    let mut terrain = terrain([floor(), ledge]);
    terrain.add_switch(dvec2(700.0, -200.0), 200.0, Layer::Front, Layer::Back).unwrap();
    let mut tuning = Tuning::classic();
    tuning.jump = Jump::held(787.5, 32.0, 96.0, secs(0.25)).unwrap();
    tuning.ledge_grace = FRAME * 6;
    tuning.jump_buffer = FRAME * 5;
    drive(Runner::new(motion), move |player, tick, frame: usize| {
        let held = match frame {
            44..52 | 101..140 => "rj",
            0..230 => "r",
            230..242 => "l",
            270..280 | 283..286 | 289..300 => "d",
            280..283 | 286..289 => "dj",
            440..460 => "lj",
            _ => "",
        };
        let push = match frame {
            465 => Fired(Push::Rebound(dvec2(0.0, 99.0))),
            530 => Fired(Push::Spring(dvec2(300.0, 0.0))),
            550 => Fired(Push::Spring(dvec2(0.0, -400.0))),
            580 => Fired(Push::Hurt(DVec2::ZERO)),
            _ => Quiet,
        };
        player.step(tick, Senses::new(keys(held), &tuning, &terrain).with_push(push))
    })
}

fn forgiving_player() -> impl SignalFn<In = usize, Out = (Pose, Batch<Cue>)> + Save {
    forgiving(motion(dvec2(0.0, -60.0)))
}

fn scripted_player() -> impl SignalFn<In = usize, Out = (Pose, Batch<Cue>)> + Save {
    forgiving(character::controlled(character::player(dvec2(0.0, -60.0))))
}

fn buffered_presses() -> impl SignalFn<In = usize, Out = bool> + Save {
    let input = |frame: usize| (frame % 10 >= 2 && frame % 10 < 8, frame == 14, FRAME * 4);
    lift(input).then(jump_buffer())
}

fn grace_off_a_ledge() -> impl SignalFn<In = usize, Out = bool> + Save {
    lift(|_: usize| FRAME * 6).then(ledge_grace())
}

/// The crate's plain values, as a user's script keeps them.
fn kept_values() -> impl SignalFn<In = usize, Out = Option<(Controls, Push, Platform, Cue)>> + Save
{
    let values = |frame: usize| {
        let point = dvec2(frame as f64, -2.5);
        let pushes = [Push::Spring(point), Push::Hurt(point), Push::Rebound(point), Push::Recoil];
        let cues = [Cue::Jump, Cue::Land, Cue::Roll, Cue::Rev, Cue::Dash, Cue::Skid];
        let controls = keys(["l", "r", "d", "j"][frame % 4]);
        Some((controls, pushes[frame % 4], Platform::new(point, 64.0, -point), cues[frame % 6]))
    };
    lift(values).then(previous(None))
}

/// Loads each save of `fixture`, and checks that it goes on as a straight run does. Gives the output
/// just before each save.
fn resumes<P>(fixture: &str, frames: usize, fresh: impl Fn() -> P) -> Vec<P::Out>
where
    P: SignalFn<In = usize, Out: PartialEq + Debug> + Save,
{
    let straight = Vec::from_iter(run(fresh(), evenly(FRAME, 0..frames)));
    let mut saved_outputs = Vec::new();
    for line in fixture.lines() {
        let (from, hex) = line.split_once(' ').unwrap();
        let from: usize = from.parse().unwrap();
        let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        let bytes = Vec::from_iter((0..hex.len()).step_by(2).map(byte));
        let mut resumed = fresh();
        resumed.load(&bytes).unwrap();
        for (frame, output) in straight.iter().enumerate().skip(from) {
            let tick = if frame == 0 { Tick::FIRST } else { Tick::new(FRAME) };
            assert_eq!(resumed.step(tick, frame), *output, "from {from}, at {frame}");
        }
        saved_outputs.extend(straight[..from].last().cloned());
    }
    saved_outputs
}

#[test]
fn frozen_saves_load_and_go_on_as_a_straight_run_does() {
    let poses = resumes(include_str!("../data/saves-v1.txt"), 560, player);
    assert_eq!(HashSet::<Mode>::from_iter(poses.iter().map(|pose| pose.mode)).len(), 9);
}

#[test]
fn frozen_saves_from_several_ticks_of_every_mode_go_on() {
    let saved = resumes(include_str!("../data/motion-v1.txt"), 660, forgiving_player);
    let poses = Vec::from_iter(saved.into_iter().map(|(pose, _)| pose));
    let modes = HashSet::<Mode>::from_iter(poses.iter().map(|pose| pose.mode));
    assert_eq!(modes.len(), 9);
    for mode in modes {
        assert!(poses.iter().filter(|pose| pose.mode == mode).count() >= 3, "{mode:?}");
    }
    assert!(poses.iter().any(|pose| pose.skidding));
    assert!(poses.iter().any(|pose| pose.charge > 0.0));
    assert!(poses.iter().any(|pose| pose.body.layer() == Layer::Back));
}

#[test]
fn frozen_saves_of_format_2_from_every_mode_go_on() {
    let of_motion = resumes(include_str!("../data/motion-v2.txt"), 660, forgiving_player);
    let of_script = resumes(include_str!("../data/player-v2.txt"), 660, scripted_player);
    for saved in [of_motion, of_script] {
        assert_eq!(HashSet::<Mode>::from_iter(saved.iter().map(|(pose, _)| pose.mode)).len(), 9);
    }
}

#[test]
fn frozen_saves_of_the_jump_buffer_go_on() {
    for fixture in
        [include_str!("../data/jump-buffer-v1.txt"), include_str!("../data/jump-buffer-v2.txt")]
    {
        let waiting = resumes(fixture, 30, buffered_presses);
        assert!(waiting.contains(&true) && waiting.contains(&false));
    }
}

#[test]
fn frozen_saves_of_the_ledge_grace_go_on() {
    for fixture in
        [include_str!("../data/ledge-grace-v1.txt"), include_str!("../data/ledge-grace-v2.txt")]
    {
        let allowed = resumes(fixture, 12, grace_off_a_ledge);
        assert!(allowed.contains(&true) && allowed.contains(&false));
    }
}

#[test]
fn frozen_saves_of_plain_values_go_on() {
    for fixture in [include_str!("../data/values-v1.txt"), include_str!("../data/values-v2.txt")] {
        assert_eq!(resumes(fixture, 8, kept_values).len(), 6);
    }
}
