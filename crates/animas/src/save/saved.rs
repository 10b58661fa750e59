//! A running program as a field of your own serde struct.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};

use serde::de::{self, Deserialize, Deserializer};
use serde::ser::{self, Serialize, Serializer};

use super::{Patched, Save};

/// Says how to build a program, so that [`Saved`] has one to load into.
pub trait Blueprint {
    /// The program. For a script, that is a [`SaveBoxed`](crate::SaveBoxed).
    type Program: Save;

    /// The program, not yet started.
    fn build() -> Self::Program;
}

/// A running program that is `Serialize` and `Deserialize`, and otherwise acts as the program does.
///
/// It is written as the bytes of [`save`](Save::save), and read with
/// [`load_patched`](Save::load_patched).
///
/// ```
/// # use animas::prelude::*;
/// use animas::{Blueprint, Saved};
///
/// struct Fuse;
///
/// impl Blueprint for Fuse {
///     type Program = SaveBoxed<(), Status<(), ()>>;
///
///     fn build() -> Self::Program {
///         wait(secs(2.0)).boxed_saveable("fuse")
///     }
/// }
///
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct SaveFile {
///     gold: u32,
///     fuse: Saved<Fuse>,
/// }
///
/// let (mut file, second) = (SaveFile::default(), Tick::new(secs(1.0)));
/// assert_eq!(file.fuse.step(second, ()), Running(()));
/// let mut file: SaveFile = serde_json::from_str(&serde_json::to_string(&file)?)?;
/// assert_eq!(file.fuse.step(second, ()), Done(()));
/// # Ok::<(), serde_json::Error>(())
/// ```
pub struct Saved<B: Blueprint> {
    program: B::Program,
    patched: Patched,
}

impl<B: Blueprint> Saved<B> {
    /// What the load that made this did to follow the program's edits.
    pub fn patched(&self) -> &Patched {
        &self.patched
    }
}

impl<B: Blueprint> Default for Saved<B> {
    fn default() -> Self {
        Self { program: B::build(), patched: Patched::default() }
    }
}

impl<B: Blueprint> Clone for Saved<B> {
    fn clone(&self) -> Self {
        Self { program: self.program.clone(), patched: self.patched.clone() }
    }
}

impl<B: Blueprint> fmt::Debug for Saved<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Saved").finish_non_exhaustive()
    }
}

impl<B: Blueprint> Deref for Saved<B> {
    type Target = B::Program;

    fn deref(&self) -> &B::Program {
        &self.program
    }
}

impl<B: Blueprint> DerefMut for Saved<B> {
    fn deref_mut(&mut self) -> &mut B::Program {
        &mut self.program
    }
}

impl<B: Blueprint> Serialize for Saved<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.program.save().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de, B: Blueprint> Deserialize<'de> for Saved<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = Vec::<u8>::deserialize(deserializer)?;
        let mut program = B::build();
        let patched = program.load_patched(&bytes).map_err(de::Error::custom)?;
        Ok(Self { program, patched })
    }
}
