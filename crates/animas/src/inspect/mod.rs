//! Looking into a step: which line each script is on, and what its probes read.

pub mod journal;
mod probe;

pub use crate::kernel::watch::{Active, Reading, Report};
pub use probe::{Probe, probe};
