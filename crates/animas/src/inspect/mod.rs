//! Looking into a step: which line each script is on, and what its probes read.

mod probe;
mod report;
mod watcher;

pub use probe::{Probe, probe};
pub use report::{Active, Reading, Report};
pub(crate) use watcher::{Mark, Watcher};
