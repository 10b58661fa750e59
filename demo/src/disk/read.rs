//! Reading recordings, saved games and levels.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use burr_data::level::Level;
use burr_data::recording::Recording;
use burr_data::saved_game::SavedGame;
use burr_data::text::decode;
use burr_levels::load_level;

/// The largest file that the game reads.
const MAX_BYTES: u64 = 32 << 20;

/// The whole of a file, if it is no larger than [`MAX_BYTES`].
pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "the file is larger than the limit of {} MiB",
        MAX_BYTES >> 20
    );
    Ok(bytes)
}

/// Reads a file that a map names. A pipe or a device could make that wait for ever.
fn read_regular(path: &Path) -> Result<Vec<u8>> {
    ensure!(std::fs::metadata(path)?.is_file(), "it is not a regular file");
    read(path)
}

/// Reads the recording at `path`.
pub fn read_recording(path: &Path) -> Result<Recording> {
    let bytes = read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Recording::parse(&decode(&bytes)).with_context(|| path.display().to_string())
}

/// Reads the saved game at `path`.
pub fn read_saved_game(path: &Path) -> Result<SavedGame> {
    let bytes = read(path).with_context(|| format!("cannot read {}", path.display()))?;
    SavedGame::parse(&bytes).with_context(|| path.display().to_string())
}

/// Reads the map at `path`, with the tilesets, templates and images that it names.
pub fn read_level(path: &Path) -> Result<Level> {
    let (level, _) = read_level_and_sources(path);
    level
}

/// Also gives the files that it read or tried to read, whether or not it loads.
pub fn read_level_and_sources(path: &Path) -> (Result<Level>, Vec<PathBuf>) {
    let sources = RefCell::new(Vec::new());
    let level = load_level(path, &|file| {
        sources.borrow_mut().push(file.to_owned());
        read_regular(file)
    });
    let mut level = level.with_context(|| path.display().to_string());
    if let Ok(level) = &mut level {
        for warning in &mut level.warnings {
            *warning = format!("{}: {warning}", path.display());
        }
    }
    (level, sources.into_inner())
}
