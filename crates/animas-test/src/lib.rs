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
//! | pin a trace | [`assert_trace!`], [`Trace::story`], [`Trace::text`], [`Trace::diagram`] |
//! | compare two | [`Trace::compare`] |
//! | state a rule over time | [`Rule`], [`Trace::check`] |
//! | find a short input that breaks it | [`falsify`], [`rolled_timelines`], [`timelines`] |
//! | check rewinding, saving and tick rates | [`check_rewind`], [`check_save`], [`check_rates`] |
//! | check that a patch keeps players' saves | [`review_patches`], [`check_frozen_saves`] |
//! | lend a program a world | [`with_world`], [`Trace::record_steps`] |
//! | look at it | [`Trace::to_html`], [`Failure::with_page`], [`Trace::to_svg`], [`Trace::to_csv`] |
//!
//! Inputs and outputs become columns through `#[derive(serde::Serialize)]`. For a large output, map
//! it to a struct of the few fields that matter first. `crates/examples/tests/invaders.rs` in the repository tests a whole game.

#![forbid(unsafe_code)]

mod cell;
mod compare;
mod diagram;
mod excerpt;
mod export;
mod failure;
mod files;
mod frozen;
mod history;
mod page;
mod random;
mod reader;
mod robustness;
mod rule;
mod search;
mod story;
mod svg;
mod table;
mod text;
mod timeline;
mod trace;
mod trial;
mod world;

pub use failure::Failure;
pub use frozen::{SaveCoverage, check_frozen_saves, review_patches};
pub use random::{Dice, analogue_timelines, button_timelines, rolled_timelines, timelines};
pub use robustness::{check_rates, check_rewind, check_save};
pub use rule::Rule;
pub use search::falsify;
pub use story::Story;
pub use text::Text;
pub use timeline::{Moment, Timeline};
pub use trace::{Sample, Trace};
pub use world::{WithWorld, with_world};

#[doc(hidden)]
pub use frozen::support as __frozen;
#[doc(hidden)]
pub use insta as __insta;

/// Pins a [`Trace`], or a [`Story`], [`Text`] or diagram of one, in an insta snapshot. Review changes
/// with `cargo insta review`, from `cargo install cargo-insta`.
///
/// It takes what `insta::assert_snapshot!` does: `(trace)`, `("name", trace)` or `(trace, @"..")`.
/// Anything else that is `Display` works too, such as a frame drawn as text.
#[macro_export]
macro_rules! assert_trace {
    ($($arguments:tt)*) => {
        $crate::__insta::assert_snapshot!($($arguments)*)
    };
}
