//! 100,000 scripted entities in a crowd. Each lives for 100 ticks, so 1% are replaced on every tick.

use std::hint::black_box;

use animas::prelude::*;

use crate::{Subject, Workload};

const COUNT: u32 = 100_000;
const TICKS: usize = 10;
const FRAME: Time = Time::frames(1, 60);
const LIFE: u32 = 100;

/// Where an entity starts, and for how many ticks it drifts and then rests.
#[derive(Clone, Copy)]
struct Seed {
    x: f32,
    drift: u16,
    rest: u16,
}

/// The first generation's lives are staggered, so that the same number end on each tick.
fn seed(number: u32) -> Seed {
    let scrambled = number.wrapping_mul(2_654_435_761) >> 16;
    let life = if number < COUNT { 1 + number * 37 % LIFE } else { LIFE };
    Seed {
        x: (number % 640) as f32,
        drift: (scrambled % life) as u16,
        rest: (life - scrambled % life) as u16,
    }
}

#[script]
fn mote(seed: Seed) -> impl Task<In = f32, Yield = f32, Result = ()> {
    during(FRAME * seed.drift.into(), integral(seed.x)).await;
    wait(FRAME * seed.rest.into()).showing(-1.0).await;
}

#[derive(Clone, Copy)]
enum Mode {
    New,
    Drifting { x: f32, wind: f32 },
    Resting,
}

#[derive(Clone, Copy)]
struct Hand {
    id: u64,
    mode: Mode,
    left: Time,
    seed: Seed,
}

/// An entity that is written by hand.
trait Mote: Copy + 'static {
    fn new(number: u32) -> Self;
    fn id(&self) -> u64;
    /// Its output, unless it has ended.
    fn step(&mut self, tick: Tick<'_>, input: f32) -> Option<f32>;
}

impl Mote for Hand {
    fn new(number: u32) -> Self {
        Self { id: number.into(), mode: Mode::New, left: Time::ZERO, seed: seed(number) }
    }

    fn id(&self) -> u64 {
        self.id
    }

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: f32) -> Option<f32> {
        self.left -= tick.dt();
        match &mut self.mode {
            Mode::New => {
                (self.mode, self.left) =
                    (Mode::Drifting { x: self.seed.x, wind: input }, FRAME * self.seed.drift.into())
            }
            Mode::Drifting { x, wind } => *x += std::mem::replace(wind, input) * tick.secs() as f32,
            Mode::Resting => return (self.left > Time::ZERO).then_some(-1.0),
        }
        match self.mode {
            Mode::Drifting { x, .. } if self.left > Time::ZERO => Some(x),
            _ => {
                (self.mode, self.left) = (Mode::Resting, self.left + FRAME * self.seed.rest.into());
                Some(-1.0)
            }
        }
    }
}

/// The same with no modes to branch on: it drifts unseen while it rests, and has one bare countdown.
#[derive(Clone, Copy)]
struct Flat {
    id: u64,
    left: i64,
    x: f32,
    wind: f32,
    rest: u16,
    started: bool,
}

impl Mote for Flat {
    fn new(number: u32) -> Self {
        let Seed { x, drift, rest } = seed(number);
        let left = FRAME.as_flicks() * i64::from(drift + rest);
        Self { id: number.into(), left, x, wind: 0.0, rest, started: false }
    }

    fn id(&self) -> u64 {
        self.id
    }

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: f32) -> Option<f32> {
        if std::mem::replace(&mut self.started, true) {
            self.left -= tick.dt().as_flicks();
        }
        self.x += std::mem::replace(&mut self.wind, input) * tick.secs() as f32;
        let drifts = self.left > FRAME.as_flicks() * i64::from(self.rest);
        (self.left > 0).then_some([-1.0, self.x][usize::from(drifts)])
    }
}

