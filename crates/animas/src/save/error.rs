//! What can go wrong with a save.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::encoding::MAX_VALUE_DEPTH;
use super::envelope::VERSION;
use super::nesting::MAX_BOX_DEPTH;

/// Why a program could not be saved or loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are not a save.
    NotASave,
    /// The save has this format version, which is not one that this release reads.
    UnknownVersion(u16),
    /// The save stops short.
    Truncated,
    /// The save has been altered.
    Damaged,
    /// The save is sound, but its program or its data has another shape.
    OtherProgram,
    /// The state holds something that cannot be saved, for this reason.
    Unsupported(String),
    /// The save nests more than 256 boxes, or a value in it more than 512 levels.
    TooDeep,
    /// [`load_patched`](crate::Save::load_patched) cannot follow an edit.
    Lost(Box<Lost>),
}

impl SaveError {
    /// Puts `subject` before the reason why something cannot be saved.
    #[cold]
    pub(super) fn about(self, subject: &str) -> Self {
        match self {
            Self::Unsupported(why) => Self::Unsupported(format!("{subject}: {why}")),
            other => other,
        }
    }
}

/// The edit that a save cannot follow, and what the program's author can do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lost {
    /// The way down to it, as in `Game.quest > ferry`.
    pub path: String,
    /// The source file of the nearest script, signal or struct, if there is one.
    pub file: &'static str,
    /// The line in that file, from 1.
    pub line: u32,
    /// What no longer fits.
    pub cause: String,
    /// What to write so that such saves load.
    pub remedy: String,
    /// The other edits that the same save cannot follow, up to 100. Mending these can bring more
    /// to light, inside the scripts that were lost.
    pub others: Vec<Self>,
    /// Whether a part has another shape, so that the await or signal round it may start it afresh.
    pub(super) is_misfit: bool,
}

impl fmt::Display for Lost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::patch::write_place(f, &self.path, self.file, self.line)?;
        write!(f, "{}; {}", self.cause, self.remedy)
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASave => f.write_str("this is not an animas save"),
            Self::UnknownVersion(version) => {
                write!(
                    f,
                    "the save has format version {version}, and this release reads 1 to {VERSION}"
                )
            }
            Self::Truncated => f.write_str("the save is cut short"),
            Self::Damaged => f.write_str("the save is damaged"),
            Self::OtherProgram => f.write_str("the save is from a program of another shape"),
            Self::Unsupported(why) => write!(f, "the state cannot be saved: {why}"),
            Self::TooDeep => write!(
                f,
                "the save nests more than {MAX_BOX_DEPTH} boxes, or a value more than {MAX_VALUE_DEPTH} levels"
            ),
            Self::Lost(lost) => {
                lost.fmt(f)?;
                lost.others.iter().try_for_each(|other| write!(f, "\n{other}"))
            }
        }
    }
}

impl core::error::Error for SaveError {}

impl serde::ser::Error for SaveError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Unsupported(message.to_string())
    }
}
