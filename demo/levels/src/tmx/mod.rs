//! Reads Tiled's XML files: maps, tilesets and templates. It knows nothing of the game.
//!
//! `map.rs` is what comes out, and `reader.rs` follows one file to the next. The `tiled` crate is not
//! used, as it demands attributes that the format makes optional, names no line in its errors, and
//! trusts counts and compressed data.

mod cells;
mod images;
mod layers;
mod map;
mod objects;
mod properties;
mod reader;
mod tileset;
mod xml;

pub use map::{Cell, Content, Form, Layer, Map, Object, Placed};
pub use properties::Properties;

/// Gives the bytes of a map's file, or of one that it names.
pub type Files<'a> = &'a dyn Fn(&std::path::Path) -> anyhow::Result<Vec<u8>>;
