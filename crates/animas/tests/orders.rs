//! An order that no crowd takes says what went wrong.

use animas::prelude::*;

/// Runs `member` for one step, in a crowd with `u8` seeds and no mail.
fn in_a_crowd<T: Task<In = (), Yield = ()>>(member: impl Fn(Id) -> T) {
    let mut all = crowd(|id, _: u8| member(id)).with_members([0]);
    all.step_each(Tick::FIRST, |_, _, _| (), |_, _| ());
}

#[test]
#[should_panic(expected = "seed of type `i32`, but the nearest crowd's seeds are `u8`")]
fn a_wrong_seed_names_both_types() {
    in_a_crowd(|_| spawn(1));
}

#[test]
#[should_panic(expected = "seed of type `i32`, but the nearest crowd's seeds are `char`")]
fn among_nested_crowds_the_nearest_is_named() {
    let inner = || crowd(|_, _: char| spawn(1)).with_members(['a']).gather((), |(), _, ()| ());
    in_a_crowd(|_| endless(inner()));
}

#[test]
#[should_panic(expected = "message of type `char`, but the nearest crowd's mail is `()`")]
fn a_wrong_message_names_both_types() {
    in_a_crowd(|me| send(me, 'x'));
}

#[test]
#[should_panic(expected = "`spawn` ran outside any crowd")]
fn a_spawn_with_no_crowd_says_so() {
    trace(spawn::<(), (), u8>(1), [()]);
}

#[test]
#[should_panic(expected = "add `.collecting::<char>()`")]
fn an_event_that_passes_a_crowd_still_asks_for_a_collector() {
    in_a_crowd(|_| emit('x'));
}
