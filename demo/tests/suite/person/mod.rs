//! A model of a person at the pad, for tests and for `examples/playtest.rs`.
//!
//! It follows a few rules of thumb, and never steps a copy of the game. It sees only what was on the
//! screen 250 ms ago, and each change of its buttons comes up to 4 frames before or after it was meant.
#![allow(dead_code)]

mod fighting;
pub mod lulls;
mod riding;
mod running;
pub mod sight;
mod steering;

use std::collections::VecDeque;

use animas::prelude::*;
use burr_data::campaign::Campaign;
use burr_data::frame::{FRAME, Frame, Screen};
use burr_data::level::{Kind, Levels};
use burr_data::pad::{Button, Pad};
use burr_data::setup::{Setup, Start};
use burr_shell::Session;

use sight::Sight;

/// How old what it sees is, in frames.
pub const REACTION: usize = 15;
/// How far off the moment of a press may be, either way, in frames.
pub const MISTIMING: usize = 4;
/// How long it is from what it sees to the press that it means, in seconds. It allows for this.
const LAG: f64 = (REACTION + MISTIMING) as f64 / 60.0;
/// A level that takes longer than this many frames counts as lost.
const PATIENCE: usize = 5 * 60 * 60;

/// Buttons to hold, and for how many frames.
type Plan = Vec<(Pad, usize)>;

fn hold(buttons: &[Button], frames: usize) -> (Pad, usize) {
    (buttons.iter().copied().collect(), frames)
}

fn toward(gap: f64) -> Button {
    if gap < 0.0 { Button::Left } else { Button::Right }
}

/// Brakes from `speed`.
fn stop(speed: f64) -> Plan {
    match speed.abs() {
        ..70.0 => vec![hold(&[], 2)],
        fast => vec![hold(&[toward(-speed)], (fast / 40.0) as usize), hold(&[], 20)],
    }
}

/// What a player is after.
#[derive(Clone, Copy)]
pub struct Habits {
    pub takes_high_road: bool,
    pub wants_gems: bool,
}

pub struct Person {
    levels: Levels,
    habits: Habits,
    rng: Rng,
    now: usize,
    /// The frames that have yet to reach its mind, oldest first.
    unseen: VecDeque<Frame>,
    /// What it means to hold on each of the next frames.
    meant: VecDeque<Pad>,
    last_meant: Pad,
    /// The changes that its fingers have yet to make, and when.
    changes: VecDeque<(usize, Pad)>,
    held: Pad,
    runner: running::Runner,
}

impl Person {
    pub fn new(levels: &Levels, habits: Habits, seed: u64) -> Self {
        Self {
            levels: levels.clone(),
            habits,
            rng: Rng::new(seed),
            now: 0,
            unseen: VecDeque::new(),
            meant: VecDeque::new(),
            last_meant: Pad::default(),
            changes: VecDeque::new(),
            held: Pad::default(),
            runner: running::Runner::default(),
        }
    }

    /// Shows it a frame, and gives the buttons that it holds for the next.
    pub fn respond(&mut self, frame: &Frame) -> Pad {
        self.now += 1;
        self.unseen.push_back(frame.clone());
        if self.unseen.len() > REACTION + 1 {
            let before = self.unseen.pop_front().expect("it is not empty");
            if self.meant.is_empty() {
                for (pad, frames) in self.plan(&before) {
                    self.meant.extend(std::iter::repeat_n(pad, frames));
                }
            }
        }
        let meant = self.meant.pop_front().unwrap_or_default();
        if meant != std::mem::replace(&mut self.last_meant, meant) {
            let due = self.now + self.rng.int(0..2 * MISTIMING as i32 + 1) as usize;
            self.changes.push_back((due, meant));
        }
        if let Some((_, pad)) = self.changes.pop_front_if(|(due, _)| *due <= self.now) {
            self.held = pad;
        }
        self.held
    }

    /// `before` is the frame before the one that it now sees.
    fn plan(&mut self, before: &Frame) -> Plan {
        let seen = &self.unseen[0].view;
        match (&seen.screen, &seen.scene, &before.view.screen) {
            (Screen::Special(arena), _, Screen::Special(before)) => steering::plan(before, arena),
            (Screen::Play, Some(scene), _) => {
                let sight = Sight::of(&self.levels[scene.level], scene);
                match scene.boss() {
                    Some(boss) => fighting::plan(&sight, boss, &mut self.rng),
                    None => self.runner.plan(&sight, self.habits, self.now),
                }
            }
            (Screen::Title { .. } | Screen::Ending, ..) => {
                vec![hold(&[], 90), hold(&[Button::Jump], 10), hold(&[], 30)]
            }
            _ => vec![hold(&[], 1)],
        }
    }
}

