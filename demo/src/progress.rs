//! What lasts from one run of the game to the next: gems and best times.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::text;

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

    /// The text of a progress file.
    pub fn to_file(&self) -> String {
        format!("burr-progress {VERSION}\n{self}")
    }

    /// Reads a progress file.
    pub fn parse(text: &str) -> Result<Self> {
        let mut progress = Self::default();
        let mut lines = text::words(text);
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
