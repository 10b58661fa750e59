//! The file that the options are kept in.

use std::path::PathBuf;

use anyhow::Result;
use burr_data::settings::Settings;

use super::stored;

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

    /// What it holds. One that cannot be understood is moved aside, with a note to show the user.
    pub fn load(&self) -> Result<(Settings, Option<String>)> {
        stored::load(&self.0, Settings::parse)
    }

    /// Replaces what it holds.
    pub fn save(&self, settings: &Settings) -> Result<()> {
        stored::save(&self.0, &settings.to_string())
    }
}