/// A subject from its tick, which steps everyone and gives the sum of their outputs.
fn subject(
    name: &'static str,
    ticks: usize,
    mut step: impl FnMut(Tick<'_>, f32) -> f64 + 'static,
) -> Subject {
    step(Tick::FIRST, 0.0);
    (
        name,
        Box::new(move || {
            (0..ticks).map(|n| step(black_box(Tick::new(FRAME)), n as f32 - 4.0)).sum()
        }),
    )
}

fn weighed(id: u64, x: f32) -> f64 {
    f64::from(x) + (id & 7) as f64
}

fn by_hand<M: Mote>(name: &'static str) -> Subject {
    let mut motes = Vec::from_iter((0..COUNT).map(M::new));
    let mut next = COUNT;
    subject(name, TICKS, move |tick, wind| {
        let mut sum = 0.0;
        let mut kept = 0;
        for place in 0..motes.len() {
            let mut mote = motes[place];
            if let Some(x) = mote.step(tick, wind) {
                sum += weighed(mote.id(), x);
                motes[kept] = mote;
                kept += 1;
            }
        }
        motes.truncate(kept);
        let gone = COUNT - motes.len() as u32;
        motes.extend((next..next + gone).map(M::new));
        next += gone;
        sum
    })
}

fn in_a_crowd<T: Task<In = f32, Yield = f32> + 'static>(
    name: &'static str,
    build: impl Fn(Id, Seed) -> T + 'static,
) -> Subject {
    let (mut motes, mut next) = (crowd(build).with_members((0..COUNT).map(seed)), COUNT);
    subject(name, TICKS, move |tick, wind| {
        let mut sum = 0.0;
        motes.step_each(
            tick,
            |_, _, _| wind,
            |id, status| {
                if let Running(x) = status {
                    sum += weighed(id.number(), x);
                }
            },
        );
        let gone = COUNT - motes.len() as u32;
        (next..next + gone).for_each(|number| _ = motes.spawn(seed(number)));
        next += gone;
        sum
    })
}

pub fn workload() -> Workload {
    let subjects = vec![
        by_hand::<Hand>("hand"),
        by_hand::<Flat>("hand-flat"),
        in_a_crowd("animas", |_, seed| mote(seed)),
        in_a_crowd("animas-boxed", |_, seed| mote(seed).boxed()),
    ];
    Workload { steps_per_round: COUNT as usize * TICKS, subjects }
}

/// Members that each pull a tail of 16 springs, on one thread and on all. The ratio is to the former.
///
/// `two-halves` shows what the machine allows: two plain threads that each own half of the members.
#[cfg(feature = "rayon")]
pub fn heavy() -> Workload {
    const SNAKES: u32 = 5_000;
    fn snake(_: Id, n: u32) -> impl Task<In = f32, Yield = f32, Result = Never> {
        let tail = vec![spring(n as f32, millis(300), 0.5); 16];
        endless(drive(tail, |tail, tick, head: f32| {
            tail.iter_mut().fold(head, |ahead, link| link.step(tick, ahead))
        }))
    }
    let snakes = || crowd(snake).with_members(0..SNAKES);
    let (mut serial, mut parallel) = (snakes(), snakes());
    let mut halves =
        [0..SNAKES / 2, SNAKES / 2..SNAKES].map(|half| crowd(snake).with_members(half));
    let subjects = vec![
        subject("animas", 4, move |tick, head| {
            let mut sum = 0.0;
            serial.step_each(tick, |_, _, _| head, |id, x| sum += weighed(id.number(), x.output()));
            sum
        }),
        subject("animas-rayon", 4, move |tick, head| {
            let mut sum = 0.0;
            parallel.par_step_each(
                tick,
                |_, _, _| head,
                |id, x| sum += weighed(id.number(), x.output()),
            );
            sum
        }),
        subject("two-halves", 4, move |tick, head| {
            let dt = tick.dt();
            let outputs = |half: &mut Crowd<_, _, _>| {
                let mut outputs = Vec::with_capacity(half.len());
                half.step_each(
                    Tick::new(dt),
                    |_, _, _| head,
                    |_, x: Status<f32, Never>| outputs.push(x.output()),
                );
                outputs
            };
            let [first, second] = &mut halves;
            let outputs = std::thread::scope(|scope| {
                let second = scope.spawn(|| outputs(second));
                [outputs(first), second.join().expect("it does not panic")]
            });
            (0..).zip(outputs.concat()).map(|(id, x)| weighed(id, x)).sum()
        }),
    ];
    Workload { steps_per_round: SNAKES as usize * 4, subjects }
}
