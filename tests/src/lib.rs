//! Runs the Rust blocks of the READMEs and the manual as doctests.
//!
//! The blocks of the tutorial add up to one program, so `tests/tutorial` compiles those.

#![cfg(doctest)]

macro_rules! pages {
    ($($page:ident),*) => {$(
        #[doc = include_str!(concat!("../../docs/", stringify!($page), ".md"))]
        mod $page {}
    )*};
}

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../crates/animas/README.md")]
#[doc = include_str!("../../crates/animas-platformer/README.md")]
#[doc = include_str!("../../crates/animas-test/README.md")]
mod crate_readmes {}

#[doc = include_str!("../../docs/three-ways.md")]
mod three_ways {}

#[doc = include_str!("../../docs/saved-values.md")]
mod saved_values {}

#[doc = include_str!("../../docs/first-edits.md")]
mod first_edits {}

pages!(
    bevy,
    choosing,
    design,
    engines,
    errors,
    game,
    glossary,
    inputs,
    jumps,
    levels,
    patches,
    performance,
    platforms,
    recipes,
    scripts,
    testing,
    timing,
    upgrading,
    yampa
);
