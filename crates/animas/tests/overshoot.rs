//! No task is given time that is not its own.

use animas::prelude::*;
use animas::{Rng, join_all, race_all};

/// Its input is the time since the run began.
type Node = BoxedTask<Time, (), ()>;

fn node(task: impl Task<In = Time> + 'static) -> Node {
    task.showing(()).map_result(|_| ()).boxed()
}

/// Fires on every step from `time` on.
fn from<O: Data>(time: Time) -> impl SignalFn<In = Pair<Time, O>, Out = Event> {
    on_input(lift(move |now: Time| Event::when(now >= time)))
}

#[script]
fn scripted(a: Node, event: Time, b: Node) -> impl Task<In = Time, Yield = (), Result = ()> {
    a.await;
    until(from(event), constant(())).await;
    b.await;
}

fn tree(rng: &mut Rng, depth: u32) -> Node {
    let time = millis(50 * i64::from(rng.int(0..40)));
    let event = millis(50 * i64::from(rng.int(0..120)));
    if depth == 0 {
        return match rng.int(0..5) {
            0 => node(ready::<_, (), _>(())),
            1 | 2 => node(until(from(event), constant(()))),
            _ => node(wait(time)),
        };
    }
    let (a, b) = (tree(rng, depth - 1), tree(rng, depth - 1));
    match rng.int(0..13) {
        0..=2 => node(a.and_then(move |()| b.clone())),
        3 => node(join(a, b)),
        4 => node(race(a, b)),
        5 => node(join_all([a, b])),
        6 => node(race_all(vec![a, b])),
        7 => node(timeout(time, a)),
        8 => node(abort_when(from(event), a)),
        9 => node(repeat(2, a)),
        10 => node(scripted(a, event, b)),
        11 => node(switch(
            constant(Running(())).fanout(lift(move |now| Event::when(now >= event))),
            move |()| a.clone(),
        )),
        _ => {
            let members = crowd(move |_, ()| a.clone()).with_members([()]);
            node(until(when(|_, left| left == 0), members.gather(0, |left, _, ()| left + 1)))
        }
    }
}

fn end(task: impl Task<In = Time>, dt: Time) -> Time {
    let statuses = run(task, evenly(dt, (0..100_000).map(|step| dt * step)));
    dt * statuses.take_while(|status| matches!(status, Running(_))).count() as i64
}

#[test]
fn a_tree_never_ends_earlier_at_a_coarse_rate() {
    for seed in 0..3000 {
        let task = tree(&mut Rng::new(seed), 3).and_then(|()| wait(millis(1500)));
        let fine = end(task.clone(), millis(50));
        for dt in [150, 400, 1000].map(millis) {
            let coarse = end(task.clone(), dt);
            assert!(coarse >= fine, "tree {seed} ends at {coarse} in steps of {dt}, not {fine}");
        }
    }
}

#[test]
fn a_join_that_an_event_ends_passes_nothing_on() {
    let both = join(wait(millis(100)), until(from(secs(1.0)), constant(())));
    assert_eq!(end(both.and_then(|_| wait(millis(1500))), secs(1.0)), secs(3.0));
}

#[test]
fn a_join_that_a_timer_ends_passes_its_overshoot_on() {
    let event = || until(from(secs(1.0)), constant(()));
    let two = join(wait(millis(1100)), event()).and_then(|_| wait(millis(1500)));
    let all = join_all((wait(millis(1100)), event())).showing(()).and_then(|_| wait(millis(1500)));
    assert_eq!([end(two, secs(1.0)), end(all, secs(1.0))], [secs(3.0); 2]);
}

#[test]
fn a_handler_gets_no_carried_time() {
    let interrupted = |()| interrupt(now(()), |()| wait(millis(1500)), wait(millis(1500)));
    assert_eq!(end(wait(millis(100)).and_then(interrupted), secs(1.0)), secs(4.0));
}

#[test]
fn first_members_get_no_carried_time() {
    let members = crowd(|_, ()| wait(millis(1500))).with_members([()]).gather(0, |n, _, ()| n + 1);
    let task = wait(millis(100)).showing(9).and_then(move |()| during(secs(9.0), members.clone()));
    assert_eq!(trace(task, [(); 4]), [9, 1, 1, 0].map(Running));
}
