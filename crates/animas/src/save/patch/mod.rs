//! Following the edits that were made to a program since it was saved.
//!
//! A strict load goes the same way, and stops at the first edit that it would have to report.

pub(super) mod align;
pub(super) mod fields;
mod log;
mod report;
mod retune;
pub(super) mod script;
pub(super) mod signal;

pub(super) use log::{Log, RESTART_REMEDY, SERDE_REMEDY};
pub(super) use report::write_place;
pub use report::{Change, ChangeKind, Patched};
