//! How each view and check grows: `cargo bench -p animas-test`. Every job runs at its usual size and
//! at ten times that, so a growth near 10 is linear.

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../../animas/tests/common/counting.rs"]
mod counting;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Instant;

use animas::prelude::*;
use animas_test::*;
use common::{Pad, Pose, jumper};
use serde::Serialize;

/// Each job's name, the milliseconds that it took, and the bytes that it gave.
#[derive(Default)]
struct Jobs(Vec<(&'static str, f64, usize)>);

impl Jobs {
    /// Keeps the best time of three.
    fn time(&mut self, name: &'static str, job: impl Fn() -> usize) {
        let run = |_| {
            let start = Instant::now();
            let bytes = black_box(job());
            (start.elapsed(), bytes)
        };
        let (best, bytes) = (0..3).map(run).min().expect("it ran");
        self.0.push((name, best.as_secs_f64() * 1e3, bytes));
    }

    fn time_check(&mut self, name: &'static str, check: impl Fn() -> Result<(), Failure>) {
        self.time(name, || check().err().map_or(0, |failure| failure.to_string().len()));
    }

    /// Times the recording of a trace, and every view of it.
    fn of_views<I: Serialize, O: Serialize>(record: impl Fn() -> Trace<I, O>) -> Self {
        let mut jobs = Self::default();
        jobs.time("record", || {
            let mut trace = None;
            counting::usage_of(|| trace = Some(record())).retained as usize
        });
        let trace = record();
        jobs.time("story", || trace.story().to_string().len());
        jobs.time("story with signals", || trace.story().signals(["out"]).to_string().len());
        jobs.time("html", || trace.to_html().len());
        jobs.time("text", || trace.to_string().len());
        jobs.time("diagram", || trace.diagram().len());
        jobs.time("svg", || trace.to_svg().len());
        jobs.time("csv", || trace.to_csv().len());
        jobs.time_check("compare", || trace.compare(&trace, 0.0));
        jobs.time_check("broken rule", || trace.check(&Rule::at_end().never()));
        jobs
    }
}

fn jumps(ticks: usize) -> Timeline<Pad> {
    let press = |tick| (tick, Pad { stick: 1.0, jump: tick % 100 == 50 });
    Timeline::from_changes(60, ticks, (0..ticks).step_by(50).map(press))
}

fn idle(ticks: usize) -> Timeline<()> {
    Timeline::from_changes(60, ticks, [(0, ())])
}

fn long_trace(ticks: usize) -> Jobs {
    let input = jumps(ticks);
    let mut jobs = Jobs::of_views(|| Trace::record(jumper(false), &input));
    let trace = Trace::record(jumper(false), &input);
    let grounded = Rule::output("grounded", |pose: &Pose| pose.grounded);
    let lands = (!grounded.clone()).leads_to_within(millis(800), grounded.or(Rule::at_end()));
    jobs.time_check("rule", || trace.check(&lands));
    jobs.time_check("check_rewind", || check_rewind(jumper(false), &input));
    jobs.time_check("check_save", || check_save(jumper(false), &input));
    jobs.time_check("check_rates", || check_rates(time(), &idle(ticks), [30, 120], 0.0));
    jobs
}

#[script]
fn spark() -> impl Task<In = (), Yield = f64, Result = ()> {
    during(millis(200), constant(1.0).then(integral(0.0)).then(probe("x"))).await;
}

/// `each` members, with a probe apiece, join on each of `ticks` ticks.
fn sparks(ticks: usize, each: usize) -> Trace<(), usize> {
    let mut sparks = crowd(|_, ()| spark());
    Trace::record_steps(&idle(ticks), |tick, ()| {
        for _ in 0..each {
            sparks.spawn(());
        }
        sparks.step_each(tick, |_, _, _| (), |_, _| ());
        sparks.len()
    })
}

fn wide_output(columns: usize) -> Jobs {
    let map = |error: f64| BTreeMap::from_iter((0..columns).map(|key| (key, error)));
    let record = |error: f64| Trace::record(constant(map(error)), &idle(100));
    let mut jobs = Jobs::of_views(|| record(0.0));
    let [exact, close] = [0.0, 1e-9].map(record);
    jobs.time_check("compare within a tolerance", || close.compare(&exact, 1e-6));
    jobs
}

fn long_rule(parts: usize) -> Jobs {
    let trace = Trace::record(edge(), &Timeline::<bool>::new(secs(60.0)));
    let down = || Rule::input("down", |down: &bool| *down);
    let rule = (0..parts).fold(down().always(), |rule, _| rule.and(down().never()));
    let mut jobs = Jobs::default();
    jobs.time_check("broken rule", || trace.check(&rule));
    jobs
}

/// It takes eight presses to fail, however long the timelines are.
fn search(ticks: usize) -> Jobs {
    let rule = Rule::output("eighth", |count: &u64| *count == 8).never();
    let check = |input: &Timeline<bool>| {
        Trace::record(edge().then(count()).then(hold(0)), input).check(&rule)
    };
    let mut jobs = Jobs::default();
    jobs.time_check("falsify", || falsify(button_timelines(ticks), check));
    jobs
}

fn main() {
    let workloads: [(&str, usize, fn(usize) -> Jobs); 6] = [
        ("ticks", 10_000, long_trace),
        ("members a tick", 4, |each| Jobs::of_views(|| sparks(180, each))),
        ("ticks of a crowd", 300, |ticks| Jobs::of_views(|| sparks(ticks, 1))),
        ("columns", 200, wide_output),
        ("parts of a rule", 50, long_rule),
        ("ticks to shrink", 300, search),
    ];
    println!("size,job,ms,ms_at_10x,growth,kb_at_10x,growth_in_bytes");
    for (unit, size, run) in workloads {
        for ((job, ms, bytes), (_, more_ms, more_bytes)) in
            run(size).0.into_iter().zip(run(10 * size).0)
        {
            let growth = more_ms / ms;
            let kb = more_bytes / 1000;
            let growth_in_bytes = more_bytes as f64 / bytes.max(1) as f64;
            println!(
                "{size} {unit},{job},{ms:.2},{more_ms:.1},{growth:.1},{kb},{growth_in_bytes:.1}"
            );
        }
    }
}
