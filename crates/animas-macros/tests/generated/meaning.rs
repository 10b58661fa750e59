//! Each random body does the same as a script, as a `Save` script and as one that is reloaded on
//! every tick, as it does as an `async fn`; or else it is refused, or warned of.

use std::collections::BTreeMap;

use crate::bodies::body;
use crate::forms::{Form, Part, build_what_compiles};
use crate::scratch::Program;

const HARNESS: &str = include_str!("meaning.harness.rs");
const BODIES_A_BUILD: usize = 100;
const STATEMENTS: i32 = 9;

fn part(seed: u64, body: &str) -> Part {
    let name = format!("seed_{seed}");
    let items = [Form::Future, Form::Plain, Form::Saved].map(|form| form.module(body)).concat();
    let call = format!(
        "compare({name:?}, {name}::future::make, {name}::plain::make, {name}::saved::make);"
    );
    Part { name, items, call }
}

/// The guard that is declared on this line of `source`, as `BODY:TAG`.
fn guard_on(line: usize, source: &str) -> Option<String> {
    let lines = Vec::from_iter(source.lines().take(line));
    let tag = lines.last()?.split_once("Guard::new(")?.1.split_once(',')?.0;
    let name = lines.iter().rev().find_map(|line| line.strip_prefix("mod ")?.split_once(' '))?.0;
    Some(format!("{name}:{tag}"))
}

/// The differences that the program prints, and why each body that does not compile is refused.
fn compare(crate_name: &'static str, parts: Vec<Part>) -> (String, BTreeMap<String, String>) {
    let program = Program::new(crate_name);
    let built = build_what_compiles(&program, HARNESS, parts);
    let warned = built.warnings.iter().filter(|warning| warning.text.contains("`Drop`"));
    let guards = warned.map(|warning| {
        guard_on(warning.lines[0], &built.source).expect("only a guard has a `Drop`")
    });
    (program.run(guards), built.refused)
}

#[test]
fn a_random_body_means_what_its_rust_means() {
    let seeds = Vec::from_iter(crate::seeds(60));
    let mut refusals = 0;
    for seeds in seeds.chunks(BODIES_A_BUILD) {
        let parts = seeds.iter().map(|seed| part(*seed, &body(*seed, STATEMENTS)));
        let (differences, refused) = compare("meaning", parts.collect());
        for (name, why) in &refused {
            println!("{name} is refused: {why}");
            assert!(!why.contains("type annotations needed"), "the macro lost a type in {name}");
        }
        refusals += refused.len();
        assert_eq!(differences, "");
    }
    println!("{} bodies agree, and {refusals} are refused", seeds.len() - refusals);
    assert!(refusals * 10 <= seeds.len());
}

#[test]
fn a_difference_in_results_or_in_drops_is_noticed() {
    let result = "{ ask(n).await; i32::from(module_path!().ends_with(\"future\")) }";
    let drops = "{\nlet guard = Guard::new(1, false);\nif module_path!().ends_with(\"plain\") { std::mem::forget(guard); }\n0 }";
    let (differences, _) = compare("doctored", vec![part(1, result), part(2, drops)]);
    for start in
        ["seed_1 differs as plain", "seed_1 differs as reloaded", "seed_2 differs as plain"]
    {
        assert!(differences.contains(start), "{differences}");
    }
}
