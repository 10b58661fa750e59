//! Looking inside a running program: the line that each script is on, its variables, and the values that you probe.
//!
//! Call [`watch`](crate::SignalFn::watch) in place of `step`. It takes the same step, and also gives
//! a [`Report`].
//!
//! ```
//! use animas::prelude::*;
//!
//! #[script]
//! fn guard() -> impl Task<In = f32, Yield = f32, Result = ()> {
//!     during(secs(5.0), probe("distance")).await;
//! }
//!
//! let (_, report) = guard().watch(Tick::FIRST, 40.0);
//! assert_eq!(report.active[0].script, "guard");
//! assert_eq!(report.probe("distance").unwrap().number(), Some(40.0));
//! ```
//!
//! | To | Use |
//! |---|---|
//! | see where each script waits | [`Report::active`], a list of [`Active`] |
//! | see the variables that it keeps | [`Report::variables`] |
//! | watch a crowd, or anything else that takes a tick | [`Report::of`] |
//! | show a value | [`probe`] |
//! | read it | [`Report::probe`], which gives a [`Reading`] |
//!
//! With the feature `source`, each script also keeps its text for you to show.

pub use crate::inspect::{Active, Reading, Report, probe};
