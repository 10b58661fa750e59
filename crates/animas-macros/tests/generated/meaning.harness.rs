// The fixed part of the program that `meaning.rs` builds. Its arguments are the lines of the
// guards that the compiler warned of. It prints each difference.
#![allow(unused, non_snake_case)]

use std::cell::RefCell;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use animas::prelude::*;

#[derive(Clone, Debug, PartialEq)]
enum Seen {
    Note(u32, i32),
    Text(String),
    Step(Status<i32, i32>, Vec<i32>),
    /// A guard's line, and how many were made before it.
    Dropped(u32, usize),
}

#[derive(Default)]
struct Run {
    seen: Vec<Seen>,
    /// A load evaluates the awaited expression again, which must leave no trace here.
    loading: bool,
    input: i32,
    output: i32,
    emitted: Vec<i32>,
    turns: u32,
    awaits: u32,
    /// For each guard, whether it is never used and no await ran in its life.
    undisturbed: Vec<bool>,
}

thread_local!(static RUN: RefCell<Run> = RefCell::default());

fn see(seen: Seen) {
    RUN.with_borrow_mut(|run| run.seen.extend((!run.loading).then_some(seen)));
}

fn note(tag: u32, value: i32) -> i32 {
    see(Seen::Note(tag, value));
    value
}

fn text(text: String) {
    see(Seen::Text(text));
}

fn has_fuel() -> bool {
    RUN.with_borrow_mut(|run| {
        run.turns += u32::from(!run.loading);
        run.turns < 6
    })
}

fn apply(function: impl Fn() -> i32, more: i32) -> i32 {
    function() + more
}

fn slot(number: i32) -> usize {
    number.rem_euclid(3) as usize
}

fn sum(numbers: &[i32]) -> i32 {
    numbers.iter().fold(0, |sum, number| sum * 3 + number)
}

fn weigh(times: &[Time; 3]) -> i32 {
    sum(&times.map(|time| (time / millis(1)) as i32))
}

