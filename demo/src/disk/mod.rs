//! Users' files.

mod continuing;
mod options;
mod progress;
mod read;
mod stored;
mod watch;
mod write;

pub use continuing::ContinueFile;
pub use options::OptionsFile;
pub(crate) use progress::Keeper;
pub use progress::ProgressFile;
pub use read::{read_level, read_level_and_sources, read_recording, read_saved_game};
pub(crate) use watch::Watcher;
pub(crate) use write::{all_of, check_outputs, set_aside, write};
