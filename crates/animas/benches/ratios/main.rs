//! animas against hand-written code: `cargo bench -p animas --bench ratios [-- WORKLOAD..]`.
//!
//! The subjects of a workload take turns, each doing the same work in every round, and must give the
//! same checksum. A row shows the subject's median round, and its best, which a busy machine disturbs
//! less. With `--quick` there is only one round after warming up, for an instruction counter.

mod chain;
#[path = "../../tests/common/counting.rs"]
mod counting;
mod peers;
mod runner;
#[path = "../../examples/jump_button/script.rs"]
mod script;
mod swarm;
#[path = "../../examples/jump_button/world.rs"]
mod world;

use std::time::Instant;

const WARM_UP_ROUNDS: usize = 4;
const ROUNDS: usize = 31;

/// A name, and a closure that does one round and gives a checksum of its outputs.
type Subject = (&'static str, Box<dyn FnMut() -> f64>);

/// The subjects are compared with the fastest whose name starts with `hand`, or else with the first.
struct Workload {
    steps_per_round: usize,
    subjects: Vec<Subject>,
}

fn main() {
    let workloads: &[(&str, fn() -> Workload)] = &[
        ("runner-1", || runner::workload(1, 500_000)),
        ("runner-100k", || runner::workload(100_000, 10)),
        ("runner-1m", || runner::workload(1_000_000, 4)),
        ("chain", chain::workload),
        ("swarm", swarm::workload),
        ("snapshot", runner::snapshot),
        #[cfg(feature = "rayon")]
        ("swarm-heavy", swarm::heavy),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|word| workloads.iter().all(|(name, _)| name != word))
    {
        eprintln!("there is no workload called {unknown}");
        std::process::exit(2);
    }
    let rounds = if std::env::args().any(|word| word == "--quick") { 1 } else { ROUNDS };
    println!("workload,subject,ns_per_step,ratio,best_ns,best_ratio,allocations_per_step");
    for (name, workload) in workloads
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        measure(name, workload(), rounds);
    }
}

/// What was measured of one subject.
#[derive(Clone, Default)]
struct Rounds {
    nanoseconds: Vec<f64>,
    allocations: usize,
}

/// Runs one round. Callgrind can be told to count within this function.
#[inline(never)]
fn counted(run: &mut dyn FnMut() -> f64, rounds: &mut Rounds) -> f64 {
    let mut checksum = 0.0;
    let start = Instant::now();
    let usage = counting::usage_of(|| checksum = run());
    rounds.nanoseconds.push(start.elapsed().as_secs_f64() * 1e9);
    rounds.allocations += usage.allocations;
    checksum
}

fn measure(name: &str, Workload { steps_per_round, mut subjects }: Workload, rounds: usize) {
    let mut results = vec![Rounds::default(); subjects.len()];
    for round in 0..WARM_UP_ROUNDS + rounds {
        let mut expected = None;
        for ((subject, run), result) in subjects.iter_mut().zip(&mut results) {
            let checksum = if round < WARM_UP_ROUNDS { run() } else { counted(run, result) };
            let expected = *expected.get_or_insert(checksum);
            assert_eq!(checksum, expected, "{name}: {subject} differs in round {round}");
        }
    }
    for result in &mut results {
        result.nanoseconds.sort_by(f64::total_cmp);
    }
    let rows = || subjects.iter().map(|(subject, _)| subject).zip(&results);
    let steps = steps_per_round as f64;
    for (subject, result) in rows() {
        print!("{name},{subject}");
        for rank in [rounds / 2, 0] {
            let by_hand = rows().filter(|(subject, _)| subject.starts_with("hand"));
            let fastest = by_hand.map(|(_, hand)| hand.nanoseconds[rank]).reduce(f64::min);
            let baseline = fastest.unwrap_or(results[0].nanoseconds[rank]);
            let time = result.nanoseconds[rank];
            print!(",{:.2},{:.2}", time / steps, time / baseline);
        }
        println!(",{:.4}", result.allocations as f64 / (rounds as f64 * steps));
    }
}
