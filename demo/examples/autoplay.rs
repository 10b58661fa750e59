//! Plays a level by itself, and prints the recording. The first campaign's in `tests/play` come from here:
//!
//! `cargo run --release -p burr --example autoplay -- 1 finish > demo/tests/play/meadow.txt`
//!
//! It is a beam search. The game is a plain value, so trying a move is cloning it and stepping the clone.

use std::collections::HashSet;

use animas::prelude::*;
use burr_data::campaign::Campaign;
use burr_data::frame::{FRAME, Frame, Screen};
use burr_data::level::{Kind, Level};
use burr_data::pad::Button::{Down, Jump, Left, Right, Up};
use burr_data::pad::{Button, Pad};
use burr_data::progress::Progress;
use burr_data::recording::Recording;
use burr_data::setup::{Setup, Start};
use burr_levels::built_in;
use burr_scripts::game;
use clap::{Parser, ValueEnum};

const BEAM: usize = 160;
const MOVE_FRAMES: usize = 8;
const MOST_MOVES: usize = 900;
const RUNNING: &[&[Button]] =
    &[&[Right], &[Right, Jump], &[], &[Left], &[Left, Jump], &[Jump], &[Down]];
const DRIFTING: &[&[Button]] =
    &[&[Right], &[Left], &[Up], &[Down], &[Right, Up], &[Right, Down], &[Left, Up], &[Left, Down]];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Aim {
    /// Reach the goal.
    Finish,
    /// Enter a portal and win its gem.
    Gem,
    /// With all the gems, turn Super and then reach the goal.
    Super,
}

#[derive(Parser)]
struct Options {
    #[arg(value_parser = clap::value_parser!(u8).range(1..=3))]
    level: u8,
    aim: Aim,
    /// Which of the level's portals to enter, counting from the left and from 0.
    #[arg(long, default_value_t = 0)]
    portal: usize,
    /// The gems to start with. Each makes the special stage harder.
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(..7))]
    gems: u8,
}

#[derive(Clone)]
struct Attempt {
    game: SaveBoxed<Pad, Frame>,
    frame: Frame,
    pads: Vec<Pad>,
    /// The boss's health when it was last seen.
    boss: u8,
    /// What pressing buttons and getting hurt have cost.
    cost: f64,
}

impl Attempt {
    fn play(mut self, pad: Pad, frames: usize) -> Self {
        self.cost += if self.pads.last() == Some(&pad) { 0.0 } else { 6.0 }
            + if pad.holds(Jump) { 6.0 } else { 0.0 };
        for _ in 0..frames {
            self.frame = self
                .game
                .step(if self.pads.is_empty() { Tick::FIRST } else { Tick::new(FRAME) }, pad);
            self.pads.push(pad);
            if let Some(scene) = &self.frame.view.scene {
                self.boss = scene
                    .sprites
                    .iter()
                    .find(|sprite| sprite.kind == Kind::Boss)
                    .map_or(self.boss, |boss| boss.health);
                self.cost += if scene.heroes[0].is_dying() {
                    1e4
                } else {
                    300.0 * f64::from(scene.heroes[0].spilled.min(1))
                };
            }
        }
        self
    }

    fn has_reached(&self, options: &Options) -> bool {
        match options.aim {
            Aim::Gem => self.frame.progress.gems > options.gems,
            _ => matches!(self.frame.view.screen, Screen::Results { .. }),
        }
    }

