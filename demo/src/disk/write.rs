//! Writing users' files, so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

/// Replaces the file at `path` in one step, so that a crash leaves the old one whole.
/// The path `-` is standard output.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = if path == Path::new("-") { print(bytes) } else { replace(path, bytes) };
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn print(bytes: &[u8]) -> io::Result<()> {
    match io::stdout().write_all(bytes) {
        // A reader such as `head` may leave early.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = resolved(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// One result for several writes, all of which have been tried. It names each that failed.
pub fn all_of(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let failures = Vec::from_iter(
        results.into_iter().filter_map(Result::err).map(|error| format!("{error:#}")),
    );
    ensure!(failures.is_empty(), "{}", failures.join("; "));
    Ok(())
}

/// Fails if one of `outputs` is one of `inputs` or another output, or cannot be written. That is better
/// known at once than after an hour's play.
pub fn check_outputs<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let mut taken = Vec::from_iter(inputs.into_iter().flat_map(fs::canonicalize));
    for path in outputs.into_iter().filter(|path| path.as_os_str() != "-") {
        let failure = || format!("cannot write {}", path.display());
        ensure!(!path.is_dir(), "{}: it is a folder", failure());
        if path.exists() && !path.is_file() {
            continue;
        }
        let file = resolved(path).with_context(failure)?;
        ensure!(
            !taken.contains(&file),
            "{}: this command already reads or writes that file",
            failure()
        );
        tempfile::tempfile_in(file.parent().unwrap_or(&file)).with_context(failure)?;
        taken.push(file);
    }
    Ok(())
}

/// The one true name of a file that may not exist yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|error| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
        Ok(fs::canonicalize(folder)?.join(name))
    })
}

/// Moves a file to the first free name of `NAME.1.EXT`, `NAME.2.EXT` and so on, and gives that.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let extension = path
        .extension()
        .map(|extension| format!(".{}", extension.to_string_lossy()))
        .unwrap_or_default();
    let mut names = (1..100_000).map(|number| path.with_extension(format!("{number}{extension}")));
    let free = names
        .find(|name| !name.exists())
        .ok_or_else(|| anyhow!("there is no free name beside {}", path.display()))?;
    fs::rename(path, &free).with_context(|| format!("cannot move {} aside", path.display()))?;
    Ok(free)
}
