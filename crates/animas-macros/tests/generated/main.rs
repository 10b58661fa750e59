//! Scripts that are written out as a program, compiled and run: random ones, mistakes, and the `live` example.
//!
//! `SEEDS=0..2000 cargo test -p animas-macros --test generated -- --nocapture` runs more of them, and
//! `tests/releases` compares more of them with the releases.

mod bodies;
mod edits;
mod forms;
#[cfg(unix)]
mod live;
mod meaning;
mod mistakes;
mod patches;
mod releases;
mod scratch;

use std::ops::Range;

/// The seeds in `SEEDS`, or else the first `usual` ones.
fn seeds(usual: u64) -> Range<u64> {
    let Ok(range) = std::env::var("SEEDS") else { return 0..usual };
    let (from, to) = range.split_once("..").expect("SEEDS is FROM..TO");
    from.parse().unwrap()..to.parse().unwrap()
}

fn pick<T: Clone>(rng: &mut animas::Rng, choices: &[T]) -> T {
    choices[rng.int(0..choices.len() as i32) as usize].clone()
}
