//! The files that the game keeps for the player.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use burr_data::text::decode;

use super::read::read;
use super::write::{set_aside, write};

/// The place of the file called `name` in the user's data folder.
pub(super) fn path_of(name: &str) -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("burr").join(name))
}

/// What a text file holds, as [`load_bytes`] gives it.
pub(super) fn load<T: Default>(
    path: &Path,
    parse: fn(&str) -> Result<T>,
) -> Result<(T, Option<String>)> {
    load_bytes(path, |bytes| parse(&decode(bytes)))
}

/// What a file holds. One that cannot be understood is moved aside, with a note to show the user.
pub(super) fn load_bytes<T: Default>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<(T, Option<String>)> {
    if !path.exists() {
        return Ok((T::default(), None));
    }
    match read(path).and_then(|bytes| parse(&bytes)) {
        Ok(value) => Ok((value, None)),
        Err(error) => {
            let aside = set_aside(path)?;
            let note = format!("{}: {error:#}; it is kept as {}", path.display(), aside.display());
            Ok((T::default(), Some(note)))
        }
    }
}

/// Writes a file, and makes its folder if need be.
pub(super) fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder of {}", path.display()))?;
    }
    write(path, bytes.as_ref())
}
