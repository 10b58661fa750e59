//! How scripts, signals and derived structs are saved, and how a load follows their edits.

mod changed;
mod cursor;
mod derived;
mod points;
mod resume;
mod script;
mod seeds;
mod signal;

pub use changed::*;
pub use cursor::*;
pub use derived::*;
pub use points::*;
pub use seeds::*;
pub use signal::*;
