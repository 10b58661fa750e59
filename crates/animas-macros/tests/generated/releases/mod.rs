//! A body that a release compiles, and runs as its `async fn` does, must compile today, do the same,
//! and load that release's saves.
//!
//! `tests/releases` runs the long comparison. The quick one needs only the files in `frozen/`.

mod compare;
mod frozen;
mod known;
mod results;

use std::path::PathBuf;

use crate::bodies::body;
use crate::forms::Form;
use compare::{Release, Tally, compare_with_today};
use results::{Body, Results};

const BODIES_A_BUILD: usize = 100;
/// Fewer than in `meaning.rs`, since many small bodies find more in the same time.
const STATEMENTS: i32 = 5;

/// Three in four are `Save` scripts, of which the macro asks more.
fn random_body(seed: u64) -> Body {
    let form = if seed % 4 == 3 { Form::Plain } else { Form::Saved };
    Body { name: format!("seed_{seed}"), form, text: body(seed, STATEMENTS) }
}

/// What the `async fn`s do, and what each release does, from the source trees in `RELEASES`.
fn ask_the_releases(bodies: &[Body]) -> (Results, Vec<Release>) {
    let trees = std::env::var_os("RELEASES").expect("run this through tests/releases");
    let trees = Vec::from_iter(std::env::split_paths(&trees));
    let futures = Vec::from_iter(bodies.iter().map(Body::as_future));
    let release = |tree: &PathBuf| Release {
        name: tree.file_name().unwrap().display().to_string(),
        results: Results::of_release(tree, bodies),
    };
    (Results::of_release(&trees[0], &futures), trees.iter().map(release).collect())
}

#[test]
#[ignore = "it builds each release; run tests/releases"]
fn random_bodies_of_each_release_still_work() {
    let bodies = Vec::from_iter(crate::seeds(2000).map(random_body));
    let mut tally = Tally::default();
    for bodies in bodies.chunks(BODIES_A_BUILD) {
        let (rust, releases) = ask_the_releases(bodies);
        compare_with_today("today", bodies, &rust, &releases, &mut tally);
        println!("up to {}:\n{tally}", bodies[bodies.len() - 1].name);
    }
    tally.assert_no_breaks(bodies.len() / 2);
}
