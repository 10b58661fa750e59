//! Tasks in a row: each starts at the exact moment that the last one ended, at any step rate.

use animas::prelude::*;

use crate::common::*;

const STEP: Time = millis(110);

#[script]
fn ten(task: impl Task<In = (), Yield = ()>) -> impl Task<In = (), Yield = (), Result = ()> {
    for _ in 0..10 {
        task.clone().await;
    }
}

#[script]
fn sub_script() -> impl Task<In = (), Yield = (), Result = ()> {
    wait(STEP).await;
    ready(()).await;
}

#[signal]
fn inside_signal() -> impl SignalFn<In = (), Out = Status<(), ()>> {
    |()| wait(STEP).on()
}

#[test]
fn ten_waits_of_110_ms_end_at_tick_66_through_every_adapter() {
    let long = || wait(secs(9.0));
    let tasks: Vec<BoxedTask<(), (), ()>> = vec![
        wait(STEP).boxed(),
        wait(STEP).map(|status| status).boxed(),
        wait(STEP).map_output(|()| ()).map_result(|()| ()).showing(()).boxed(),
        wait(STEP).boxed().boxed(),
        race(wait(STEP), long()).map_result(drop).boxed(),
        race(long(), wait(STEP)).map_result(drop).boxed(),
        join(wait(STEP), wait(millis(101))).map_result(drop).boxed(),
        timeout(STEP, long()).map_result(drop).boxed(),
        timeout(secs(9.0), wait(STEP)).map_result(drop).boxed(),
        abort_when(never::<_, ()>(), wait(STEP)).map_result(drop).boxed(),
        interrupt(never(), move |()| long(), wait(STEP)).boxed(),
        repeat(11, wait(millis(10))).boxed(),
        modes((), |()| wait(STEP).map_result(std::ops::ControlFlow::Break)).boxed(),
        wait(STEP).and_then(ready).boxed(),
        during(STEP, identity()).boxed(),
        tween(0.0, 1.0, STEP, Ease::Linear).showing(()).map_result(drop).boxed(),
        identity::<()>().then(wait(STEP)).then(probe("status")).boxed(),
        wait(STEP).collecting::<u8>().map(|(status, _)| status).boxed(),
        constant(((), 2.0))
            .then(time_scale::<BoxedTask<(), (), ()>>(wait(STEP * 2).boxed()))
            .boxed(),
        constant(((), false)).then(pause(wait(STEP))).map(Option::unwrap).boxed(),
        inside_signal().boxed(),
        sub_script().boxed(),
    ];
    for (number, task) in tasks.into_iter().enumerate() {
        assert_eq!(end_of(ten(task.clone())).0, 66, "task {number} in a script");
        assert_eq!(end_of(repeat(10, task)).0, 66, "task {number} in `repeat`");
    }
    assert_eq!(end_of(ten(until(after(STEP, ()), constant(())))).0, 70);
}

#[script]
fn six() -> impl Task<In = (), Yield = u8, Result = ()> {
    for number in 0..6 {
        wait(FRAME).showing(number).await;
    }
}

#[test]
fn six_one_tick_waits_end_at_ticks_1_to_6() {
    assert_eq!(
        at_60(six().map(Status::running), [(); 7]),
        [Some(0), Some(1), Some(2), Some(3), Some(4), Some(5), None]
    );
}

#[test]
fn a_loop_of_short_waits_catches_up_with_a_step_of_any_length() {
    let mut task = repeat(300_000, wait::<()>(millis(1)));
    task.step(Tick::FIRST, ());
    assert_eq!(task.step(Tick::new(secs(300.0)), ()), Done(()));
}

#[script]
fn then_local_time() -> impl Task<In = bool, Yield = f64, Result = Never> {
    until(on_input(edge()), constant(-1.0)).await;
    endless(animas::time().map(Time::as_secs_f64)).await
}

#[test]
fn a_successor_starts_at_its_own_time_zero() {
    let outputs = trace(then_local_time().map(Status::output), [false, false, true, false, false]);
    assert_eq!(outputs, [-1.0, -1.0, 0.0, 1.0, 2.0]);
}

#[script]
fn a_b_c() -> impl Task<In = (), Yield = char, Result = u8> {
    one_step('A').await;
    emit('B').await;
    one_step('C').await;
    emit('D').await;
    7
}

#[test]
fn an_instantaneous_task_loses_nothing_and_a_finished_one_does_nothing() {
    let outputs = at_60(
        a_b_c().collecting::<char>().map(|(status, sent)| (status, String::from_iter(sent))),
        [(); 5],
    );
    let expected =
        [(Running('A'), ""), (Running('C'), "B"), (Done(7), "D"), (Done(7), ""), (Done(7), "")];
    assert_eq!(outputs, expected.map(|(status, sent)| (status, sent.to_owned())));
}

#[test]
fn a_finished_combinator_runs_and_emits_nothing_more() {
    let noisy = || constant(Fired('x')).then(emit_each());
    let stop = || after(FRAME, ());
    let tasks: Vec<BoxedTask<(), (), ()>> = vec![
        until(stop(), noisy()).boxed(),
        during(FRAME, noisy()).boxed(),
        abort_when(stop(), endless(noisy())).map_result(drop).boxed(),
        timeout(FRAME, endless(noisy())).map_result(drop).boxed(),
        race(endless(noisy()), wait(FRAME)).map_result(drop).boxed(),
        join(during(FRAME, noisy()), emit('x')).map_result(drop).boxed(),
        repeat(2, emit('x')).boxed(),
    ];
    for (number, task) in tasks.into_iter().enumerate() {
        let outputs = at_60(task.collecting::<char>(), [(); 5]);
        assert!(!outputs[0].1.is_empty(), "task {number}");
        assert!(
            outputs[2..].iter().all(|(status, sent)| *status == Done(()) && sent.is_empty()),
            "task {number}"
        );
    }
}

#[test]
fn a_loop_whose_body_takes_no_time_panics_and_names_the_loop() {
    let (line, spinner) = (line!(), forever((), ready::<(), (), ()>));
    let message = panic_of(|| trace(spinner, [()]));
    assert!(
        message.starts_with(&format!("`forever` at {}:{line} switched 100000 times", file!())),
        "{message}"
    );
}

fn press() -> impl Task<In = bool, Yield = (), Result = ()> {
    until(on_input(edge()), constant(()))
}

#[test]
fn a_loop_of_untimed_tasks_is_untimed() {
    let (presses, limit) = ([false, false, true], secs(1.5));
    assert_eq!(trace(timeout(limit, press()), presses)[2], Done(Some(())));
    assert_eq!(trace(timeout(limit, repeat(1, press())), presses)[2], Done(Some(())));
    assert_eq!(trace(race(repeat(1, press()), wait(limit)), presses)[2], Done(Either::Left(())));
}

#[script]
fn scripted_press() -> impl Task<In = bool, Yield = (), Result = ()> {
    press().await;
}

#[test]
fn a_script_of_untimed_tasks_is_untimed() {
    assert_eq!(
        trace(timeout(secs(1.5), scripted_press()), [false, false, true])[2],
        Done(Some(()))
    );
}
