//! Helpers that several test files share.
#![allow(dead_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};

use animas::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// One tick at 60 Hz.
pub const FRAME: Time = Time::frames(1, 60);

/// Property tests are seeded, and leave no files behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The tick with this number at 60 Hz.
pub fn tick(number: usize) -> Tick<'static> {
    if number == 0 { Tick::FIRST } else { Tick::new(FRAME) }
}

/// The outputs at 60 Hz.
pub fn at_60<S: SignalFn, T: Feeds<S::In>>(
    sf: S,
    inputs: impl IntoIterator<Item = T>,
) -> Vec<S::Out> {
    run(sf, evenly(FRAME, inputs)).collect()
}

/// The tick at 60 Hz on which a task ends, and its result.
pub fn end_of<T: Task<In = ()>>(task: T) -> (usize, T::Result) {
    let statuses = run(task, evenly(FRAME, std::iter::repeat_n((), 100_000))).enumerate();
    statuses.filter_map(|(tick, status)| Some((tick, status.done()?))).next().expect("it ends")
}

/// The ticks on which there is an event.
pub fn fired<T>(events: impl IntoIterator<Item = Event<T>>) -> Vec<usize> {
    events.into_iter().enumerate().filter_map(|(tick, event)| event.tag(tick).value()).collect()
}

/// What `action` panics with.
pub fn panic_of<T>(action: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(action)).err().expect("it panics");
    payload
        .downcast::<String>()
        .map_or_else(|text| (*text.downcast::<&str>().unwrap()).into(), |text| *text)
}
