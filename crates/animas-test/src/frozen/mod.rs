//! Saves of past releases, which every later build must load.

mod awaits;
mod check;
mod file;
mod review;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use animas::__private::{places, situations};
use animas::{Feeds, Save, SaveError, SignalFn};

pub use check::{SaveCoverage, check_frozen_saves};
pub use review::review_patches;

use crate::files::write_whole;
use crate::{Failure, Timeline};
use awaits::Awaits;
use file::Frozen;

const EXTENSION: &str = "saves";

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

/// What is worth a save of its own.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// Each await.
    Awaits,
    /// Also each branch and stage that runs there, and each clean-up or reply that is held.
    Situations,
}

/// Plays each of `inputs`, notes each script in `met`, and gives the saves to freeze with what each is for.
fn play<'t, S, I>(
    fresh: &S,
    inputs: impl IntoIterator<Item = &'t Timeline<I>>,
    detail: Detail,
    met: &mut Awaits,
) -> Result<Vec<(Frozen, Vec<String>)>, Failure>
where
    S: SignalFn + Save,
    I: Clone + Feeds<S::In> + 't,
{
    let mut reached = Awaits::default();
    let mut seen = BTreeSet::new();
    let mut saves = Vec::new();
    for input in inputs {
        let mut sf = fresh.clone();
        let mut steps = input.steps();
        for tick in 0..=input.values().len() {
            let unsaved = |error: SaveError| {
                Failure::new(tick, format!("saving fails before tick {tick}: {error}\n"))
            };
            let places = places(&sf).map_err(unsaved)?;
            for (script, _) in &places {
                met.meet(script);
            }
            let mut reasons = reached.cover(&places);
            if detail == Detail::Situations {
                let known = seen.len();
                seen.extend(situations(&sf).map_err(unsaved)?);
                if seen.len() > known && reasons.is_empty() {
                    reasons.push("another branch, stage, clean-up or reply".to_owned());
                }
            }
            reasons.extend(saves.is_empty().then(|| "the start".to_owned()));
            let step = steps.next();
            reasons.extend(step.is_none().then(|| "the end".to_owned()));
            if !reasons.is_empty() {
                saves.push((Frozen { tick, bytes: sf.save().map_err(unsaved)? }, reasons));
            }
            if let Some((_, tick, input)) = step {
                sf.step(tick, input.clone().feed());
            }
        }
    }
    Ok(saves)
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
