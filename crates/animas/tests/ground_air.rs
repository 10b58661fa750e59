//! The ground/air script, against a trace recorded from Yampa.
//! `GROUND_AIR_TRACE=FILE` checks another trace of the same form.

#[path = "common/counting.rs"]
mod counting;
#[path = "../examples/jump_button/script.rs"]
mod script;
#[path = "../examples/jump_button/two_loops.rs"]
mod two_loops;
#[path = "../examples/jump_button/unified.rs"]
mod unified;
#[path = "../examples/jump_button/world.rs"]
mod world;

use animas::prelude::*;
use world::*;

const DT: Time = Time::frames(1, 64);

/// Checks `play` against every row of the recorded trace.
fn check(play: impl FnOnce(&[Pad]) -> Vec<Body>) -> Result<(), String> {
    let path =
        std::env::var("GROUND_AIR_TRACE").unwrap_or_else(|_| "tests/data/ground-air.csv".into());
    // Cargo runs tests in the crate's folder, but a relative path is typed in the workspace's.
    let text = std::fs::read_to_string(&path)
        .or_else(|_| std::fs::read_to_string(std::path::Path::new("../..").join(&path)));
    let text = text.map_err(|error| format!("{path}: {error}"))?;
    let (mut pads, mut recorded) = (Vec::new(), Vec::new());
    for (index, row) in text.lines().enumerate().skip(1).filter(|(_, row)| !row.trim().is_empty()) {
        let cells: Result<Vec<f64>, _> = row.split(',').map(|cell| cell.trim().parse()).collect();
        let Ok(&[_, dpad, trigger, x, y, vx, vy]) = cells.as_deref() else {
            return Err(format!("{path}:{}: expected seven numbers", index + 1));
        };
        pads.push(Pad { dpad, trigger: trigger != 0.0 });
        recorded.push((V2 { x, y }, V2 { x: vx, y: vy }));
    }
    let ours = play(&pads);
    assert!(
        !recorded.is_empty() && ours.len() == recorded.len(),
        "{path}: {} rows, {} outputs",
        recorded.len(),
        ours.len()
    );
    match ours.iter().zip(&recorded).position(|(ours, recorded)| ours != recorded) {
        Some(sample) => Err(format!(
            "sample {sample}: Yampa has {:?}, we have {:?}",
            recorded[sample], ours[sample]
        )),
        None => Ok(()),
    }
}

fn play(task: impl Task<In = Pad, Yield = Body, Result = Never>, pads: &[Pad]) -> Vec<Body> {
    run(task.map(Status::output), evenly(DT, pads.iter().copied())).collect()
}

#[test]
fn the_script_reproduces_yampa() {
    check(|pads| play(script::motion(0.0, 0.0), pads)).unwrap();
}

#[test]
fn the_boxed_script_reproduces_yampa() {
    let boxed: BoxedTask<Pad, Body, Never> = script::motion(0.0, 0.0).boxed();
    check(|pads| play(boxed.clone(), pads)).unwrap();
}

#[test]
fn the_two_loops_reproduce_yampa() {
    check(|pads| two_loops::play(pads, DT.as_secs_f64())).unwrap();
}

#[test]
fn plain_combinators_reproduce_yampa() {
    let on_ground = |(x, s): (f64, f64)| {
        let speed = lift(|pad: Pad| pad.dpad * RUN_ACCELERATION)
            .then(integral_bounded(s, -TOP_SPEED, TOP_SPEED));
        let pressed = lift(|pad: Pad| pad.trigger).then(edge());
        let jump = first(pressed).map(|(press, state)| press.tag(state));
        until(jump, speed.then(integral(x).fanout(identity())))
            .map_output(standing)
            .map_result(standing)
    };
    let in_air =
        |(p, v): Body| until(script::land(), script::air_motion(p, V2 { y: JUMP_IMPULSE, ..v }));
    let motion = forever((0.0, 0.0), move |start| {
        on_ground(start).and_then(in_air).map_result(|(p, v)| (p.x, v.x))
    });
    check(|pads| play(motion, pads)).unwrap();
}

#[test]
fn the_check_refuses_the_unified_loop() {
    assert!(
        check(|pads| unified::play(pads, DT.as_secs_f64())).unwrap_err().starts_with("sample ")
    );
}

fn one_jump(frames: usize) -> Vec<Pad> {
    (0..frames).map(|frame| Pad { dpad: 0.0, trigger: frame == 2 }).collect()
}

#[test]
fn the_unified_loop_bounces_where_the_script_stands_still() {
    let pads = one_jump(400);
    let highest_after_landing =
        |trace: &[Body]| trace[100..].iter().map(|(p, _)| p.y.abs()).fold(0.0, f64::max);
    assert!(highest_after_landing(&unified::play(&pads, DT.as_secs_f64())) > 20.0);
    assert_eq!(highest_after_landing(&play(script::motion(0.0, 0.0), &pads)), 0.0);
}

#[test]
fn a_million_steps_allocate_nothing() {
    let (mut motion, mut jumps) = (Runner::new(script::motion(0.0, 0.0)), 0);
    let usage = counting::usage_of(|| {
        for frame in 0..1_000_000 {
            let pad = Pad { dpad: f64::from(frame / 50 % 3 - 1), trigger: frame % 100 == 1 };
            jumps += usize::from(motion.step(Tick::new(DT), pad).output().1.y == JUMP_IMPULSE);
        }
    });
    assert_eq!((usage.allocations, jumps), (0, 10_000));
    assert_eq!(counting::usage_of(|| drop(std::hint::black_box(motion.boxed()))).allocations, 1);
}
