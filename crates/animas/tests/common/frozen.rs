//! Checks programs against frozen saves, which are `NAME TICK HEX` lines.

use std::fmt::Debug;
use std::io::Write;

use animas::prelude::*;

/// The ticks before which each program was saved.
const SAVED_AT: [usize; 7] = [0, 1, 2, 3, 5, 9, 17];
const TICKS: usize = 40;

/// Uneven steps, of 100 ms on average.
fn tick(number: usize) -> Tick<'static> {
    if number == 0 { Tick::FIRST } else { Tick::new(millis([70, 100, 130][number % 3])) }
}

/// A number from -3 to 5 that looks random.
fn sample(number: usize) -> i32 {
    animas::Rng::new(number as u64).int(-3..6)
}

fn play<S: SignalFn<In = i32, Out: Debug>>(
    program: &mut S,
    ticks: std::ops::Range<usize>,
) -> Vec<String> {
    ticks.map(|number| format!("{:?}", program.step(tick(number), sample(number)))).collect()
}

fn saved_bytes(fixture: &str, name: &str, saved_at: usize) -> Vec<u8> {
    let start = format!("{name} {saved_at} ");
    let hex = fixture.lines().find_map(|line| line.strip_prefix(&start));
    let hex = hex.unwrap_or_else(|| panic!("no frozen save of `{name}` at tick {saved_at}"));
    let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

/// Checks that each save of `name` in each fixture loads with nothing to report, and goes on as an unbroken run does.
///
/// If `NEW_FIXTURE` names a file, it adds today's saves to that instead.
pub fn check<S: SignalFn<In = i32, Out: Debug> + Save>(fixtures: &[&str], name: &str, fresh: S) {
    for saved_at in SAVED_AT {
        let mut unbroken = fresh.clone();
        play(&mut unbroken, 0..saved_at);
        if let Some(path) = std::env::var_os("NEW_FIXTURE") {
            let hex: String = unbroken.save().unwrap().iter().map(|b| format!("{b:02x}")).collect();
            let mut file = std::fs::File::options().create(true).append(true).open(path).unwrap();
            file.write_all(format!("{name} {saved_at} {hex}\n").as_bytes()).unwrap();
            continue;
        }
        let expected = play(&mut unbroken, saved_at..TICKS);
        for fixture in fixtures {
            let bytes = saved_bytes(fixture, name, saved_at);
            let report = fresh.clone().load_patched(&bytes);
            assert_eq!(report, Ok(animas::Patched::default()), "`{name}` at tick {saved_at}");
            let mut loaded = fresh.clone();
            let outcome = loaded.load(&bytes);
            assert_eq!(outcome, Ok(()), "`{name}` at tick {saved_at}");
            assert_eq!(play(&mut loaded, saved_at..TICKS), expected, "`{name}` at tick {saved_at}");
        }
    }
}
