//! Users' files.

mod options;
mod progress;
mod read;
mod stored;
mod watch;
mod write;

pub use options::OptionsFile;
pub(crate) use progress::Keeper;
pub use progress::ProgressFile;
pub use read::{read_level, read_level_and_sources, read_recording};
pub(crate) use watch::Watcher;
pub(crate) use write::{all_of, check_outputs, set_aside, write};
