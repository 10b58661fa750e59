//! Recordings: which buttons were held on which frame, as text that people can type.

use std::fmt;

use animas_platformer::DVec2;
use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::campaign::Campaign;
use crate::hints::{misspelt, quoted};
use crate::pad::{Button, Pad};
use crate::setup::{Setup, Start};
use crate::text;

const HEADER_WORDS: [&str; 6] = ["burr-recording", "levels", "begin", "gems", "best", "all-gems"];
/// The longest recording: a little over nine hours.
pub const MAX_FRAMES: usize = 2_000_000;
/// How long a recording with no `end` runs on after its last line.
const RUN_OUT: usize = 120;
/// How far from the origin a recording may begin, in px.
const FURTHEST: f64 = 500_000.0;

/// One run of the game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    /// How the game starts.
    pub setup: Setup,
    /// The hash of the levels that it was played on, if it says.
    pub levels: Option<u64>,
    /// The buttons on each frame.
    pub pads: Vec<Pad>,
}

impl Recording {
    /// Reads a recording's text.
    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = Reader::default();
        for (number, words) in text::words(text) {
            reader
                .line(&Vec::from_iter(words.iter().map(String::as_str)))
                .with_context(|| format!("line {number}"))?;
        }
        let Reader { mut recording, last, ended } = reader;
        let (frame, pad) =
            last.context("there is no `FRAME BUTTON..` line, so there is nothing to replay")?;
        if !ended {
            recording.pads.resize(frame + RUN_OUT, pad);
        }
        Ok(recording)
    }
}

#[derive(Default)]
struct Reader {
    recording: Recording,
    /// The latest line's frame and buttons.
    last: Option<(usize, Pad)>,
    ended: bool,
}

impl Reader {
    fn line(&mut self, words: &[&str]) -> Result<()> {
        ensure!(!self.ended, "only comments may follow `end`");
        if self.last.is_none() && self.header(words)? {
            return Ok(());
        }
        let frame = words[0].parse().ok().filter(|frame| *frame <= MAX_FRAMES);
        let frame = frame.ok_or_else(|| {
            let header = misspelt(words[0], HEADER_WORDS).filter(|_| self.last.is_none());
            anyhow!(
                "expected a frame number from 0 to {MAX_FRAMES}, but found {}{}",
                quoted(words[0]),
                header.map(|word| format!("; did you mean `{word}`?")).unwrap_or_default()
            )
        })?;
        self.ended = words[1..] == ["end"];
        let (before, held) = self.last.unwrap_or_default();
        ensure!(
            self.last.is_none() || frame > before || (frame == before && self.ended),
            "frame {frame} must be later than frame {before} above it"
        );
        self.recording.pads.resize(frame, held);
        self.last = Some((
            frame,
            if self.ended {
                held
            } else {
                words[1..].iter().map(|word| button(word)).collect::<Result<_>>()?
            },
        ));
        Ok(())
    }

    /// Takes in a line of the header, and tells whether it was one.
    fn header(&mut self, words: &[&str]) -> Result<bool> {
        let Recording { setup, levels, .. } = &mut self.recording;
        match words {
            ["burr-recording", version @ ..] => {
                let version = version.join(" ");
                setup.campaign = Campaign::numbered(&version).with_context(|| {
                    let found = quoted(&version);
                    format!("this release reads versions 1 to 3 of recordings, not {found}")
                })?;
            }
            ["levels", hash] => {
                *levels = Some(
                    u64::from_str_radix(hash, 16).context("`levels` takes a hexadecimal hash")?,
                )
            }
            ["begin", "title"] => setup.start = Start::Title,
            ["begin", "level", number @ ("1" | "2" | "3")] => {
                setup.start = Start::Level(number.parse::<usize>()? - 1)
            }
            ["begin", "level", number @ ("1" | "2" | "3"), "at", x, y] => {
                let feet = x.parse().ok().zip(y.parse().ok()).map(DVec2::from);
                let feet = feet.filter(|feet| feet.abs().cmple(DVec2::splat(FURTHEST)).all());
                let feet = feet.with_context(|| {
                    format!("`at` takes an x and a y, within {FURTHEST} px of 0")
                })?;
                setup.start = Start::Within(number.parse::<usize>()? - 1, feet);
            }
            ["begin", ..] => bail!(
                "`begin` takes `title`, or `level` and a number from 1 to 3, perhaps with `at X Y`"
            ),
            ["all-gems"] => setup.all_gems = true,
            _ => return setup.progress.read_line(words),
        }
        Ok(true)
    }
}

fn button(word: &str) -> Result<Button> {
    ensure!(word != "end", "`end` cannot share a line with buttons");
    let names = Button::ALL.map(|(_, name)| name);
    let found = Button::ALL.into_iter().find(|(_, name)| *name == word).map(|(button, _)| button);
    found.ok_or_else(|| {
        anyhow!(
            "{} is not a button{} The buttons are {}",
            quoted(word),
            misspelt(word, names).map_or(".".into(), |name| format!("; did you mean `{name}`?")),
            names.join(" ")
        )
    })
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "burr-recording {}", self.setup.campaign.number())?;
        if let Some(hash) = self.levels {
            writeln!(f, "levels {hash:016x}")?;
        }
        match self.setup.start {
            Start::Title => writeln!(f, "begin title")?,
            Start::Within(level, DVec2 { x, y }) => {
                writeln!(f, "begin level {} at {x} {y}", level + 1)?
            }
            Start::Level(level) => writeln!(f, "begin level {}", level + 1)?,
        }
        write!(f, "{}", self.setup.progress)?;
        if self.setup.all_gems {
            writeln!(f, "all-gems")?;
        }
        for (frame, pad) in self
            .pads
            .iter()
            .enumerate()
            .filter(|(frame, pad)| *frame == 0 || self.pads[frame - 1] != **pad)
        {
            writeln!(f, "{}", format!("{frame} {}", pad.names().join(" ")).trim_end())?;
        }
        writeln!(f, "{} end", self.pads.len())
    }
}
