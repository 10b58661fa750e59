//! Keeps the options, the progress and Continue's game. Trouble with that never stops the game.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use burr_data::campaign::Campaign;
use burr_data::progress::Progress;
use burr_data::settings::Settings;
use burr_shell::{NOTE_TIME, Shell};

use crate::storage::Entry;

/// It writes only what has changed since it last read or wrote, so an idle tab undoes nothing that
/// another has done.
pub struct Keeper {
    options: Entry,
    progress: Entry,
    /// Missing if the entry could be neither read nor moved aside, so that it is not overwritten.
    game: Option<Entry>,
    pub kept_settings: Settings,
    pub kept_progress: Progress,
    kept_game: Option<Vec<u8>>,
    /// What the player is yet to be told.
    news: Vec<String>,
    /// A failure comes back on every try, so it is told only when it begins.
    failure: Option<String>,
}

impl Keeper {
    /// Reads the options and the progress.
    pub fn open() -> Self {
        let mut keeper = Self {
            options: Entry::named("options.txt"),
            progress: Entry::named("progress.txt"),
            game: None,
            kept_settings: Settings::default(),
            kept_progress: Progress::default(),
            kept_game: None,
            news: Vec::new(),
            failure: None,
        };
        let (settings, mistakes) = keeper.accept(keeper.options.load(Settings::parse));
        keeper.kept_settings = settings;
        keeper.news.extend(mistakes.iter().map(|mistake| format!("the options: {mistake}")));
        keeper.kept_progress = keeper.accept(keeper.progress.load(Progress::parse));
        keeper
    }

    /// Has `shell` offer the saved game of `campaign`, and show any trouble so far.
    pub fn offer(&mut self, campaign: Campaign, shell: &mut Shell) {
        let entry = Entry::named(&format!("continue-{}.sav", campaign.number()));
        let loaded = entry.load(|text| {
            let bytes = BASE64_STANDARD.decode(text)?;
            shell.offer(&bytes)?;
            Ok(Some(bytes))
        });
        self.game = loaded.is_ok().then_some(entry);
        self.kept_game = self.accept(loaded);
        self.tell(shell);
    }

    /// Stores whatever `shell` has that is new.
    pub fn keep(&mut self, shell: &mut Shell) {
        let settings = self.keep_settings(&shell.settings);
        let progress = self.keep_progress(shell.achieved());
        let game = self.keep_game(shell);
        match settings.and(progress).and(game) {
            Ok(()) if self.game.is_some() => self.failure = None,
            Ok(()) => {}
            Err(error) => self.fail(&error),
        }
        self.tell(shell);
    }

    /// Why the game is not being saved, if it is not.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    fn keep_settings(&mut self, settings: &Settings) -> Result<()> {
        if *settings == self.kept_settings {
            return Ok(());
        }
        let ((_, mistakes), _) = self.options.load(Settings::parse)?;
        if !mistakes.is_empty() {
            self.options.set_aside()?;
        }
        self.options.save(&settings.to_string())?;
        self.kept_settings.clone_from(settings);
        Ok(())
    }

    fn keep_progress(&mut self, achieved: Progress) -> Result<()> {
        let progress = self.kept_progress.merged(achieved);
        if progress == self.kept_progress {
            return Ok(());
        }
        let (stored, _) = self.progress.load(Progress::parse)?;
        self.progress.save(&stored.merged(progress).to_file())?;
        self.kept_progress = progress;
        Ok(())
    }

    fn keep_game(&mut self, shell: &Shell) -> Result<()> {
        let Some(entry) = &self.game else { return Ok(()) };
        let game = shell.to_continue()?;
        if game == self.kept_game {
            return Ok(());
        }
        match &game {
            Some(bytes) => entry.save(&BASE64_STANDARD.encode(bytes))?,
            None => entry.remove()?,
        }
        self.kept_game = game;
        Ok(())
    }

    /// What was loaded, or else the default.
    fn accept<T: Default>(&mut self, loaded: Result<(T, Option<String>)>) -> T {
        match loaded {
            Ok((value, note)) => {
                self.news.extend(note);
                value
            }
            Err(error) => {
                self.fail(&error);
                T::default()
            }
        }
    }

    fn fail(&mut self, error: &anyhow::Error) {
        let failure = format!("Your game is not being saved: {error:#}.");
        if self.failure.is_none() {
            self.news.push(failure.clone());
        }
        self.failure = Some(failure);
    }

    fn tell(&mut self, shell: &mut Shell) {
        if !self.news.is_empty() {
            shell.tell(std::mem::take(&mut self.news).join("\n"), NOTE_TIME);
        }
    }
}
