//! Runs each body both as a `#[script]` and as a real `async fn`, and compares them on random input.

#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "serde")]
#[path = "../common/frozen.rs"]
mod frozen;

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use animas::prelude::*;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

/// What one run shows: each step's status, and what was emitted on it.
type Shown = Vec<(Status<i32, i32>, Vec<i32>)>;

thread_local! {
    static INPUT: Cell<i32> = const { Cell::new(0) };
    static OUTPUT: Cell<i32> = const { Cell::new(0) };
    static EMITTED: RefCell<Vec<i32>> = const { RefCell::new(Vec::new()) };
}

fn run_future(future: impl Future<Output = i32>, inputs: &[i32]) -> Shown {
    let (mut future, mut result) = (pin!(future), None);
    let step = |input: &i32| {
        INPUT.set(*input);
        if result.is_none()
            && let Poll::Ready(value) =
                future.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            result = Some(value);
        }
        (result.map_or(Running(OUTPUT.get()), Done), EMITTED.take())
    };
    inputs.iter().map(step).collect()
}

/// Runs a script, replacing it with `between` of it before each step.
fn run_script<S: SignalFn<In = i32, Out = (Status<i32, i32>, Batch<i32>)>>(
    mut script: S,
    inputs: &[i32],
    between: impl Fn(&S) -> S,
) -> Shown {
    let step = |(number, input): (usize, &i32)| {
        script = between(&script);
        let (status, emitted) = script.step(common::tick(number), *input);
        (status, emitted.to_vec())
    };
    inputs.iter().enumerate().map(step).collect()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Spot {
    x: i32,
    y: i32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Kind {
    Small(i32),
    Large { size: i32 },
    Nothing,
}

fn kind(n: i32) -> Kind {
    [Kind::Small(n), Kind::Large { size: n }, Kind::Nothing][n.rem_euclid(3) as usize]
}

fn positive(n: i32) -> Option<i32> {
    (n > 0).then_some(n)
}

fn checked(n: i32) -> Result<i32, i8> {
    if n > -2 { Ok(n) } else { Err(n as i8) }
}

/// The scripts' vocabulary, as futures.
macro_rules! future_vocabulary {
    () => {
        macro_rules! input {
            () => {
                INPUT.get()
            };
        }

        async fn ask(value: i32) -> i32 {
            let mut shown = false;
            OUTPUT.set(value);
            poll_fn(|_| {
                if std::mem::replace(&mut shown, true) {
                    Poll::Ready(INPUT.get())
                } else {
                    Poll::Pending
                }
            })
            .await
        }

        async fn emit(value: i32) {
            EMITTED.with_borrow_mut(|emitted| emitted.push(value));
        }
    };
}

/// The scripts' vocabulary, as tasks.
macro_rules! task_vocabulary {
    ($($save:ident)?) => {
        /// Shows `value` for one step, and ends with the next input.
        fn ask(value: i32) -> impl Task<In = i32, Yield = i32, Result = i32> $(+ $save)? {
            one_step(value).and_then(|()| read_input(|input: i32| input))
        }
    };
}

/// Each group is a test. Its function `main` is run, and may await the others.
/// Its saves in `$fixtures` must load too.
macro_rules! shapes {
    (frozen in $fixtures:expr; $($test:ident { $(fn $name:ident($($arguments:tt)*) -> $result:ty $body:block)* })*) => {
        #[allow(clippy::all)]
        mod futures {
            #[allow(unused_imports)]
            use super::{EMITTED, INPUT, Kind, OUTPUT, Poll, Spot, checked, kind, poll_fn, positive};
            future_vocabulary!();
            $(pub mod $test {
                use super::*;
                $(pub async fn $name($($arguments)*) -> $result $body)*
            })*
        }

        mod scripts {
            use super::*;
            task_vocabulary!();
            $(pub mod $test {
                use super::*;
                $(#[script] pub fn $name($($arguments)*) -> impl Task<In = i32, Yield = i32, Result = $result> $body)*
            })*
        }

        #[cfg(feature = "serde")]
        mod saved {
            use super::*;
            task_vocabulary!(Save);
            $(pub mod $test {
                use super::*;
                $(#[script] pub fn $name($($arguments)*) -> impl Task<In = i32, Yield = i32, Result = $result> + Save $body)*
            })*
        }

        #[cfg(feature = "serde")]
        #[test]
        fn frozen_saves_still_load() {
            $(frozen::check($fixtures, stringify!($test), saved::$test::main(2).collecting::<i32>());)*
        }

        proptest! {
            #![proptest_config(common::seeded(64))]
            $(#[test]
            fn $test(start in -3..6, inputs in prop::collection::vec(-3..6, 40)) {
                let expected = run_future(futures::$test::main(start), &inputs);
                prop_assert_eq!(&run_script(scripts::$test::main(start).collecting(), &inputs, Clone::clone), &expected);
                #[cfg(feature = "serde")]
                {
                    let fresh = saved::$test::main(start).collecting();
                    let reloaded = run_script(fresh.clone(), &inputs, |running| {
                        let mut resumed = fresh.clone();
                        resumed.load(&running.save().unwrap()).unwrap();
                        resumed
                    });
                    prop_assert_eq!(&reloaded, &expected);
                }
            })*
        }
    };
}

// These come last, to see the macros above.
mod beyond_async;
mod clones;
mod guesses;
mod inference;
mod lifetimes;
mod shapes;
