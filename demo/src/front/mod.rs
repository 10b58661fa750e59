//! The front end: the only code that sees a clock or a device.

#[cfg(feature = "sound")]
mod audio;
mod clip;
mod controls;
#[cfg(feature = "gamepad")]
mod gamepad;
pub mod play;
mod player;
pub mod race;
pub mod replay;
mod window;

use std::path::Path;

use anyhow::Result;
use burr::level::{Kind, Level, Levels};

/// Writes a line to standard output.
fn print(line: &str) -> Result<()> {
    burr::files::write(Path::new("-"), format!("{line}\n").as_bytes())
}

/// The level at `path`, with its warnings shown, or else the game's own levels.
fn load_levels(path: Option<&Path>) -> Result<Levels> {
    let Some(path) = path else { return Ok(Levels::built_in()) };
    Level::load(path).map(with_warnings_shown)
}

fn with_warnings_shown(level: Level) -> Levels {
    level.warnings.iter().for_each(|warning| warn!("warning: {warning}"));
    Levels::only(level)
}

pub fn check(path: &Path) -> Result<()> {
    let levels = load_levels(Some(path))?;
    let count = |wanted: fn(Kind) -> bool| {
        levels[0].things.iter().filter(|thing| wanted(thing.kind)).count()
    };
    if count(|kind| kind == Kind::Goal) == 0 {
        warn!("note: there is no `goal`, so the level cannot be finished");
    }
    let (size, rings, others) = (
        levels[0].bounds.1 - levels[0].bounds.0,
        count(|kind| kind == Kind::Ring),
        count(|kind| kind != Kind::Ring),
    );
    let (shapes, tiles, hash) = (levels[0].shapes.len(), levels[0].tiles.len(), levels.hash());
    print(&format!(
        "ok: {:.0} by {:.0} px, {shapes} shapes, {tiles} tiles, {rings} rings, {others} other things, hash {hash:016x}",
        size.x, size.y
    ))
}
