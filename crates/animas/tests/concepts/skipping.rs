//! Skipping a scene.

use animas::prelude::*;
use animas::{request, skippable};

use crate::common::*;
use crate::requests::Double;

#[script]
fn scene() -> impl Task<In = bool, Yield = (), Result = u8> {
    let ticking = every(millis(700)).map(|event| event.tag("tick")).then(emit_each());
    join(
        during(secs(3.0), ticking).finally("still"),
        wait(Time::SECOND).and_then(|()| emit("key")),
    )
    .await;
    one_step(()).await;
    timeout(Time::SECOND, forever((), |()| emit("ring").and_then(|()| wait(millis(400))))).await;
    7
}

#[test]
fn a_skip_emits_what_the_whole_scene_does() {
    let play = |skip_at: usize| {
        let scene = skippable(on_input(edge()), scene()).collecting::<&str>();
        let steps = at_60(scene, (0..300).map(|step| step == skip_at));
        let end = steps.iter().position(|(status, _)| *status == Done(7));
        (end, Vec::from_iter(steps.into_iter().flat_map(|(_, events)| events)))
    };
    let (end, whole) = play(usize::MAX);
    assert_eq!((end, whole.len()), (Some(241), 9));
    for skip_at in [1, 59, 60, 181, 240] {
        assert_eq!(play(skip_at), (Some(skip_at), whole.clone()));
    }
}

#[test]
fn a_skip_stops_at_input_even_under_a_timeout() {
    let prompt = |()| timeout(secs(3.0), until(on_input(edge()), constant('?')));
    let task = skippable(now(()), wait(secs(50.0)).showing('.').and_then(prompt));
    assert_eq!(trace(task, [false; 4]), [Running('?'), Running('?'), Running('?'), Done(None)]);
}

#[test]
fn a_skip_of_an_endless_loop_returns() {
    let task = skippable(
        now(()),
        forever(0, |n| wait(Time::SECOND).showing(n).map_result(move |()| n + 1)),
    );
    assert_eq!(trace(task.map(Status::output), [(); 2]), [416, 417]);
}

#[test]
fn a_skip_goes_on_after_a_reply() {
    let task = wait::<()>(secs(50.0)).and_then(|()| request(Double(4)));
    let task = task.and_then(|reply| wait(secs(50.0)).map_result(move |()| reply));
    let mut task = skippable(now(()), task);
    assert_eq!(task.step(Tick::FIRST, ()), Running(()));
    task.answer(|Double(n)| Some(2 * n));
    assert_eq!(task.step(tick(1), ()), Done(8));
}
