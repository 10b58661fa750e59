//! A game being played: its recording, its trace, and its history for rewinding.

mod history;
mod saving;
mod subjects;
mod trace;

use std::collections::VecDeque;

use animas::prelude::*;
use animas_platformer::{Body, DVec2};
use anyhow::{Result, ensure};
use burr_data::frame::Frame;
use burr_data::level::Levels;
use burr_data::overlay::{Inspection, PLOTTED_FRAMES, Sample, Subject};
use burr_data::pad::Pad;
use burr_data::recording::Recording;
use burr_data::setup::{Setup, Start};
use burr_scripts::game;

use history::History;
use trace::Trace;

pub use history::Moment;

/// A run of the game.
pub struct Session {
    recording: Recording,
    /// Whether the recording has every frame since the game began.
    is_whole: bool,
    history: History,
    /// One for each frame outside a pause, newest first.
    samples: VecDeque<Option<Sample>>,
    trace: Trace,
}

impl Session {
    /// A new game, which can be rewound by `depth` frames.
    pub fn new(levels: &Levels, setup: Setup, depth: usize) -> Self {
        Self {
            recording: Recording { setup, levels: Some(levels.hash()), pads: Vec::new() },
            is_whole: true,
            history: History::new(game(levels.clone(), setup), &[], depth),
            samples: VecDeque::new(),
            trace: Trace::new(),
        }
    }

    /// A new game that is set up as `recording` was, if these are the levels that it was played on.
    pub fn for_replay(levels: &Levels, recording: &Recording, depth: usize) -> Result<Self> {
        let ours = levels.hash();
        let theirs = recording.levels.unwrap_or(ours);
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
        Self::new(levels, Setup { start, ..self.recording.setup }, self.history.depth)
    }

    /// Plays one frame.
    pub fn step(&mut self, pad: Pad) -> &Frame {
        self.history.step(pad);
        let now = self.history.now();
        self.trace.add_row(self.recording.pads.len(), &now.frame, pad);
        self.recording.pads.push(pad);
        if !now.is_paused() {
            let view = &now.frame.view;
            // Behind a special stage, the level's hero stands still.
            let scene = view.scene.as_ref().filter(|_| !view.screen.is_special());
            let hero = scene.map(|scene| &scene.heroes[0]);
            self.samples
                .push_front(hero.map(|hero| Sample { feet: hero.feet, velocity: hero.velocity }));
            self.samples.truncate(self.history.depth + PLOTTED_FRAMES);
        }
        &now.frame
    }

    /// Goes back one frame, and past any pause, in the recording and the trace too. Tells whether it
    /// could: it stops at the start of the level.
    pub fn rewind(&mut self) -> bool {
        let played = self.now().played;
        if !self.history.rewind(&self.recording.pads) {
            return false;
        }
        let now = self.history.now();
        self.samples.drain(..played - now.played);
        let undone = self.recording.pads.drain(now.frames..).count();
        self.trace.remove_rows(undone);
        true
    }

    /// How many frames it can be rewound by.
    pub fn rewindable(&self) -> usize {
        self.history.rewindable()
    }

    /// Whether this is the first frame of a level.
    pub fn is_at_start(&self) -> bool {
        self.history.is_at_start()
    }

    /// A copy of the game as it stands.
    pub fn game(&self) -> SaveBoxed<Pad, Frame> {
        self.now().game.clone()
    }

    /// The latest frame.
    pub fn now(&self) -> &Moment {
        self.history.now()
    }

    /// The frame before the latest, to draw between them. After a rewind it may be the latest itself.
    pub fn before(&self) -> &Moment {
        self.history.before()
    }

    /// The hero's recent motion, newest first.
    pub fn samples(&self) -> Vec<Sample> {
        self.samples.iter().take(PLOTTED_FRAMES).map_while(|sample| *sample).collect()
    }

    /// What the overlay shows when `subject` is chosen.
    pub fn inspect(&self, subject: Subject) -> Inspection<'_> {
        let now = self.now();
        Inspection {
            view: &now.frame.view,
            listing: now.listing_or_other(subject),
            running: Subject::ALL.map(|subject| now.listing(subject).is_some()),
            samples: self.samples(),
        }
    }

    /// What has been played.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// What has happened, as CSV with one row a frame.
    pub fn trace(&self) -> &str {
        self.trace.text()
    }
}
