//! Writing the user's files.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Replaces the file at `path` in one step, so that tests that run side by side cannot mix two texts.
pub(crate) fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where a temporary file is for its owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}
