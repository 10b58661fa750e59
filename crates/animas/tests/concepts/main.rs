//! The library through its public API, one concept a file.

#[path = "../common/mod.rs"]
mod common;

mod clean_up;
mod crowd_model;
mod crowds;
mod emits;
mod guides;
mod inspection;
mod movement;
mod paths;
mod races;
mod requests;
#[cfg(feature = "serde")]
mod saving;
mod sequences;
mod signals;
mod skipping;
mod time;
mod variables;
