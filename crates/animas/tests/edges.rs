//! Corners where two features meet: ties, reports, fingerprints, and names inside the macros.

use animas::prelude::*;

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

#[script]
fn rock(size: u8) -> impl Task<In = (), Yield = u8, Result = ()> {
    if size > 1 {
        spawn(size - 1).await;
    }
    one_step(size).await;
}

#[test]
fn a_delayed_edit_does_not_start_what_members_spawn() {
    for event in [Quiet, Fired(())] {
        let rocks =
            crowd(|_, size| rock(size)).with_members([2]).gather(0, |sum, _, size| sum + size);
        let rocks = rocks.edited(|_, ()| ()).delayed();
        assert_eq!(trace(rocks, [((), event), ((), Quiet), ((), Quiet)]), [2, 1, 0]);
    }
}

const START: f32 = 100.0;

fn double(x: f32) -> f32 {
    x * 2.0
}

#[signal]
fn local_names() -> impl SignalFn<In = f32, Out = (f32, bool)> {
    #![allow(clippy::float_cmp)]
    |x| {
        const START: f32 = 1.0;
        let double = lift(double).on(x);
        (integral(START).on(double), matches!(previous(0.0).on(x), last if last < x))
    }
}

#[test]
fn a_signal_resolves_names_as_rust_does() {
    assert_eq!(trace(local_names(), [START; 2]), [(1.0, true), (201.0, false)]);
}

#[cfg(feature = "serde")]
mod reordered {
    use super::*;

    macro_rules! version {
        ($name:ident: $first:ident, $second:ident; $x:ident, $s:ident) => {
            mod $name {
                use super::*;

                #[derive(Clone, Default, Save)]
                pub struct Body {
                    $first: f32,
                    $second: f32,
                }

                #[script]
                pub fn slide(
                    mut $first: f32,
                    mut $second: f32,
                ) -> impl Task<In = (), Yield = f32, Result = Never> + Save {
                    loop {
                        one_step($x).await;
                        ($x, $s) = ($x + $s, $s / 2.0);
                    }
                }
            }
        };
    }
    version!(old: x, s; x, s);
    version!(new: s, x; x, s);

    #[test]
    fn swapped_arguments_or_fields_do_not_load_as_each_other() {
        let (script, body) = (old::slide(1.0, 2.0).save(), old::Body::default().save());
        assert_eq!(new::slide(2.0, 1.0).load(&script.unwrap()), Err(SaveError::OtherProgram));
        assert_eq!(new::Body::default().load(&body.unwrap()), Err(SaveError::OtherProgram));
    }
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
