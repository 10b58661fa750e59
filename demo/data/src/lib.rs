//! The plain data that Burr's other packages pass to one another, and the text of its files.
//!
//! A [`pad::Pad`] goes into the scripts and a [`frame::Frame`] comes out. Drawing and level parsing
//! depend on this package and not on the scripts, so an edit to a script recompiles neither.

#![forbid(unsafe_code)]

pub mod arena;
pub mod art;
pub mod campaign;
pub mod frame;
pub mod hints;
pub mod level;
pub mod notices;
pub mod overlay;
pub mod pad;
pub mod progress;
pub mod recording;
pub mod saved_game;
pub mod settings;
pub mod setup;
pub mod text;
