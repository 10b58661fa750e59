//! Skipping a scene.

use animas::prelude::*;
use animas::{map_skipped, request, skippable};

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

/// Presses skip on step 1 of 4, a second apart, and answers every request. Gives each step's events.
fn skipped(scene: impl Task<In = bool>) -> Vec<String> {
    let mut scene = Runner::new(skippable(on_input(edge()), scene).collecting::<char>());
    let step = |number| {
        let (_, events) = scene.step(Tick::new(Time::SECOND), number == 1);
        let mut events = String::from_iter(events);
        scene.answer(|Double(n)| {
            events.push('?');
            Some(2 * n)
        });
        events
    };
    (0..4).map(step).collect()
}

fn chime() -> impl Task<In = bool, Yield = (), Result = ()> {
    emit('c').and_then(|()| wait(secs(9.0)))
}

#[script]
fn title() -> impl Task<In = bool, Yield = (), Result = Never> {
    for _ in 0..3 {
        emit('a').await;
        wait(secs(5.0)).await;
    }
    loop {
        chime().await;
    }
}

#[test]
fn a_skip_stops_at_a_loop_that_nothing_can_end() {
    assert_eq!(skipped(title()), ["a", "aac", "", ""]);
    let idle = |()| forever((), |()| chime());
    assert_eq!(skipped(wait(secs(5.0)).and_then(idle)), ["", "c", "", ""]);
    assert_eq!(skipped(join(wait(secs(20.0)).finally('w'), idle(()))), ["c", "ccw", "", ""]);
}

#[script]
fn dialogue() -> impl Task<In = bool, Yield = (), Result = ()> {
    for _ in 0..3 {
        wait(secs(5.0)).await;
        // The skip repeats the press, so it never sees a release.
        while input!() {
            chime().await;
        }
    }
}

#[test]
fn a_skip_stops_at_a_loop_that_only_the_input_can_end() {
    assert_eq!(skipped(dialogue()), ["", "c", "", ""]);
    let released = on_input(falling_edge());
    assert_eq!(skipped(abort_when(released, title())), ["a", "aac", "", ""]);
}

#[script]
fn counting(turns: usize) -> impl Task<In = bool, Yield = (), Result = ()> {
    let mut turn = 0;
    while turn < turns {
        chime().await;
        turn += 1;
    }
    emit('!').await;
}

#[test]
fn a_skip_goes_through_a_loop_that_ends() {
    assert_eq!(skipped(counting(500))[1], "c".repeat(499) + "!");
    let later = after(secs(40.0), ());
    assert_eq!(skipped(abort_when(later, title()))[1], "aaccc");
}

#[test]
fn a_wait_that_is_longer_than_a_skip_gets_shorter() {
    let clock = during(secs(150_000.0), time()).map_output(|now| now / secs(1000.0));
    let scene = skippable(on_input(edge()), clock);
    assert_eq!(
        trace(scene, [false, true, false, true]),
        [Running(0), Running(99), Running(99), Done(())]
    );
}

#[test]
fn a_skip_that_goes_back_reports_where_it_stands() {
    let clock = |()| forever((), |()| during(secs(9.0), time().then(probe("time")).map(drop)));
    let mut scene = skippable(on_input(edge()), wait(secs(5.0)).and_then(clock));
    scene.step(Tick::FIRST, false);
    let (_, report) = scene.watch(Tick::new(Time::SECOND), true);
    assert_eq!(report.to_string(), "time = 0 s\n");
}

/// Asks after each chime: twice in a loop that ends, and then for ever.
#[script]
fn nagging() -> impl Task<In = bool, Yield = (), Result = ()> {
    for _ in 0..2 {
        wait(secs(9.0)).await;
        request(Double(1)).await;
    }
    loop {
        chime().await;
        request(Double(1)).await;
    }
}

#[test]
fn a_skip_goes_on_after_replies_only_up_to_a_loop_with_no_way_out() {
    let mut scene = Runner::new(skippable(on_input(edge()), nagging()).collecting::<char>());
    let mut asked_on = Vec::new();
    for step in 0..15 {
        scene.step(Tick::new(Time::SECOND), step == 1);
        scene.answer(|Double(n)| {
            asked_on.push(step);
            Some(n)
        });
    }
    assert_eq!(asked_on, [1, 2, 3, 13]);
}

#[test]
fn a_skip_does_not_race_through_an_endless_loop_of_requests() {
    let turn = |()| chime().and_then(|()| request(Double(1))).map_result(drop);
    assert_eq!(skipped(forever((), turn)), ["c", "?", "c", ""]);
}

#[script]
fn gift() -> impl Task<In = bool, Yield = (), Result = ()> {
    wait(secs(3.0)).await;
    request(Double(1)).await;
    emit('k').await;
}

#[script]
fn behind(task: BoxedTask<bool, (), ()>) -> impl Task<In = bool, Yield = (), Result = ()> {
    #[background]
    task;
    wait(secs(80.0)).await;
}

#[test]
fn a_skip_waits_for_a_request_from_the_background() {
    let expected = ["", "?", "k!", ""];
    assert_eq!(skipped(behind(gift().boxed()).finally('!')), expected);
    assert_eq!(skipped(during(secs(80.0), gift()).finally('!')), expected);
    let members = crowd(|_, ()| gift()).with_members([()]).gather((), |(), _, ()| ());
    assert_eq!(skipped(during(secs(80.0), members).finally('!')), expected);
}

#[test]
fn a_step_that_has_ended_does_not_keep_a_skip_going() {
    let by_hand = lift(|_: bool| Running::<(), ()>(()));
    let ticks = constant(Fired('t')).then(emit_each());
    let scene = join(one_step(()), by_hand).fanout(ticks).map(|(status, ())| status);
    assert_eq!(skipped(scene), ["t"; 4]);
}

#[test]
fn only_the_events_of_a_skip_are_mapped() {
    let after_reply = |_| emit('b').and_then(|()| chime()).finally('d');
    let scene = chime().and_then(|()| emit('a')).and_then(|()| request(Double(1)));
    let scene = skippable(on_input(edge()), scene.and_then(after_reply)).finally('e');
    let marked = map_skipped(|event: char| Some(event.to_ascii_uppercase()), scene);
    let mut scene = Runner::new(marked.collecting::<char>());
    let step = |number| {
        let (_, events) = scene.step(Tick::new(Time::SECOND), number == 1);
        scene.answer(|Double(n)| (number == 2).then_some(n));
        String::from_iter(events)
    };
    assert_eq!(Vec::from_iter((0..4).map(step)), ["c", "A", "", "BCDe"]);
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
