//! The quick comparison, with results that each release gave once.
//!
//! In `frozen/`, `random.txt` holds a sample of the generator's bodies, and `chosen.txt` one for each
//! kind of break that it does not write. Each starts with `## NAME FORM`, and items may follow it.
//! The results are in `frozen/results/`, a file for each release, and `rust.txt` for the `async fn`s.

use std::fs;
use std::path::{Path, PathBuf};

use super::compare::{Release, Tally, compare_with_today};
use super::results::{Body, Results};
use crate::forms::Form;

fn bodies() -> Vec<Body> {
    let body = |entry: &str| {
        let (heading, text) = entry.split_once('\n').unwrap();
        let (name, form) = heading.split_once(' ').unwrap();
        let form = [Form::Plain, Form::Saved].into_iter().find(|own| own.name() == form).unwrap();
        Body { name: name.into(), form, text: text.trim_end().into() }
    };
    let files = [include_str!("frozen/random.txt"), include_str!("frozen/chosen.txt")];
    files.iter().flat_map(|file| file.split("## ").skip(1)).map(body).collect()
}

fn results_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/generated/releases/frozen/results")
}

fn file_of(name: &str) -> PathBuf {
    results_folder().join(name).with_extension("txt")
}

fn read(name: &str) -> Results {
    Results::parse(&fs::read_to_string(file_of(name)).unwrap_or_default())
}

/// The released commits, oldest first.
fn release_names() -> impl Iterator<Item = &'static str> {
    include_str!("commits.txt").lines()
}

#[test]
fn the_frozen_bodies_of_each_release_still_work() {
    let bodies = bodies();
    let rust = read("rust");
    let release = |name: &str| Release { name: name.into(), results: read(name) };
    let releases = Vec::from_iter(release_names().map(release));
    for Body { name, .. } in &bodies {
        assert!(rust.get(name, "steps").is_some(), "{name} is not Rust, or is not frozen yet");
        let is_frozen = |release: &Release| release.results.has(name);
        assert!(releases.iter().all(is_frozen), "run `tests/releases freeze` for {name}");
    }
    let mut tally = Tally::default();
    compare_with_today("frozen", &bodies, &rust, &releases, &mut tally);
    println!("{tally}");
    tally.assert_no_breaks(10);
}

/// Adds the results that are missing, for a new body or a new release. It changes no others.
#[test]
#[ignore = "it builds each release; run tests/releases freeze"]
fn freeze() {
    let files = Vec::from_iter(release_names().map(read));
    let mut bodies = bodies();
    bodies.retain(|body| !files.iter().all(|file| file.has(&body.name)));
    let (rust, releases) = super::ask_the_releases(&bodies);
    fs::create_dir_all(results_folder()).unwrap();
    for Release { name, results } in
        [Release { name: "rust".into(), results: rust }].into_iter().chain(releases)
    {
        let mut frozen = read(&name);
        frozen.add_missing(&results);
        fs::write(file_of(&name), frozen.to_string()).unwrap();
    }
}
