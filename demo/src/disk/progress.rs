//! The file that progress is kept in.

use std::path::PathBuf;

use anyhow::Result;
use burr_data::progress::Progress;

use super::stored;

/// The file that progress is kept in.
#[derive(Debug)]
pub struct ProgressFile(pub PathBuf);

impl ProgressFile {
    /// Its place in the user's data folder.
    pub fn of_user() -> Option<Self> {
        stored::path_of("progress.txt").map(Self)
    }

    /// What it holds. One that cannot be understood is moved aside, with a note to show the user.
    pub fn load(&self) -> Result<(Progress, Option<String>)> {
        stored::load(&self.0, Progress::parse)
    }

    /// Adds `progress` to what the file holds, which another run of the game may have raised.
    pub fn add(&self, progress: Progress) -> Result<()> {
        stored::save(&self.0, self.load()?.0.merged(progress).to_file())
    }
}

/// Keeps the progress on disk. Trouble with that is reported, and never stops the game.
#[derive(Default)]
pub struct Keeper {
    pub file: Option<ProgressFile>,
    pub kept: Progress,
}

impl Keeper {
    /// Also gives what the player should be told.
    pub fn open(file: Option<ProgressFile>) -> (Self, Option<String>) {
        match file.as_ref().map(ProgressFile::load) {
            Some(Ok((kept, note))) => (Self { file, kept }, note),
            Some(Err(error)) => {
                (Self::default(), Some(format!("progress will not be saved: {error:#}")))
            }
            None => (Self::default(), None),
        }
    }

    pub fn keep(&mut self, progress: Progress) {
        let merged = self.kept.merged(progress);
        if merged == self.kept {
            return;
        }
        self.kept = merged;
        if let Some(file) = &self.file
            && let Err(error) = file.add(merged)
        {
            warn!("progress was not saved: {error:#}");
        }
    }
}
