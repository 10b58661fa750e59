//! What `watch` reports.

use animas::prelude::*;

use crate::common::*;

const PATROL_LINE: u32 = line!() + 3;
#[script]
fn patrol(name: &'static str) -> impl Task<In = (), Yield = (), Result = ()> {
    one_step(()).await;
    during(FRAME * 2, constant(name).then(probe("guard")).map(drop)).await;
}

#[script]
fn shift() -> impl Task<In = (), Yield = (), Result = ()> {
    join(patrol("a").boxed().map(|status| status), timeout(FRAME * 2, patrol("b"))).await;
    patrol("c").await;
}

#[test]
fn watching_shows_what_is_active_after_each_step_through_every_adapter() {
    let mut shift = shift();
    let reports: Vec<Report> = (0..7).map(|number| shift.watch(tick(number), ()).1).collect();
    let summary = |report: &Report| {
        let scripts =
            report.active.iter().map(|active| format!("{}{}", active.depth, active.script));
        scripts
            .chain(report.probes.iter().map(|probe| probe.text.replace('"', "")))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let expected = [
        "0shift 1patrol 1patrol",
        "0shift 1patrol 1patrol a b",
        "0shift 1patrol a",
        "0shift 1patrol",
        "0shift 1patrol c",
        "0shift 1patrol c",
        "",
    ];
    assert_eq!(Vec::from_iter(reports.iter().map(summary)), expected);
    let inner = reports[0].active[1];
    assert_eq!((inner.awaiting, inner.file, inner.line), ("one_step(())", file!(), PATROL_LINE));
    assert_eq!(reports[1].active[1].line, PATROL_LINE + 1);
}

#[test]
fn watching_a_crowd_names_the_member() {
    let mut guards =
        crowd(|_, name| patrol(name)).with_members(["a", "b"]).gather((), |(), _, ()| ());
    guards.step(tick(0), ());
    let (_, report) = guards.watch(tick(1), ());
    let probes =
        report.probes.iter().map(|probe| format!("{} {}", probe.member.unwrap(), probe.text));
    assert_eq!(Vec::from_iter(probes), ["#0 \"a\"", "#1 \"b\""]);
}

#[script]
fn idle() -> impl Task<In = bool, Yield = (), Result = Never> {
    endless(constant(())).await
}

#[script]
fn flinch(time: Time) -> impl Task<In = bool, Yield = (), Result = ()> {
    wait(time).await;
}

#[test]
fn an_interrupted_task_is_reported_unless_its_handler_runs_on() {
    for (time, shown) in [(secs(0.0), "idle"), (secs(1.0), "flinch")] {
        let mut task = interrupt(on_input(edge()), move |()| flinch(time), idle());
        task.step(Tick::FIRST, false);
        let (_, report) = task.watch(Tick::new(secs(1.0)), true);
        assert_eq!(report.active.iter().map(|active| active.script).collect::<Vec<_>>(), [shown]);
    }
}
