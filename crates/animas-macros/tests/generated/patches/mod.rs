//! A save from any step of a random quest, loaded into a randomly edited one, gives the player each
//! event as often as it should, or has a report that names the event or a guess, or is refused.
//!
//! Each seed is three releases, and so two patches.

mod model;
mod source;

use crate::scratch::Program;
use model::Author;

const HARNESS: &str = include_str!("harness.rs");
const SEEDS_A_BUILD: usize = 50;
const VERDICTS: [&str; 7] =
    ["resumed", "named the effect", "guessed rightly", "guessed, with", "lost", "unseen", "WRONG"];

fn program(seeds: &[u64]) -> String {
    let mut source = HARNESS.to_owned();
    let mut calls = String::new();
    for seed in seeds {
        // A plain function's parts can be told apart only by events that are text or numbers.
        let has_functions = seed % 2 == 0;
        let events = if has_functions { "text" } else { "opaque" };
        let mut author = Author::new(*seed, has_functions);
        let mut lines = author.lines(6, 2);
        let mut is_unseen = Vec::new();
        for release in ["a", "b", "c"] {
            source += &source::module(&format!("{release}{seed}"), events, &lines);
            author.patch(&mut lines);
            is_unseen.push(std::mem::take(&mut author.is_unseen));
        }
        calls += &format!(
            "check({seed}, {:?}, [a{seed}::release(), b{seed}::release(), c{seed}::release()]);\n",
            &is_unseen[..2]
        );
    }
    format!("{source}fn main() {{ {calls} }}")
}

#[test]
fn a_patched_load_is_faithful_or_says_what_is_not() {
    let scratch = Program::new("patches");
    let seeds = Vec::from_iter(crate::seeds(25));
    let mut verdicts = String::new();
    for seeds in seeds.chunks(SEEDS_A_BUILD) {
        let errors = scratch.build(&program(seeds)).into_iter().filter(|message| message.is_error);
        assert_eq!(Vec::from_iter(errors.map(|error| error.in_full)), [""; 0]);
        verdicts += &scratch.run([]);
    }
    let count = |start: &str| verdicts.lines().filter(|line| line.starts_with(start)).count();
    for kind in ["patch", "in a row", "unedited"] {
        for verdict in VERDICTS {
            println!(
                "{kind}: {verdict}: {} of {}",
                count(&format!("{kind}: {verdict}")),
                count(kind)
            );
        }
    }
    let wrong = Vec::from_iter(verdicts.lines().filter(|line| line.contains(": WRONG")));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    // Neither refusing nor guessing is a way to pass.
    assert_eq!(count("unedited: resumed"), count("unedited"));
    assert!(count("patch: resumed") * 2 > count("patch"));
    assert!(count("patch: lost") * 4 < count("patch"));
    // The check can fail: with no load, the quest starts again.
    assert!(scratch.run(["skip-the-load".into()]).contains("WRONG"));
}
