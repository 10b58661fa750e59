//! Looking into a step: which line each script is on, and what its probes read.

pub mod journal;
mod probe;
mod report;
mod watcher;

pub use probe::{Probe, probe};
pub use report::{Active, Reading, Report};
pub(crate) use watcher::{Mark, Watcher};
