//! One file for each command, and what they share.

pub mod check;
mod page;
pub mod play;
pub mod race;
pub mod replay;

use std::path::{Path, PathBuf};

use anyhow::Result;
use burr_data::campaign::Campaign;
use burr_data::level::{Level, Levels};
use burr_levels::built_in;

use crate::disk;

/// Writes a line to standard output.
fn print(line: &str) -> Result<()> {
    disk::write(Path::new("-"), format!("{line}\n").as_bytes())
}

/// The level at `path` and the files that it was read from, or else those of `campaign`.
fn load_levels(path: Option<&Path>, campaign: Campaign) -> Result<(Levels, Vec<PathBuf>)> {
    let Some(path) = path else { return Ok((built_in(campaign), Vec::new())) };
    let (level, sources) = disk::read_level_and_sources(path);
    Ok((with_warnings_shown(level?), sources))
}

fn with_warnings_shown(level: Level) -> Levels {
    for warning in &level.warnings {
        warn!("warning: {warning}");
    }
    Levels::only(level)
}
