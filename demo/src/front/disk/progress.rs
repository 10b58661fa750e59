//! The file that progress is kept in.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::read::read;
use super::write::{set_aside, write};
use crate::progress::Progress;
use crate::text::decode;

/// The file that progress is kept in.
#[derive(Debug)]
pub struct ProgressFile(pub PathBuf);

impl ProgressFile {
    /// Its place in the user's data folder.
    pub fn of_user() -> Option<Self> {
        Some(Self(dirs::data_dir()?.join("burr").join("progress.txt")))
    }

    /// What it holds. One that cannot be understood is moved aside, with a note to show the user.
    pub fn load(&self) -> Result<(Progress, Option<String>)> {
        let Self(path) = self;
        if !path.exists() {
            return Ok((Progress::default(), None));
        }
        match read(path).and_then(|bytes| Progress::parse(&decode(&bytes))) {
            Ok(progress) => Ok((progress, None)),
            Err(error) => {
                let aside = set_aside(path)?;
                let note =
                    format!("{}: {error:#}; it is kept as {}", path.display(), aside.display());
                Ok((Progress::default(), Some(note)))
            }
        }
    }

    /// Adds `progress` to what the file holds, which another run of the game may have raised.
    pub fn add(&self, progress: Progress) -> Result<()> {
        let Self(path) = self;
        let merged = self.load()?.0.merged(progress);
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder of {}", path.display()))?;
        }
        write(path, merged.to_file().as_bytes())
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
