//! Each random body does the same as a script, as a `Save` script and as one that is reloaded on
//! every tick, as it does as an `async fn`; or else it is refused, or warned of.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::bodies::body;
use crate::scratch::Program;

const HARNESS: &str = include_str!("meaning.harness.rs");
const BODIES_A_BUILD: usize = 100;

/// A program that compares these bodies, and the lines that each stands on.
fn program(bodies: &[(u64, String)]) -> (String, Vec<Range<usize>>) {
    let mut source = HARNESS.to_owned();
    let mut places = Vec::new();
    for (seed, body) in bodies {
        let first = source.lines().count() + 1;
        for (line, text) in (first..).zip(format!("body!(seed_{seed}, n, hp, {body});").lines()) {
            source += &text.replace("LINE", &line.to_string());
            source += "\n";
        }
        places.push(first..source.lines().count() + 1);
    }
    let calls =
        String::from_iter(bodies.iter().map(|(seed, _)| format!("seed_{seed}::compare({seed}); ")));
    (format!("{source}fn main() {{ {calls} }}"), places)
}

/// The differences that the program prints, and why each body that does not compile is refused.
fn compare(
    crate_name: &'static str,
    mut bodies: Vec<(u64, String)>,
) -> (String, BTreeMap<u64, String>) {
    let scratch = Program::new(crate_name);
    let mut refused = BTreeMap::new();
    loop {
        let (source, places) = program(&bodies);
        let (errors, warnings): (Vec<_>, Vec<_>) =
            scratch.build(&source).into_iter().partition(|message| message.is_error);
        if errors.is_empty() {
            let warned = warnings.iter().filter(|warning| warning.text.contains("`Drop`"));
            return (scratch.run(warned.map(|warning| warning.lines[0].to_string())), refused);
        }
        for error in errors {
            let place =
                places.iter().position(|lines| error.lines.iter().any(|line| lines.contains(line)));
            let place =
                place.unwrap_or_else(|| panic!("the harness does not compile: {}", error.text));
            refused.entry(bodies[place].0).or_insert(error.text);
        }
        bodies.retain(|(seed, _)| !refused.contains_key(seed));
    }
}

#[test]
fn a_random_body_means_what_its_rust_means() {
    let seeds = Vec::from_iter(crate::seeds(60));
    let mut refusals = 0;
    for seeds in seeds.chunks(BODIES_A_BUILD) {
        let (differences, refused) =
            compare("meaning", seeds.iter().map(|seed| (*seed, body(*seed))).collect());
        refused.iter().for_each(|(seed, why)| println!("seed {seed} is refused: {why}"));
        refusals += refused.len();
        assert_eq!(differences, "");
    }
    println!("{} bodies agree, and {refusals} are refused", seeds.len() - refusals);
    assert!(refusals * 10 <= seeds.len());
}

#[test]
fn a_difference_in_results_or_in_drops_is_noticed() {
    let result = "{ ask(n).await; i32::from(module_path!().ends_with(\"future\")) }";
    let drops = "{\nlet guard = Guard::new(LINE, false);\nif module_path!().ends_with(\"plain\") { std::mem::forget(guard); }\n0 }";
    let (differences, _) = compare("doctored", vec![(1, result.into()), (2, drops.into())]);
    for start in
        ["seed 1 differs as plain", "seed 1 differs as reloaded", "seed 2 differs as plain"]
    {
        assert!(differences.contains(start), "{differences}");
    }
}