/// A game that begins at `start` with no progress. The campaign only chooses the menus.
pub fn setup(start: Start) -> Setup {
    Setup { start, ..Setup::new(Campaign::Third) }
}

/// Each frame of a game, with the buttons that `player` held for it on seeing the one before.
pub fn played(
    levels: &Levels,
    setup: Setup,
    mut player: impl FnMut(&Frame) -> Pad,
) -> impl Iterator<Item = (Pad, Frame)> {
    let session = Session::new(levels, setup, 0);
    let mut game = session.game();
    let mut frame = session.now().frame.clone();
    (0..).map(move |number| {
        let pad = player(&frame);
        frame = game.step(if number == 0 { Tick::FIRST } else { Tick::new(FRAME) }, pad);
        (pad, frame.clone())
    })
}

/// The frames of one try at a level, up to its results or a game over. Odd seeds take the high road.
pub fn try_level(levels: &Levels, level: usize, seed: u64, wants_gems: bool) -> Vec<Frame> {
    let mut person =
        Person::new(levels, Habits { takes_high_road: seed % 2 == 1, wants_gems }, seed);
    until_over(played(levels, setup(Start::Level(level)), |frame| person.respond(frame)), PATIENCE)
}

/// Whether the boss falls to buttons that change at random, in three lives from the last checkpoint.
pub fn luck_beats_boss(levels: &Levels, level: usize, seed: u64) -> bool {
    let checkpoints = levels[level].things.iter().filter(|thing| thing.kind == Kind::Checkpoint);
    let start =
        checkpoints.map(|checkpoint| checkpoint.foot()).next_back().unwrap_or(levels[level].start);
    let mut rng = Rng::new(seed);
    let mut pad = Pad::default();
    let masher = |frame: &Frame| {
        if rng.chance(0.07) {
            let odds = [
                (Button::Left, 0.35),
                (Button::Right, 0.35),
                (Button::Jump, 0.45),
                (Button::Down, 0.3),
            ];
            pad =
                odds.into_iter().filter(|(_, odds)| rng.chance(*odds)).map(|(it, _)| it).collect();
        }
        // It walks in, with the rings on the way, whenever the fight is not on.
        let is_on = frame.view.scene.as_ref().is_some_and(|scene| scene.boss().is_some());
        if is_on { pad } else { Pad::from_iter([Button::Right]) }
    };
    let play = played(levels, setup(Start::Within(level, start)), masher);
    finishing_time(&until_over(play, PATIENCE)).is_some()
}

/// The frames up to a level's results or a game over, or else the first `most`.
pub fn until_over(play: impl Iterator<Item = (Pad, Frame)>, most: usize) -> Vec<Frame> {
    let mut frames = Vec::new();
    for (_, frame) in play.take(most) {
        let is_over = matches!(frame.view.screen, Screen::Results { .. } | Screen::GameOver);
        frames.push(frame);
        if is_over {
            break;
        }
    }
    frames
}

/// The level's time in frames, if it was finished.
pub fn finishing_time(frames: &[Frame]) -> Option<u32> {
    match frames.last()?.view.screen {
        Screen::Results { frames, .. } => Some(frames),
        _ => None,
    }
}

/// Whether a seed's player wins the gem, when it is put into the first level's first gateway.
pub fn wins_first_gem(levels: &Levels, seed: u64) -> bool {
    let mut person = Person::new(levels, Habits { takes_high_road: false, wants_gems: true }, seed);
    let is_special = |frame: &Frame| matches!(frame.view.screen, Screen::Special(_));
    let mut gateways = levels[0].things.iter().filter(|thing| thing.kind == Kind::Gateway);
    let Some(gateway) = gateways.next() else { return false };
    played(levels, setup(Start::Within(0, gateway.foot())), |frame| person.respond(frame))
        .take(PATIENCE)
        .skip_while(|(_, frame)| !is_special(frame))
        .take_while(|(_, frame)| is_special(frame))
        .any(|(_, frame)| frame.progress.gems == 1)
}
