//! Users' files.

mod progress;
mod read;
mod watch;
mod write;

pub(super) use progress::Keeper;
pub use progress::ProgressFile;
pub(super) use watch::Watcher;
pub(super) use write::{all_of, check_outputs, set_aside, write};
