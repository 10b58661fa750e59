//! Following the edits that were made to a program since it was saved.
//!
//! [`matcher`] says what each saved line, background task, site or part has become, and [`crossings`]
//! what has moved past it. The other files act on that, each for one kind of part. A strict load goes
//! the same way, and stops at the first edit that is more than a number.

mod alignment;
pub(super) mod chain;
mod crossings;
pub(super) mod fields;
mod log;
mod matcher;
pub(super) mod members;
mod report;
pub(super) mod script;
pub(super) mod signal;

pub(super) use alignment::Alignment;
pub(super) use log::{FALLBACK_REMEDY, Log, RESTART_REMEDY, SERDE_REMEDY};
pub(super) use matcher::Order;
pub(super) use report::write_place;
pub use report::{Change, ChangeKind, Patched};
