//! Tasks side by side: races, joins, timeouts, interrupts and priorities.

use animas::adapters::Wait;
use animas::prelude::*;
use animas::{join_all, priority, race_all};

use crate::common::*;

#[test]
fn a_race_names_the_winner_and_a_join_gives_both_results() {
    let ticks = |count: i64| wait(FRAME * count).map_result(move |()| count);
    assert_eq!(end_of(race(ticks(3), ticks(5))), (3, Either::Left(3)));
    assert_eq!(end_of(race(ticks(5), ticks(3))), (3, Either::Right(3)));
    assert_eq!(end_of(join(ticks(3), ticks(5))), (5, (3, 5)));
    assert_eq!(end_of(race(ticks(3), ticks(3))), (3, Either::Left(3)));
    assert_eq!(end_of(race(ticks(3), wait(millis(49)))), (3, Either::Right(())));
    assert_eq!(end_of(timeout(millis(49), ticks(3))), (3, None));
    assert_eq!(end_of(timeout(millis(50), ticks(3))), (3, Some(3)));
}

#[test]
fn an_empty_join_ends_at_once_and_an_empty_race_is_refused() {
    let none = Vec::<Wait<()>>::new;
    assert_eq!(trace(join_all(none()), [()]), [Done(vec![])]);
    assert_eq!(panic_of(|| race_all(none())), "race_all: there are no tasks, so none can win");
}

/// The time at which `task` ends at `hz`, and how many `char`s it has emitted by then.
fn ending(task: impl Task<In = ()>, hz: u32) -> (Time, usize) {
    let (mut task, mut now, mut emitted) = (Runner::new(task.collecting::<char>()), Time::ZERO, 0);
    loop {
        let (status, batch) = task.step(Tick::new(Time::frames(1, hz)), ());
        emitted += batch.len();
        if let Done(_) = status {
            return (now, emitted);
        }
        now += Time::frames(1, hz);
    }
}

#[test]
fn a_task_does_nothing_that_was_due_after_its_timeout() {
    let fuse = |time| wait(millis(time)).and_then(|()| emit('!')).and_then(|()| wait(secs(9.0)));
    for hz in [10, 30, 60, 1000] {
        for (time, emitted) in [(105, 10), (110, 10), (111, 0)] {
            let row = repeat(10, timeout(millis(110), fuse(time)));
            assert_eq!(ending(row, hz), (millis(1100), emitted), "{time} ms at {hz} Hz");
        }
        let row = repeat(20, timeout(millis(7), wait(millis(5))));
        assert_eq!(ending(row, hz).0, millis(100), "at {hz} Hz");
    }
}

#[test]
fn interruptions_delay_a_task_by_exactly_their_length() {
    for hz in [10, 30, 60, 1000] {
        let stunned = interrupt(every(millis(500)), |_| wait(millis(110)), wait(millis(5200)));
        assert_eq!(ending(stunned, hz).0, millis(6300), "at {hz} Hz");
    }
}

/// Each step's emitted words.
fn words<S: SignalFn<In = T>, T: Clone>(sf: S, inputs: impl IntoIterator<Item = T>) -> Vec<String> {
    trace(sf.collecting::<&str>().map(|(_, words)| words.join(" ")), inputs)
}

#[test]
fn a_renewed_handler_cleans_up_and_the_task_keeps_its_time() {
    let stun = |()| wait(secs(2.0)).finally("wake");
    let task = interrupt(on_input(lift(Event::when)), stun, wait(secs(2.0)).finally("done"));
    let hits = [false, true, true, false, false, false];
    assert_eq!(words(task.restartable(), hits), ["", "", "wake", "", "wake", "done"]);
}

#[test]
fn a_preempted_branch_cleans_up_before_the_higher_one_starts() {
    let job = |start, end| emit(start).and_then(|()| wait(secs(2.0))).finally(end);
    let guard = priority(|n: u8| n == 2, job("flee", "calm"))
        .or(|n| n >= 1, job("fight", "sheathe"))
        .otherwise(job("walk", "halt"));
    let expected = ["walk", "halt fight", "sheathe flee", "", "calm walk"];
    assert_eq!(words(guard, [0, 1, 2, 1, 0]), expected);
}

#[test]
fn branches_that_end_at_once_start_once_a_step() {
    let guard =
        priority(|()| true, emit("a")).or(|()| true, emit("b")).otherwise(wait(Time::SECOND));
    assert_eq!(words(guard, [(); 2]), ["a b", "a b"]);
}

#[test]
fn conditions_infer_a_borrowed_input() {
    #[script]
    fn reader() -> impl Task<In = Ref<str>, Yield = u8, Result = Never> {
        priority(|text: &str| text.is_empty(), one_step::<Ref<str>, _>(0))
            .or(|text| text.len() > 3, one_step(2))
            .otherwise(endless(constant(1)))
            .await
    }
    let mut reader = reader();
    let outputs =
        ["", "a", "long"].map(|text| reader.step(Tick::FIRST, &String::from(text)).output());
    assert_eq!(outputs, [0, 1, 2]);
}