fn positive(number: i32) -> Option<i32> {
    (number > 0).then_some(number)
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Guard {
    line: u32,
    number: usize,
    awaits: u32,
}

impl Guard {
    fn new(line: u32, is_unused: bool) -> Self {
        RUN.with_borrow_mut(|run| {
            run.undisturbed.push(is_unused);
            Self { line, number: run.undisturbed.len() - 1, awaits: run.awaits }
        })
    }

    fn touch(&self) {}
}

fn touch(_: &Guard) {}

impl Drop for Guard {
    fn drop(&mut self) {
        RUN.with_borrow_mut(|run| {
            if let Some(undisturbed) = run.undisturbed.get_mut(self.number) {
                *undisturbed &= run.awaits == self.awaits;
            }
        });
        see(Seen::Dropped(self.line, self.number));
    }
}

macro_rules! bind {
    ($name:ident = $value:expr) => {
        let $name: i32 = $value;
    };
}

macro_rules! twice {
    ($value:expr) => {
        ($value * 3 + $value)
    };
}

macro_rules! quoted {
    ($value:expr) => {
        text(format!("{} is {}", stringify!($value), $value))
    };
}

macro_rules! translate {
    ($text:expr, $name:ident) => {
        $text.replace(concat!("{", stringify!($name), "}"), &$name.to_string())
    };
}

mod futures {
    use super::*;

    pub async fn ask(value: i32) -> i32 {
        RUN.with_borrow_mut(|run| (run.output, run.awaits) = (value, run.awaits + 1));
        let mut shown = false;
        std::future::poll_fn(|_| match std::mem::replace(&mut shown, true) {
            true => Poll::Ready(RUN.with_borrow(|run| run.input)),
            false => Poll::Pending,
        })
        .await
    }

    pub async fn emit(value: i32) {
        RUN.with_borrow_mut(|run| {
            run.emitted.push(value);
            run.awaits += 1;
        });
    }
}

#[derive(Clone, Save)]
struct Ask(i32, bool);

impl SignalFn for Ask {
    type In = i32;
    type Out = Status<i32, i32>;

    fn step(&mut self, _: Tick<'_>, input: i32) -> Self::Out {
        if std::mem::replace(&mut self.1, true) { Done(input) } else { Running(self.0) }
    }
}

fn ask(value: i32) -> Ask {
    Ask(value, false)
}

type Step<'a> = &'a mut dyn FnMut(i32) -> (Status<i32, i32>, Vec<i32>);

/// Steps until it ends.
fn play(round: u64, step: Step<'_>) -> Run {
    RUN.take();
    let mut rng = Rng::new(round);
    loop {
        let (status, emitted) = step(rng.int(-2..6));
        see(Seen::Step(status, emitted));
        if status.done().is_some() {
            return RUN.take();
        }
    }
}

fn play_future(round: u64, mut future: std::pin::Pin<&mut dyn Future<Output = i32>>) -> Run {
    play(round, &mut |input| {
        RUN.with_borrow_mut(|run| run.input = input);
        let polled = future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        RUN.with_borrow_mut(|run| {
            let status = if let Poll::Ready(result) = polled { Done(result) } else { Running(run.output) };
            (status, std::mem::take(&mut run.emitted))
        })
    })
}

type Saveable = SaveBoxed<i32, Status<i32, i32>>;

fn play_script<S: Task<In = i32, Yield = i32, Result = i32>>(round: u64, script: S, between: impl Fn(&mut S)) -> Run {
    let mut script = script;
    play(round, &mut |input| {
        RUN.with_borrow_mut(|run| run.loading = true);
        between(&mut script);
        RUN.with_borrow_mut(|run| run.loading = false);
        let (status, emitted) = Tick::FIRST.collect(|tick| script.step(tick, input));
        (status, emitted.to_vec())
    })
}

fn compare(
    seed: u64,
    future: fn(i32) -> std::pin::Pin<Box<dyn Future<Output = i32>>>,
    plain: fn(i32) -> BoxedTask<i32, i32, i32>,
    saved: fn(i32) -> Saveable,
) {
    let warned = Vec::from_iter(std::env::args().skip(1).map(|line| line.parse::<u32>().unwrap()));
    for round in 0..12 {
        let n = round as i32 - 3;
        let rust = play_future(round, future(n).as_mut());
        let reload = |script: &mut Saveable| {
            let bytes = script.save().unwrap();
            *script = saved(n);
            script.load(&bytes).unwrap();
        };
        let runs = [
            ("plain", play_script(round, plain(n), |_| ())),
            ("saved", play_script(round, saved(n), |_| ())),
            ("reloaded", play_script(round, saved(n), reload)),
        ];
        for (form, run) in runs {
            // A load makes copies of guards, which are dropped too.
            let counts = |seen: &&Seen| match seen {
                Seen::Dropped(..) if form == "reloaded" => false,
                Seen::Dropped(line, number) => !warned.contains(line) || rust.undisturbed[*number],
                _ => true,
            };
            let [expected, got] = [&rust, &run].map(|run| Vec::from_iter(run.seen.iter().filter(counts)));
            if expected != got {
                println!("seed {seed} differs as {form} in round {round}:\n  Rust   {expected:?}\n  script {got:?}");
            }
        }
    }
}

macro_rules! body {
    ($name:ident, $n:ident, $hp:ident, $body:tt) => {
        mod $name {
            use super::*;

            mod future {
                use super::futures::{ask, emit};
                use super::*;
                macro_rules! input {
                    () => {
                        RUN.with_borrow(|run| run.input)
                    };
                }
                pub async fn main($n: i32, mut $hp: i32) -> i32 $body
            }

            mod plain {
                use super::*;
                #[script]
                pub fn main($n: i32, mut $hp: i32) -> impl Task<In = i32, Yield = i32, Result = i32> $body
            }

            #[script]
            fn saved($n: i32, mut $hp: i32) -> impl Task<In = i32, Yield = i32, Result = i32> + Save $body

            pub fn compare(seed: u64) {
                super::compare(
                    seed,
                    |n| Box::pin(future::main(n, 100)),
                    |n| plain::main(n, 100).boxed(),
                    |n| saved(n, 100).boxed_saveable("body"),
                );
            }
        }
    };
}

