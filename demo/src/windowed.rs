//! Runs a shell in the window.

use std::collections::HashSet;

use anyhow::{Error, Result};
use burr_data::settings::Settings;
use burr_shell::{NOTE_TIME, Shell};
use burr_show::audio::Mix;

use crate::devices::{Placement, Window};
use crate::disk::OptionsFile;

/// A game that is shown as it runs.
pub struct WindowedGame {
    pub window: Window,
    pub shell: Shell,
    file: Option<OptionsFile>,
    /// What the file was last given.
    kept: Settings,
    told: HashSet<&'static str>,
}

impl WindowedGame {
    /// Opens a window for the shell that `start` makes with the player's options.
    pub fn open(
        placement: Option<Placement>,
        start: impl FnOnce(Settings) -> Shell,
    ) -> Result<Self> {
        let (file, kept, trouble) = OptionsFile::open();
        let window = Window::open(&kept, placement)?;
        let shell = start(kept.clone());
        let mut game = Self { window, shell, file, kept, told: HashSet::new() };
        game.shell.window_sizes = game.window.sizes;
        if let Some(trouble) = trouble {
            game.warn(trouble);
        }
        Ok(game)
    }

    /// Plays the frames that are due and shows one picture. Tells whether to go on.
    pub fn turn(&mut self) -> Result<bool> {
        let Some(elapsed) = self.window.poll() else { return Ok(false) };
        let sounds = self.shell.advance(elapsed, &mut self.window.controls);
        self.window.sound(Mix::new(self.shell.tune(), &self.shell.settings), sounds);
        if let Err(error) = self.keep_settings() {
            self.warn(format!("the options were not saved: {error:#}"));
        }
        if self.shell.menu().is_none()
            && let Err(error) = self.window.resize(&self.shell.settings)
        {
            self.warn(format!("{error:#}"));
        }
        self.window.show(self.shell.draw())?;
        Ok(!self.shell.has_ended())
    }

    fn keep_settings(&mut self) -> Result<()> {
        if self.kept == self.shell.settings {
            return Ok(());
        }
        self.kept = self.shell.settings.clone();
        let Some(file) = &self.file else { return Ok(()) };
        file.save(&self.kept)
    }

    /// Tells of `trouble` in the terminal and in the window.
    pub fn warn(&mut self, trouble: String) {
        warn!("{trouble}");
        self.shell.tell(trouble, NOTE_TIME);
    }

    /// The same for a `failure` that may come back on every try, so only the first is told.
    pub fn warn_once(&mut self, failure: &'static str, cause: &Error) {
        if self.told.insert(failure) {
            self.warn(format!("{failure}: {cause:#}"));
        }
    }
}
