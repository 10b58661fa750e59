//! Asking the world, and waiting for its reply.

use animas::prelude::*;
use animas::{Request, join_all, request};

#[derive(Clone)]
pub struct Double(pub i32);

impl Request for Double {
    type Reply = i32;
}

#[test]
fn only_waiting_requests_are_offered() {
    let lost = timeout(Time::ZERO, request(Double(1)));
    let later = wait(secs(9.0)).and_then(|()| request(Double(2)));
    let mut task = join_all((lost, request(Double(3)), later, request::<(), _>(Double(4))));
    let mut offers = Vec::new();
    for round in 0..4 {
        task.answer(|Double(n)| {
            offers.push((round, n));
            (n == 3 || round == 2).then_some(n)
        });
        task.step(Tick::FIRST, ());
    }
    assert_eq!(offers, [(1, 3), (1, 4), (2, 4)]);
}

/// The steps after which a request is offered, when the input is true on steps 1 and 2 of 6 and the
/// world answers from step 4 on.
fn offers(program: impl SignalFn<In = bool>) -> Vec<usize> {
    let mut program = Runner::new(program);
    let mut offers = Vec::new();
    for step in 0..6 {
        program.step(Tick::new(Time::SECOND), step == 1 || step == 2);
        program.answer(|Double(n)| {
            offers.push(step);
            (step >= 4).then_some(n)
        });
    }
    offers
}

#[signal]
fn unless_stunned() -> impl SignalFn<In = bool, Out = ()> {
    |stunned| {
        if stunned {
            return;
        }
        request(Double(1)).on(());
    }
}

#[test]
fn a_frozen_task_asks_for_nothing_until_it_goes_on() {
    assert_eq!(offers(request(Double(1))), [0, 1, 2, 3, 4]);
    let expected = [0, 3, 4];
    let stun = |()| wait(secs(2.0));
    assert_eq!(offers(interrupt(on_input(edge()), stun, request(Double(1)))), expected);
    assert_eq!(
        offers(lift(|paused| ((), paused)).then(pause(request::<(), _>(Double(1))))),
        expected
    );
    let side = |stunned| if stunned { Either::Left(()) } else { Either::Right(()) };
    let chosen = choice(constant(()), request(Double(1)).map(drop));
    assert_eq!(offers(lift(side).then(chosen)), expected);
    assert_eq!(offers(unless_stunned()), expected);
}

#[test]
fn a_frozen_task_keeps_its_reply() {
    let mut task = pause(request::<(), _>(Double(1)));
    task.step(Tick::FIRST, ((), false));
    task.answer(|Double(n)| Some(2 * n));
    assert_eq!(task.step(Tick::FIRST, ((), true)), None);
    assert_eq!(task.step(Tick::FIRST, ((), false)), Some(Done(2)));
}
