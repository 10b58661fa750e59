//! What lasts from one run of the game to the next: gems and best times.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::campaign::Campaign;
use crate::text;

/// How many gems there are.
pub const ALL_GEMS: u8 = 7;
/// Each version adds one campaign's times, so an older file is read as it is.
const VERSIONS: [&str; 3] = ["1", "2", "3"];

/// The best time of each level of a campaign that has been finished, in frames.
pub type Times = [Option<u32>; 3];

/// Gems and best times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// How many gems have been won, in any campaign.
    pub gems: u8,
    /// The times of each campaign.
    pub times: [Times; Campaign::ALL.len()],
}

impl Progress {
    /// Nothing but a time for one level, counting from 0.
    pub fn of_time(campaign: Campaign, level: usize, frames: u32) -> Self {
        let mut progress = Self::default();
        progress.times[campaign as usize][level] = Some(frames);
        progress
    }

    /// The times of one campaign.
    pub fn best(&self, campaign: Campaign) -> Times {
        self.times[campaign as usize]
    }

    /// The better half of each figure.
    #[must_use]
    pub fn merged(mut self, other: Self) -> Self {
        for (ours, theirs) in self.times.iter_mut().flatten().zip(other.times.as_flattened()) {
            *ours = ours.iter().chain(theirs).min().copied();
        }
        Self { gems: self.gems.max(other.gems), ..self }
    }

    /// Without the times of campaigns after `campaign`, which its recordings have no line for.
    #[must_use]
    pub fn up_to(mut self, campaign: Campaign) -> Self {
        self.times[campaign.number()..].fill(Times::default());
        self
    }

    /// How many levels of `campaign` can be chosen: those finished, and the next.
    pub fn levels_open(&self, campaign: Campaign) -> usize {
        self.best(campaign).iter().rposition(Option::is_some).map_or(1, |last| last + 2)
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
                let slot = self.time_of(level).context(
                    "`best` takes a level from 1 to 3, or for a later campaign from 2-1 to 3-3",
                )?;
                *slot = Some(frames.parse().context("`best` takes a whole number of frames")?);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The time of the level that is written as `LEVEL` or `CAMPAIGN-LEVEL`.
    fn time_of(&mut self, name: &str) -> Option<&mut Option<u32>> {
        let (campaign, level) = name.split_once('-').unwrap_or(("1", name));
        let times = &mut self.times[Campaign::numbered(campaign)? as usize];
        times.get_mut(level.parse::<usize>().ok()?.checked_sub(1)?)
    }

    /// The text of a progress file.
    pub fn to_file(&self) -> String {
        format!("burr-progress 3\n{self}")
    }

    /// Reads a progress file.
    pub fn parse(text: &str) -> Result<Self> {
        let mut progress = Self::default();
        let mut lines = text::words(text);
        match lines.next() {
            Some((_, words)) if VERSIONS.iter().any(|ours| words == ["burr-progress", ours]) => {}
            _ => bail!("line 1: it does not start with `burr-progress` and a version from 1 to 3"),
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
        for (campaign, times) in ["", "2-", "3-"].into_iter().zip(self.times) {
            for (level, time) in (1..).zip(times) {
                if let Some(frames) = time {
                    writeln!(f, "best {campaign}{level} {frames}")?;
                }
            }
        }
        Ok(())
    }
}
