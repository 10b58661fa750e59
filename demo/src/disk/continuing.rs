//! The file that Continue's game is kept in.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};
use burr_data::campaign::Campaign;
use burr_shell::Shell;

use super::stored;

/// Keeps one campaign's game on disk.
pub struct ContinueFile {
    path: PathBuf,
    /// What the file holds, as far as this run knows. Another run's newer game is left alone until
    /// this one has something new.
    kept: Option<Vec<u8>>,
    /// A slow disk must not hold up a frame.
    writing: Option<JoinHandle<Result<()>>>,
}

impl ContinueFile {
    /// Its place in the user's data folder.
    pub fn path_of(campaign: Campaign) -> Option<PathBuf> {
        stored::path_of(&format!("continue-{}.sav", campaign.number()))
    }

    /// Has `shell` offer the game at `path`, if there is one. One that cannot go on is moved aside,
    /// with a note to show the user.
    pub fn open(path: PathBuf, shell: &mut Shell) -> Result<(Self, Option<String>)> {
        let (kept, note) = stored::load_bytes(&path, |bytes| {
            // A load runs the scripts. Should they panic, the game must still start.
            let offered = catch_unwind(AssertUnwindSafe(|| shell.offer(bytes)));
            offered.unwrap_or_else(|_| Err(anyhow!("the scripts panic on loading it")))?;
            Ok(Some(bytes.to_vec()))
        })?;
        let note = note.map(|note| {
            format!("The saved game cannot be continued, so it is moved aside.\n{note}")
        });
        Ok((Self { path, kept, writing: None }, note))
    }

    /// Starts to store the game of `shell`, unless the last write is still under way. An error may
    /// be that write's.
    pub fn keep(&mut self, shell: &Shell) -> Result<()> {
        if self.writing.as_ref().is_some_and(|writing| !writing.is_finished()) {
            return Ok(());
        }
        self.wait()?;
        let bytes = shell.to_continue()?;
        if bytes != self.kept {
            self.kept.clone_from(&bytes);
            let path = self.path.clone();
            self.writing = Some(thread::spawn(move || store(&path, bytes)));
        }
        Ok(())
    }

    /// Stores the game of `shell` for the last time.
    pub fn close(mut self, shell: &Shell) -> Result<()> {
        // If that write failed, the next tries again.
        let _ = self.wait();
        self.keep(shell)?;
        self.wait()
    }

    fn wait(&mut self) -> Result<()> {
        let Some(writing) = self.writing.take() else { return Ok(()) };
        let written = writing.join().expect("writing a file does not panic");
        if written.is_err() {
            // No game has these bytes, so the next call writes again.
            self.kept = Some(Vec::new());
        }
        written
    }
}

fn store(path: &Path, bytes: Option<Vec<u8>>) -> Result<()> {
    match bytes {
        Some(bytes) => stored::save(path, bytes),
        None if path.exists() => {
            std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
        }
        None => Ok(()),
    }
}
