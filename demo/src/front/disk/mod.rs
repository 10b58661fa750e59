//! Users' files.

mod progress;
mod read;
mod watch;
mod write;

pub(super) use progress::Keeper;
pub use progress::ProgressFile;
pub(super) use watch::Watcher;
pub(super) use write::{check_outputs, set_aside, write};
