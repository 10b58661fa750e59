//! What lasts from one run of the game to the next: gems and best times.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::files;

/// How many gems there are.
pub const ALL_GEMS: u8 = 7;
const VERSION: &str = "1";

/// Gems and best times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// How many gems have been won.
    pub gems: u8,
    /// The best time of each level that has been finished, in frames.
    pub best: [Option<u32>; 3],
}

impl Progress {
    /// The better half of each figure.
    #[must_use]
    pub fn merged(self, other: Self) -> Self {
        let best = std::array::from_fn(|level| {
            self.best[level].into_iter().chain(other.best[level]).min()
        });
        Self { gems: self.gems.max(other.gems), best }
    }

    /// How many levels can be chosen: those finished, and the next.
    pub fn levels_open(&self) -> usize {
        self.best.iter().rposition(Option::is_some).map_or(1, |last| last + 2)
    }

    /// Takes in a `gems` or a `best` line, and tells whether it was one.
    pub(crate) fn read_line(&mut self, words: &[&str]) -> Result<bool> {
        match words {
            ["gems", count] => {
                self.gems = count
                    .parse()
                    .ok()
                    .filter(|count| *count <= ALL_GEMS)
                    .ok_or_else(|| anyhow!("`gems` takes a number from 0 to {ALL_GEMS}"))?;
            }
            ["best", level, frames] => {
                let slot = level
                    .parse::<usize>()
                    .ok()
                    .and_then(|level| self.best.get_mut(level.checked_sub(1)?));
                *slot.context("`best` takes a level from 1 to 3")? =
                    Some(frames.parse().context("`best` takes a whole number of frames")?);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Reads a progress file.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut progress, mut lines) = (Self::default(), files::words(text));
        match lines.next() {
            Some((_, words)) if words == ["burr-progress", VERSION] => {}
            _ => bail!("line 1: it does not start with `burr-progress {VERSION}`"),
        }
        for (number, words) in lines {
            let known = progress
                .read_line(&Vec::from_iter(words.iter().map(String::as_str)))
                .with_context(|| format!("line {number}"))?;
            ensure!(known, "line {number}: expected `gems COUNT` or `best LEVEL FRAMES`");
        }
        Ok(progress)
    }
}

/// The `gems` and `best` lines.
impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "gems {}", self.gems)?;
        (1..).zip(self.best).try_for_each(|(level, best)| {
            best.map_or(Ok(()), |frames| writeln!(f, "best {level} {frames}"))
        })
    }
}

/// The file that progress is kept in.
#[derive(Debug)]
pub struct ProgressFile(pub PathBuf);

impl ProgressFile {
    /// Its place in the user's data folder.
    pub fn of_user() -> Option<Self> {
        Some(Self(dirs::data_dir()?.join("burr").join("progress.txt")))
    }

    /// What it holds. One that cannot be understood is moved aside, with a note to show the user.
    pub fn load(&self) -> Result<(Progress, Option<String>)> {
        if !self.0.exists() {
            return Ok((Progress::default(), None));
        }
        match files::read(&self.0).and_then(|bytes| Progress::parse(&files::decode(&bytes))) {
            Ok(progress) => Ok((progress, None)),
            Err(error) => {
                let aside = files::set_aside(&self.0)?;
                Ok((
                    Progress::default(),
                    Some(format!(
                        "{}: {error:#}; it is kept as {}",
                        self.0.display(),
                        aside.display()
                    )),
                ))
            }
        }
    }

    /// Adds `progress` to what the file holds, which another run of the game may have raised.
    pub fn add(&self, progress: Progress) -> Result<()> {
        let merged = self.load()?.0.merged(progress);
        self.0
            .parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .with_context(|| format!("cannot make the folder of {}", self.0.display()))?;
        files::write(&self.0, format!("burr-progress {VERSION}\n{merged}").as_bytes())
    }
}
