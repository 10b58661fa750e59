//! Tests for [`animas`] programs: write a [`Timeline`], record a [`Trace`], and pin it.
//!
//! ```
//! use animas::prelude::*;
//! use animas_test::{Timeline, Trace, assert_trace};
//!
//! let button = Timeline::from_marbles("..####..#.");
//! let trace = Trace::record(edge().then(count()).then(hold(0)), &button);
//! assert_eq!(trace.outputs().last(), Some(&2));
//! # #[cfg(any())]
//! assert_trace!(trace);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | pin a trace | [`assert_trace!`], [`Trace::text`], [`Trace::diagram`] |
//! | compare two | [`Trace::compare`] |
//! | state a rule over time | [`Rule`], [`Trace::check`] |
//! | find a short input that breaks it | [`falsify`], [`timelines`] |
//! | check rewinding, saving and tick rates | [`check_rewind`], [`check_save`], [`check_rates`] |
//! | look at it | [`Trace::to_svg`], [`Trace::to_csv`] |
//!
//! Inputs and outputs become columns through `#[derive(serde::Serialize)]`. For a large output, map
//! it to a struct of the few fields that matter first. `examples/tests/invaders.rs` in the repository tests a whole game.

#![forbid(unsafe_code)]

mod cell;
mod compare;
mod diagram;
mod export;
mod failure;
mod robustness;
mod rule;
mod search;
mod svg;
mod table;
mod text;
mod timeline;
mod trace;

pub use failure::Failure;
pub use robustness::{check_rates, check_rewind, check_save};
pub use rule::Rule;
pub use search::{analogue_timelines, button_timelines, falsify, timelines};
pub use text::Text;
pub use timeline::{Moment, Timeline};
pub use trace::{Sample, Trace};

#[doc(hidden)]
pub use insta as __insta;

/// Pins a [`Trace`], or a [`Text`] or diagram of one, in an insta snapshot. Review changes with
/// `cargo insta review`.
///
/// It takes what `insta::assert_snapshot!` does: `(trace)`, `("name", trace)` or `(trace, @"..")`.
/// Anything else that is `Display` works too, such as a frame drawn as text.
#[macro_export]
macro_rules! assert_trace {
    ($($arguments:tt)*) => {
        $crate::__insta::assert_snapshot!($($arguments)*)
    };
}