    /// How promising it is, and a coarse state by which near-copies are dropped.
    fn rating(&self, options: &Options, level: &Level) -> (f64, [i64; 4]) {
        let Some(scene) = &self.frame.view.scene else { return (f64::MIN, [0; 4]) };
        let places = |kind| {
            level.things.iter().filter(move |thing| thing.kind == kind).map(|thing| thing.at)
        };
        let aim = options.aim;
        let hero = scene.heroes[0];
        let portal = places(Kind::Portal).nth(options.portal);
        if let Screen::Special(arena) = &self.frame.view.screen {
            let score =
                1e5 - 400.0 * f64::from(arena.sparks_left) - arena.burr.distance(arena.spark)
                    + 50.0 * arena.time_left.as_secs_f64();
            let is_wanted =
                aim == Aim::Gem && portal.is_some_and(|at| at.distance(hero.feet) < 99.0);
            return (
                if is_wanted { score } else { f64::MIN },
                [arena.burr.x as i64 / 6, arena.burr.y as i64 / 6, arena.sparks_left.into(), -1],
            );
        }
        let progress = match (aim, portal, places(Kind::Boss).next().filter(|_| self.boss > 0)) {
            (Aim::Gem, Some(portal), _) => {
                -(hero.feet.x - portal.x).abs()
                    - if (hero.feet.x - portal.x).abs() < 300.0 {
                        2.0 * (hero.feet.y - portal.y).abs().min(250.0)
                    } else {
                        500.0
                    }
            }
            (_, _, Some(boss)) => hero.feet.x.min(2.0 * boss.x - hero.feet.x).min(boss.x - 150.0),
            _ => {
                hero.feet.x.min(places(Kind::Goal).next().map_or(f64::MAX, |goal| goal.x))
                    + 0.3 * hero.velocity.x.max(0.0)
            }
        };
        let rings = if aim == Aim::Super {
            150.0 * f64::from(if hero.is_super { 80 } else { hero.rings.min(50) })
        } else {
            12.0 * f64::from(hero.rings)
        };
        let score = progress + rings - 600.0 * f64::from(self.boss)
            + 1e4 * f64::from(hero.has_finished)
            - self.cost;
        (
            score,
            [
                hero.feet.x as i64 / 24,
                hero.feet.y as i64 / 24,
                hero.velocity.x as i64 / 90,
                hero.velocity.y as i64 / 200,
            ],
        )
    }
}

fn main() -> Result<(), String> {
    let options = Options::parse();
    let levels = built_in(Campaign::First);
    let level = usize::from(options.level - 1);
    let all_gems = options.aim == Aim::Super;
    let progress = Progress { gems: options.gems, ..Progress::default() };
    let setup = Setup { start: Start::Level(level), all_gems, progress, ..Setup::default() };
    let mut game = game(levels.clone(), setup);
    let mut beam = vec![Attempt {
        frame: game.step(Tick::FIRST, Pad::default()),
        game,
        pads: Vec::new(),
        boss: 6,
        cost: 0.0,
    }];
    for _ in 0..MOST_MOVES {
        let tries = beam.iter().flat_map(|attempt| {
            let moves = if matches!(attempt.frame.view.screen, Screen::Special(_)) {
                DRIFTING
            } else {
                RUNNING
            };
            moves
                .iter()
                .map(|buttons| attempt.clone().play(buttons.iter().copied().collect(), MOVE_FRAMES))
        });
        let mut rated: Vec<_> =
            tries.map(|attempt| (attempt.rating(&options, &levels[level]), attempt)).collect();
        rated.sort_by(|((a, _), _), ((b, _), _)| b.total_cmp(a));
        let mut seen = HashSet::new();
        beam = rated
            .into_iter()
            .filter(|((_, state), _)| seen.insert(*state))
            .map(|(_, attempt)| attempt)
            .take(BEAM)
            .collect();
        if let Some(done) = beam.iter().find(|attempt| attempt.has_reached(&options)) {
            // It runs on into the next screen.
            let pads = done.clone().play(Pad::default(), 330).pads;
            print!("{}", Recording { setup, levels: Some(levels.hash()), pads });
            return Ok(());
        }
    }
    Err(format!(
        "no way was found; the best attempt got to {:?}",
        beam[0].frame.view.scene.as_ref().map(|scene| scene.heroes[0].feet)
    ))
}
