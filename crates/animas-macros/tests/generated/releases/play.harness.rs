// The fixed part of the programs that `results.rs` builds. Each line of output is `BODY ASPECT VALUE`.
//
// Its argument, if it has one, is a file of such lines from another build, whose saves it loads in
// place of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

const ROUNDS: u64 = 12;
const RELOADED_ROUNDS: u64 = 2;

static GIVEN: LazyLock<Option<String>> =
    LazyLock::new(|| std::env::args().nth(1).map(|path| std::fs::read_to_string(path).unwrap()));

/// Prints a digest of what is seen in `rounds` runs.
fn print(name: &str, aspect: &str, rounds: u64, run: &mut dyn FnMut(u64) -> Run) {
    let counts = |seen: &Seen| aspect == "drops" || !matches!(seen, Seen::Dropped(..));
    let play_all = || Vec::from_iter((0..rounds).flat_map(|round| run(round).seen).filter(counts));
    match catch_unwind(AssertUnwindSafe(play_all)) {
        Ok(seen) => println!("{name} {aspect} {:x}", digest(&seen)),
        Err(_) => println!("{name} {aspect} panics"),
    }
}

fn print_runs(name: &str, run: &mut dyn FnMut(u64) -> Run) {
    print(name, "steps", ROUNDS, run);
    print(name, "drops", ROUNDS, run);
}

fn future(name: &str, make: fn(i32) -> BoxedFuture) {
    let mut run = |round| play_future(round, make(start_of(round)));
    print_runs(name, &mut run);
    print(name, "reloaded", RELOADED_ROUNDS, &mut run);
}

fn plain(name: &str, make: fn(i32) -> Plain) {
    print_runs(name, &mut |round| play_script(round, make(start_of(round)).collecting(), |_| ()));
}

fn saved(name: &str, make: fn(i32) -> Saved) {
    let fresh = |round| make(start_of(round)).collecting();
    print_runs(name, &mut |round| play_script(round, fresh(round), |_| ()));

    let mut given = given_saves(name).into_iter();
    let mut written = Vec::new();
    print(name, "reloaded", RELOADED_ROUNDS, &mut |round| {
        play_script(round, fresh(round), |script| {
            let bytes = given.next().unwrap_or_else(|| script.save().unwrap());
            *script = fresh(round);
            script.load(&bytes).unwrap();
            written.push(String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}"))));
        })
    });
    println!("{name} saves {}", written.join(" "));
}

fn given_saves(name: &str) -> Vec<Vec<u8>> {
    let start = format!("{name} saves ");
    let line = GIVEN.iter().flat_map(|text| text.lines()).find_map(|line| line.strip_prefix(&start));
    let bytes = |hex: &str| {
        let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        Vec::from_iter((0..hex.len()).step_by(2).map(byte))
    };
    line.unwrap_or_default().split_whitespace().map(bytes).collect()
}
