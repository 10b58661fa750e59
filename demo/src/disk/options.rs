//! The file that the options are kept in.

use std::path::PathBuf;

use anyhow::Result;
use burr_data::settings::Settings;

use super::stored;
use super::write::set_aside;

/// The file that the options are kept in.
#[derive(Debug)]
pub struct OptionsFile(pub PathBuf);

impl OptionsFile {
    /// The user's file if it can be saved to, what it holds, and any trouble to tell of.
    pub fn open() -> (Option<Self>, Settings, Option<String>) {
        let file = stored::path_of("options.txt").map(Self);
        match file.as_ref().map(Self::load) {
            Some(Ok((settings, note))) => (file, settings, note),
            Some(Err(error)) => (
                None,
                Settings::default(),
                Some(format!("the options will not be saved: {error:#}")),
            ),
            None => (None, Settings::default(), None),
        }
    }

    /// What it holds, with a note to show the user if a line is skipped, or if the whole file cannot
    /// be understood and is moved aside.
    pub fn load(&self) -> Result<(Settings, Option<String>)> {
        let ((settings, mistakes), damage) = stored::load(&self.0, Settings::parse)?;
        if mistakes.is_empty() {
            return Ok((settings, damage));
        }
        Ok((settings, Some(format!("{}: {}", self.0.display(), mistakes.join("; ")))))
    }

    /// Replaces what it holds. A file with mistakes is first moved aside, so that its skipped lines are not lost.
    pub fn save(&self, settings: &Settings) -> Result<()> {
        let ((_, mistakes), _) = stored::load(&self.0, Settings::parse)?;
        if !mistakes.is_empty() {
            set_aside(&self.0)?;
        }
        stored::save(&self.0, settings.to_string())
    }
}
