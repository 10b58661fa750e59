//! What runs for a million steps stays the same size, and does the same work on each of them.

mod common;
#[path = "common/counting.rs"]
mod counting;

use std::cell::Cell;
use std::ops::ControlFlow::{self, Continue};

use animas::prelude::*;
use common::*;

thread_local! {
    /// How many times the innermost part was stepped, and how many times it was cloned.
    static WORK: Cell<(u64, u64)> = const { Cell::new((0, 0)) };
}

/// The innermost part of each program, which counts the work done on it.
#[cfg_attr(feature = "serde", derive(Save))]
struct Meter;

impl Clone for Meter {
    fn clone(&self) -> Self {
        WORK.set((WORK.get().0, WORK.get().1 + 1));
        Self
    }
}

impl SignalFn for Meter {
    type In = ();
    type Out = ();

    fn step(&mut self, _: Tick<'_>, (): ()) {
        WORK.set((WORK.get().0 + 1, WORK.get().1));
    }
}

fn work_in(program: &mut impl SignalFn<In = ()>, steps: usize) -> (u64, u64) {
    WORK.take();
    (0..steps).for_each(|_| _ = program.step(Tick::new(FRAME), ()));
    WORK.take()
}

/// Steps a program a million times. Once warm it must allocate nothing, so it cannot grow, and its
/// last 1,200 steps must do the work of an early 1,200. Gives the number of clones in those.
macro_rules! assert_steady {
    ($program:expr) => {{
        let mut program = Runner::new($program);
        work_in(&mut program, 1_200);
        let early = work_in(&mut program, 1_200);
        #[cfg(feature = "serde")]
        let early_size = program.save().unwrap().len();
        assert_eq!(counting::usage_of(|| _ = work_in(&mut program, 999_600)).allocations, 0);
        assert_eq!(work_in(&mut program, 1_200), early);
        assert!(early.0 > 0);
        // Ids take a byte or two more as they grow.
        #[cfg(feature = "serde")]
        assert!(program.save().unwrap().len() <= early_size + 16);
        early.1
    }};
}

#[test]
fn a_restarting_event_source_is_steady() {
    assert_steady!(recur(Meter.then(after(FRAME * 3, ()))));
}

#[test]
fn a_two_mode_loop_is_steady() {
    assert_steady!(forever(true, |long| during(FRAME * (1 + i64::from(long)), Meter)
        .map_result(move |()| !long)));
}

#[test]
fn a_mode_machine_is_steady() {
    assert_steady!(modes(0_u8, |mode| {
        let next = move |()| -> ControlFlow<(), u8> { Continue(1 - mode) };
        if mode == 0 {
            Either::Left(during(FRAME * 2, Meter).map_result(next))
        } else {
            Either::Right(one_step(()).map_result(next))
        }
    }));
}

macro_rules! scripts {
    ($($save:ident)?) => {
        #[script]
        fn two_modes() -> impl Task<In = (), Yield = (), Result = Never> $(+ $save)? {
            loop {
                during(FRAME * 2, Meter).await;
                during(FRAME, Meter).await;
            }
        }

        /// Writes to itself, and spawns its heir as it leaves.
        #[script]
        fn mayfly(me: Id, life: i64) -> impl Task<In = (), Yield = (), Result = ()> $(+ $save)? {
            send(me, life).await;
            during(FRAME * life, Meter).await;
            spawn(life).await;
        }
    };
}

#[cfg(feature = "serde")]
scripts!(Save);
#[cfg(not(feature = "serde"))]
scripts!();

#[test]
fn a_script_loop_is_steady() {
    assert_eq!(assert_steady!(two_modes()), 0);
}

#[test]
fn a_crowd_with_spawns_and_mail_is_steady_and_clones_no_member() {
    let flies = crowd(mayfly).with_mail::<i64>().with_members([1, 2, 3]);
    let clones = assert_steady!(drive::<(), _, _, _>(flies, |flies, tick, ()| flies.step_each(
        tick,
        |_, _, _| (),
        |_, _| ()
    )));
    assert_eq!(clones, 0);
}

#[test]
fn a_full_crowd_that_replaces_its_members_allocates_nothing() {
    let members = crowd(|_, frames| wait::<()>(FRAME * frames)).with_members(1..=64);
    let mut replacing = drive::<(), _, _, _>(members, |members, tick, ()| {
        members.step_each(tick, |_, _, _| (), |_, _| ());
        while members.len() < 64 {
            members.spawn(64);
        }
    });
    let usage = counting::usage_of(|| (0..200).for_each(|number| replacing.step(tick(number), ())));
    assert_eq!(usage.allocations, 0);
}
