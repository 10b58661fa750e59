//! Reading recordings and levels.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::level::Level;
use crate::recording::Recording;
use crate::text::decode;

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

impl Recording {
    /// Reads the file at `path`.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(&decode(&bytes)).with_context(|| path.display().to_string())
    }
}

impl Level {
    /// Reads the map at `path`, with the tilesets, templates and images that it names.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_with_sources(path).0
    }

    /// Also gives the files that it read or tried to read, whether or not it loads.
    pub fn load_with_sources(path: &Path) -> (Result<Self>, Vec<PathBuf>) {
        let sources = RefCell::new(Vec::new());
        let level = Self::from_files(path, &|file| {
            sources.borrow_mut().push(file.to_owned());
            read_regular(file)
        });
        let mut level = level.with_context(|| path.display().to_string());
        for warning in level.iter_mut().flat_map(|level| &mut level.warnings) {
            *warning = format!("{}: {warning}", path.display());
        }
        (level, sources.into_inner())
    }
}
