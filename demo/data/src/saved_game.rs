//! A game in mid-flight, as Continue and `burr replay --save` store it.
//!
//! | Bytes | Hold |
//! |---|---|
//! | a line | `burr-save 1` |
//! | in postcard | the recording's text, whether that is whole, and the scripts' save |
//! | 8 | the [`hash_of`] those in postcard, little-endian |

use anyhow::{Context, Result, ensure};

use crate::hints::quoted;
use crate::level::hash_of;
use crate::recording::Recording;

const NAME: &str = "burr-save ";
const VERSION: &str = "1";

/// A game after some frames.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    /// How it began, and the frames so far.
    pub recording: Recording,
    /// Whether replaying those frames leads here.
    pub is_whole: bool,
    /// The scripts' save from just before the last of them. A load shows nothing, so the build that
    /// loads it plays that frame again.
    pub scripts: Vec<u8>,
}

impl SavedGame {
    /// Forgets the frames that a load can do without.
    pub fn cut_recording(&mut self) {
        // Frame 0 takes no time, so the last frame must not become that.
        let spare = self.recording.pads.len().saturating_sub(2);
        self.recording.pads.drain(..spare);
        self.is_whole &= spare == 0;
    }

    /// What is stored.
    pub fn to_bytes(&self) -> Vec<u8> {
        let parts = (self.recording.to_string(), self.is_whole, &self.scripts);
        let body = postcard::to_allocvec(&parts).expect("plain data can be encoded");
        let header = format!("{NAME}{VERSION}\n");
        [header.as_bytes(), &body, &hash_of(&body).to_le_bytes()].concat()
    }

    /// Reads what was stored.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        const DAMAGED: &str = "the save is damaged, or cut short";
        let rest = bytes.strip_prefix(NAME.as_bytes()).context("it is not a save of Burr's")?;
        let mut pieces = rest.splitn(2, |byte| *byte == b'\n');
        let (version, rest) = pieces.next().zip(pieces.next()).context(DAMAGED)?;
        ensure!(
            version.trim_ascii() == VERSION.as_bytes(),
            "this release reads version {VERSION} of saves, not {}",
            quoted(&String::from_utf8_lossy(version))
        );
        let (body, hash) = rest.split_last_chunk().context(DAMAGED)?;
        ensure!(hash_of(&body) == u64::from_le_bytes(*hash), DAMAGED);
        let (text, is_whole, scripts): (&str, bool, &[u8]) =
            postcard::from_bytes(body).ok().context(DAMAGED)?;
        let recording = Recording::parse(text).context("its recording")?;
        Ok(Self { recording, is_whole, scripts: scripts.to_vec() })
    }
}
