//! What a watched step writes down. It travels in the `Tick`, and `inspect` publishes it.

pub(crate) mod journal;
mod report;
mod variables;
mod watcher;

pub use report::{Active, Reading, Report};
pub use watcher::Recorder;
pub(crate) use watcher::{Excerpt, Mark, Watcher};
