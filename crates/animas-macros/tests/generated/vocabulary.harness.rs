// What the bodies may call, and how one is played. Every release must compile this, and its types
// and scripts are in the frozen saves, so add to it but change nothing that is saved.
#![allow(unused, non_snake_case)]

use std::cell::RefCell;
use std::fmt::Debug;
use std::num::Wrapping;
use std::ops::Add;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use animas::SaveData;
use animas::prelude::*;
use glam::Vec2;

#[derive(Clone, Debug, PartialEq)]
enum Seen {
    Note(u32, i32),
    Text(String),
    Step(Status<i32, i32>, Vec<i32>),
    /// A guard's tag, and how many were made before it.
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

fn digest(value: &impl Debug) -> u64 {
    let mix = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{value:?}").bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// A number that depends on the value, and tells the compiler nothing about its type.
fn rate(value: &impl Debug) -> i32 {
    (digest(value) % 97) as i32
}

/// Not `Copy`, and with two `Add`s, so the type of a sum of literals is known only at the very end.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
struct Purse<T>(T);

impl Add for Purse<i32> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Add for Purse<u8> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Guard {
    tag: u32,
    number: usize,
    awaits: u32,
}

impl Guard {
    fn new(tag: u32, is_unused: bool) -> Self {
        RUN.with_borrow_mut(|run| {
            run.undisturbed.push(is_unused);
            Self { tag, number: run.undisturbed.len() - 1, awaits: run.awaits }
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
        see(Seen::Dropped(self.tag, self.number));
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

    pub async fn show<V>(value: V) -> V {
        ask(1).await;
        value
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

#[script]
fn show<V: Data + SaveData>(value: V) -> impl Task<In = i32, Yield = i32, Result = V> + Save {
    ask(1).await;
    value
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

fn play_future(round: u64, mut future: BoxedFuture) -> Run {
    play(round, &mut |input| {
        RUN.with_borrow_mut(|run| run.input = input);
        let polled = future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        RUN.with_borrow_mut(|run| {
            let status = if let Poll::Ready(result) = polled { Done(result) } else { Running(run.output) };
            (status, std::mem::take(&mut run.emitted))
        })
    })
}

fn play_script<S>(round: u64, mut script: S, mut between: impl FnMut(&mut S)) -> Run
where
    S: SignalFn<In = i32, Out = (Status<i32, i32>, Batch<i32>)>,
{
    play(round, &mut |input| {
        RUN.with_borrow_mut(|run| run.loading = true);
        between(&mut script);
        RUN.with_borrow_mut(|run| run.loading = false);
        let (status, emitted) = script.step(Tick::FIRST, input);
        (status, emitted.to_vec())
    })
}

type BoxedFuture = Pin<Box<dyn Future<Output = i32>>>;
type Plain = BoxedTask<i32, i32, i32>;
type Saved = SaveBoxed<i32, Status<i32, i32>>;

/// The argument `n` of a body in this round.
fn start_of(round: u64) -> i32 {
    round as i32 - 3
}
