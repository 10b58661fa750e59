//! Saving a session, and going on from a save.

use std::collections::VecDeque;

use animas::{Lost, Patched, Save, SaveError};
use anyhow::{Context, Result, anyhow, ensure};
use burr_data::level::Levels;
use burr_data::recording::Recording;
use burr_data::saved_game::SavedGame;
use burr_scripts::game;

use super::Session;
use super::history::History;
use super::trace::Trace;

impl Session {
    /// The game as it stands.
    pub fn save(&self) -> Result<SavedGame> {
        self.save_after(self.recording.pads.len())
    }

    /// The game as it stood after so many `frames`, which must be within its history.
    pub(crate) fn save_after(&self, frames: usize) -> Result<SavedGame> {
        let pads = &self.recording.pads[..frames];
        let game = self.history.game_before_last(pads).context("the history is too short")?;
        Ok(SavedGame {
            recording: Recording { pads: pads.to_vec(), ..self.recording },
            is_whole: self.is_whole,
            scripts: game.save()?,
        })
    }

    /// Goes on from `saved`, and says how that followed any edits to the scripts. The recording
    /// still begins where the saved game began. The trace and the history begin here.
    pub fn resume(levels: &Levels, saved: &SavedGame, depth: usize) -> Result<(Self, Patched)> {
        let recording = saved.recording.clone();
        ensure!(recording.levels == Some(levels.hash()), "it was saved on other levels");
        let mut game = game(levels.clone(), recording.setup);
        let patched = game.load_patched(&saved.scripts).map_err(in_short)?;
        let session = Self {
            history: History::new(game, &recording.pads, depth),
            recording,
            is_whole: saved.is_whole,
            samples: VecDeque::new(),
            trace: Trace::new(),
        };
        Ok((session, patched))
    }

    /// The frames that were played before it was resumed.
    pub fn first_frame(&self) -> usize {
        self.history.first_frame()
    }

    /// Whether a replay of its recording leads here.
    pub fn is_recorded_whole(&self) -> bool {
        self.is_whole
    }
}

fn in_short(error: SaveError) -> anyhow::Error {
    let SaveError::Lost(first) = &error else { return error.into() };
    let losses = [&**first].into_iter().chain(&first.others);
    let mut lines = Vec::from_iter(losses.map(line_for));
    lines.dedup();
    anyhow!(lines.join("\n"))
}

/// Leaves out the way down to the loss, which in a whole game fills the window.
fn line_for(lost: &Lost) -> String {
    match lost.file {
        "" => lost.to_string(),
        file => format!("{file}:{}: {}; {}", lost.line, lost.cause, lost.remedy),
    }
}
