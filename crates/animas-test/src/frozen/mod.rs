//! Saves of past releases, which every later build must load.

mod awaits;
mod check;
mod file;
mod review;
mod takes;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use animas::__private::{ScriptLine, places};
use animas::{Patched, Save, SaveError};

pub use check::{SaveCoverage, check_frozen_saves};
pub use review::review_patches;

use crate::Failure;
use crate::files::write_whole;
use file::Frozen;

/// For `bevy_animas_test`, whose programs are in an `App`. It is not public API.
pub mod support {
    pub use super::check::check_takes;
    pub use super::review::review_takes;
    pub use super::takes::{Detail, Takes};
    pub use super::{Loaded, Refusal};
}

const EXTENSION: &str = "saves";

/// What a load did, and where it left the scripts.
pub type Loaded = Result<(Patched, Vec<ScriptLine>), Refusal>;

/// Why a frozen save does not load.
pub enum Refusal {
    /// Its program refuses it.
    Load(SaveError),
    /// It has no program to load into, for this reason.
    Other(String),
}

/// Loads a save into a copy of `fresh`.
fn load_into(fresh: &impl Save, bytes: &[u8]) -> Loaded {
    let mut program = fresh.clone();
    let patched = program.load_patched(bytes).map_err(Refusal::Load)?;
    Ok((patched, places(&program).map_err(Refusal::Load)?))
}

fn fault(place: impl Display, cause: impl Display) -> Failure {
    Failure::new(0, format!("{place}: {cause}\n"))
}

/// Where `release` is frozen.
fn file_of(folder: &Path, release: &str) -> Result<PathBuf, Failure> {
    if release.contains(['/', '\\']) || release.is_empty() {
        return Err(Failure::new(0, format!("the release {release:?} cannot name a file\n")));
    }
    Ok(folder.join(format!("{release}.{EXTENSION}")))
}

/// Each save in a release's file, with the number of its line.
fn read_release(path: &Path) -> Result<Vec<(usize, Frozen)>, Failure> {
    let text = fs::read_to_string(path).map_err(|error| fault(path.display(), error))?;
    file::read(&text).map_err(|(line, cause)| fault(format!("{}:{line}", path.display()), cause))
}

fn freeze(path: &Path, saves: &[(Frozen, Vec<String>)]) -> Result<(), Failure> {
    if env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&value.as_str())) {
        let cause =
            "this release has no frozen saves; run the test outside CI, and commit the file";
        return Err(fault(path.display(), cause));
    }
    write_whole(path, &file::write(saves)).map_err(|error| fault(path.display(), error))?;
    tell(&format!("froze {} saves in {}: commit it\n", saves.len(), path.display()));
    Ok(())
}

/// The files of frozen saves in `folder`, in the order of their names.
fn releases(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let unread = |error: io::Error| fault(folder.display(), error);
    let entries = fs::read_dir(folder).map_err(unread)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<PathBuf>>>().map_err(unread)?;
    paths.retain(|path| path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case(EXTENSION)));
    paths.sort();
    Ok(paths)
}

/// Prints where the test harness, which hides `eprintln!` in a test that passes, cannot hide it.
fn tell(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

fn list(heading: &str, lines: &[String]) {
    if !lines.is_empty() {
        tell(&format!("{heading}:\n  {}\n", lines.join("\n  ")));
    }
}
