//! The game in `tests/release-2`, with the edits in `edits/`.

include!(concat!(env!("OUT_DIR"), "/game.rs"));

pub use game::*;
