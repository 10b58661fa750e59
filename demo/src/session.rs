//! A game being played: its recording, its trace, and the snapshots that rewinding goes back to.

use std::collections::VecDeque;
use std::fmt::Write;

use animas::prelude::*;
use animas_platformer::{Body, DVec2};
use anyhow::{Result, ensure};

use crate::game::{FRAME, Frame, Setup, Start, game};
use crate::level::Levels;
use crate::pad::Pad;
use crate::recording::Recording;

/// How far back rewinding goes: 30 seconds.
pub const REWIND_FRAMES: usize = 30 * 60;
const TRACE_HEADER: &str = "frame,mode,grounded,x,y,vx,vy,rings,lives,screen,buttons\n";

/// The game just after one frame. It is a plain value, so keeping it is all that rewinding takes.
#[derive(Clone)]
pub struct Moment {
    game: Boxed<Pad, Frame>,
    /// What the game showed.
    pub frame: Frame,
    /// The active line of the motion script, if that ran.
    pub line: Option<u32>,
    /// The length of the trace so far.
    traced: usize,
}

/// A run of the game.
pub struct Session {
    recording: Recording,
    /// Never empty. The last is the present.
    history: VecDeque<Moment>,
    /// How many frames back the history goes.
    depth: usize,
    trace: String,
}

impl Session {
    /// A new game, which can be rewound by `depth` frames.
    pub fn new(levels: &Levels, setup: Setup, depth: usize) -> Self {
        // One sample with nothing held comes first, so that a button held on frame 0 is a press.
        let mut game = game(levels.clone(), setup).boxed();
        let frame = game.step(Tick::FIRST, Pad::default());
        let history =
            VecDeque::from([Moment { game, frame, line: None, traced: TRACE_HEADER.len() }]);
        Self {
            recording: Recording { setup, levels: Some(levels.hash()), pads: Vec::new() },
            history,
            depth,
            trace: TRACE_HEADER.into(),
        }
    }

    /// A new game that is set up as `recording` was, if these are the levels that it was played on.
    pub fn for_replay(levels: &Levels, recording: &Recording, depth: usize) -> Result<Self> {
        let (theirs, ours) = (recording.levels.unwrap_or(levels.hash()), levels.hash());
        ensure!(
            theirs == ours,
            "it was recorded on other levels ({theirs:016x}, not {ours:016x}); pass its level with --level, or remove its `levels` line to play it here anyway"
        );
        if let Start::Level(level) | Start::Within(level, _) = recording.setup.start {
            ensure!(
                level < levels.len(),
                "it begins in level {}, but --level gives only one",
                level + 1
            );
        }
        if let Start::Within(level, feet) = recording.setup.start {
            ensure!(
                levels[level].has_room(feet),
                "it begins at {feet}, where there is no room for Burr"
            );
        }
        Ok(Self::new(levels, recording.setup, depth))
    }

    /// A new game in the first of `levels`. Burr stays where he is, if he has room there and a floor below.
    pub fn moved_to(&self, levels: &Levels) -> Self {
        let level = &levels[0];
        let hero = self.now().frame.view.scene.as_ref().map(|scene| scene.heroes[0]);
        let feet = hero.filter(|hero| !hero.is_dying() && !hero.has_finished).map(|hero| hero.feet);
        let has_floor = |feet: DVec2| {
            [-1.0, 0.0, 1.0].into_iter().any(|side| {
                let waist = feet + Body::HALF_SIZE * DVec2::new(side, -1.0);
                level.terrain.floor_below(waist, level.bounds.1.y - waist.y).is_some()
            })
        };
        let start = match feet {
            Some(feet) if level.has_room(feet) && has_floor(feet) => Start::Within(0, feet),
            _ => Start::Level(0),
        };
        Self::new(levels, Setup { start, ..self.recording.setup }, self.depth)
    }

    /// Plays one frame.
    pub fn step(&mut self, pad: Pad) -> &Frame {
        let number = self.recording.pads.len();
        let mut game = self.now().game.clone();
        let (frame, report) =
            game.watch(if number == 0 { Tick::FIRST } else { Tick::new(FRAME) }, pad);
        let line =
            report.active.iter().find(|active| active.script == "player").map(|active| active.line);
        self.recording.pads.push(pad);
        write_row(&mut self.trace, number, &frame, pad);
        self.history.push_back(Moment { game, frame, line, traced: self.trace.len() });
        if self.history.len() > self.depth + 1 {
            self.history.pop_front();
        }
        &self.now().frame
    }

    /// Goes back one frame, in the recording too, and tells whether it could.
    pub fn rewind(&mut self) -> bool {
        let can = self.history.len() > 1;
        if can {
            self.history.pop_back();
            self.recording.pads.pop();
            self.trace.truncate(self.now().traced);
        }
        can
    }

    /// A copy of the game as it stands.
    pub fn game(&self) -> Boxed<Pad, Frame> {
        self.now().game.clone()
    }

    /// The latest frame.
    pub fn now(&self) -> &Moment {
        &self.history[self.history.len() - 1]
    }

    /// The frames that are kept, newest first.
    pub fn recent(&self) -> impl Iterator<Item = &Moment> {
        self.history.iter().rev()
    }

    /// What has been played.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// What has happened, as CSV with one row a frame.
    pub fn trace(&self) -> &str {
        &self.trace
    }
}

fn write_row(trace: &mut String, number: usize, frame: &Frame, pad: Pad) {
    let (screen, buttons) = (frame.view.screen.name(), pad.names().join(" "));
    let hero = frame.view.scene.as_ref().map(|scene| &scene.heroes[0]);
    let mode = hero.map_or_else(
        || "none".into(),
        |hero| {
            if hero.is_dying() {
                "dying".into()
            } else {
                format!("{:?}", hero.pose.mode).to_lowercase()
            }
        },
    );
    let grounded =
        u8::from(hero.is_some_and(|hero| hero.pose.body.is_grounded() && !hero.is_dying()));
    let motion =
        hero.map_or([0.0; 4], |hero| [hero.feet.x, hero.feet.y, hero.velocity.x, hero.velocity.y]);
    // Adding zero turns -0 into 0.
    let [x, y, vx, vy] = motion.map(|figure| (figure * 1e3).round() / 1e3 + 0.0);
    let (rings, lives) = hero.map_or((0, 0), |hero| (hero.rings, hero.lives));
    writeln!(trace, "{number},{mode},{grounded},{x:.3},{y:.3},{vx:.3},{vy:.3},{rings},{lives},{screen},{buttons}").expect("a string takes any text");
}
