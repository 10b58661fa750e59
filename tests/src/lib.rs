//! Runs every Rust block of the README and the manual as a doctest.

#![cfg(doctest)]

macro_rules! pages {
    ($($page:ident),*) => {$(
        #[doc = include_str!(concat!("../../docs/", stringify!($page), ".md"))]
        mod $page {}
    )*};
}

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/saved-values.md")]
mod saved_values {}

#[doc = include_str!("../../docs/first-edits.md")]
mod first_edits {}

pages!(
    bevy,
    design,
    engines,
    game,
    jumps,
    levels,
    patches,
    performance,
    recipes,
    testing,
    timing,
    tutorial,
    yampa
);
