//! animas against hand-written code: `cargo bench -p animas --bench ratios [-- WORKLOAD..]`.
//!
//! The subjects of a workload take turns, each doing the same work in every round, and must give the
//! same checksum. A row shows the subject's median round.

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

/// The first subject is the one that the others are compared with.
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
    println!("workload,subject,ns_per_step,ratio,allocations_per_step");
    for (name, workload) in workloads
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        measure(name, workload());
    }
}

fn measure(name: &str, Workload { steps_per_round, mut subjects }: Workload) {
    let mut results = vec![(Vec::new(), 0); subjects.len()];
    for round in 0..WARM_UP_ROUNDS + ROUNDS {
        let mut expected = None;
        for ((subject, run), (times, allocations)) in subjects.iter_mut().zip(&mut results) {
            let (start, mut checksum) = (Instant::now(), 0.0);
            let usage = counting::usage_of(|| checksum = run());
            if round >= WARM_UP_ROUNDS {
                times.push(start.elapsed().as_secs_f64() * 1e9 / steps_per_round as f64);
                *allocations += usage.allocations;
            }
            assert_eq!(
                checksum,
                *expected.get_or_insert(checksum),
                "{name}: {subject} differs in round {round}"
            );
        }
    }
    let mut baseline = None;
    for ((subject, _), (mut times, allocations)) in subjects.iter().zip(results) {
        times.sort_by(f64::total_cmp);
        let (time, allocations) =
            (times[ROUNDS / 2], allocations as f64 / (ROUNDS * steps_per_round) as f64);
        println!(
            "{name},{subject},{time:.2},{:.2},{allocations:.4}",
            time / *baseline.get_or_insert(time)
        );
    }
}
