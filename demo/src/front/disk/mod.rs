//! Users' files.

mod options;
mod progress;
mod read;
mod stored;
mod watch;
mod write;

pub use options::OptionsFile;
pub(super) use progress::Keeper;
pub use progress::ProgressFile;
pub(super) use watch::Watcher;
pub(super) use write::{all_of, check_outputs, set_aside, write};
