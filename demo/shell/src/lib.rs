//! What surrounds Burr's rules, on any platform.
//!
//! A [`Session`] runs the game, and keeps its recording, its trace and its history. A [`Shell`] puts a
//! person at it: it takes elapsed time and [`Controls`], and gives pictures and sounds. Rewinding, slow
//! motion, hints, the options and a race's [`Marshal`] are scripts, like the game.

#![forbid(unsafe_code)]

mod controls;
mod invitations;
mod marshal;
mod options;
mod pace;
mod program;
mod rewind;
mod session;
mod shell;

pub use controls::{ACROSS, Controls, Ends, Press, Source, UPRIGHT};
pub use marshal::{Finish, LONGEST_WAIT, Marshal, Phase, RaceEnd, Standing};
pub use session::{Moment, Session};
pub use shell::{NOTE_TIME, SAVE_EVERY, Shell};
