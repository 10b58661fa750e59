//! Saves of format version 1, one in each mode. They stand for users' saves, so they never change.

mod common;

use std::collections::HashSet;

use animas::prelude::*;
use animas_platformer::*;
use common::*;

const FRAMES: usize = 560;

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

#[test]
fn frozen_saves_load_and_go_on_as_a_straight_run_does() {
    let straight = Vec::from_iter(run(player(), evenly(FRAME, 0..FRAMES)));
    let mut modes = HashSet::new();
    for line in include_str!("data/saves-v1.txt").lines() {
        let (frame, hex) = line.split_once(' ').unwrap();
        let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        let (mut resumed, from) = (player(), frame.parse::<usize>().unwrap());
        resumed.load(&Vec::from_iter((0..hex.len()).step_by(2).map(byte))).unwrap();
        for (frame, pose) in straight.iter().enumerate().skip(from) {
            assert_eq!(resumed.step(Tick::new(FRAME), frame), *pose, "from {from}, at {frame}");
        }
        modes.insert(straight[from - 1].mode);
    }
    assert_eq!(modes.len(), 9);
}
