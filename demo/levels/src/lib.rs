//! Burr's own levels, and the reader of Tiled maps. `docs/levels.md` lists what a map may hold.
//!
//! `tmx/` reads Tiled's files as values, and the rest makes a level of those: start at `load.rs`.
//! The caller gives the bytes of each file.

#![forbid(unsafe_code)]

mod builder;
mod built_in;
mod checks;
mod load;
mod objects;
mod outline;
mod own_art;
mod properties;
mod solids;
mod things;
mod tiles;
mod tmx;

pub use built_in::built_in;
pub use load::{load_level, parse_level};
pub use tmx::Files;
