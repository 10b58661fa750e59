//! Twenty mixed combinators, against the same logic in one struct.

use std::hint::black_box;

use animas::prelude::*;

use crate::{Subject, Workload};

const STEPS: usize = 500_000;
const COOLDOWN: Time = millis(200);
const GRACE: Time = millis(100);
const BEAT: Time = millis(250);

fn chain() -> impl SignalFn<In = f64, Out = f64> {
    let motion = lift(|x: f64| x * 40.0)
        .then(integral_bounded(0.0, -5.0, 5.0))
        .then(integral(0.0))
        .then(previous(0.0));
    let shots =
        lift(|x: f64| x > 0.5).then(edge()).then(cooldown(COOLDOWN)).then(count()).then(hold(0));
    let alert = lift(|x: f64| x < -0.8).then(grace(GRACE));
    let beats = every(BEAT).then(accumulate_hold(0, |sum, n: u64| sum + n));
    (motion.fanout(shots).fanout(alert.fanout(beats)))
        .map(|((x, shots), (alert, beats))| if alert { x } else { x + (shots + beats) as f64 })
        .then(fold(0.0, |mean: f64, x: f64| mean * 0.5 + x))
        .then(initially(0.0))
}

#[derive(Default)]
struct Hand {
    push: f64,
    speed: f64,
    x: f64,
    was_low: bool,
    cooling: Time,
    shots: u64,
    alert_until: Option<Time>,
    waited: Time,
    beats: u64,
    mean: f64,
    started: bool,
}

impl Hand {
    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: f64) -> f64 {
        let (dt, shown) = (tick.dt(), self.x);
        self.x += self.speed * tick.secs();
        self.speed = (self.speed + self.push * tick.secs()).clamp(-5.0, 5.0);
        self.push = input * 40.0;
        self.cooling -= dt;
        if std::mem::replace(&mut self.was_low, input <= 0.5)
            && input > 0.5
            && self.cooling <= Time::ZERO
        {
            (self.cooling, self.shots) = (COOLDOWN, self.shots + 1);
        }
        self.alert_until =
            if input < -0.8 { Some(GRACE) } else { self.alert_until.map(|left| left - dt) };
        self.waited += dt;
        while self.waited >= BEAT {
            (self.waited, self.beats) = (self.waited - BEAT, self.beats + 1);
        }
        let alert = self.alert_until.is_some_and(|left| left >= Time::ZERO);
        self.mean =
            self.mean * 0.5 + if alert { shown } else { shown + (self.shots + self.beats) as f64 };
        if std::mem::replace(&mut self.started, true) { self.mean } else { 0.0 }
    }
}

/// The same with bare integers, which do not saturate, and one counter for shots and beats.
#[derive(Default)]
struct Flat {
    push: f64,
    speed: f64,
    x: f64,
    mean: f64,
    cooling: i64,
    /// Positive while alert.
    alert: i64,
    waited: i64,
    score: u32,
    was_low: bool,
    started: bool,
}

impl Flat {
    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: f64) -> f64 {
        let dt = tick.dt().as_flicks();
        let shown = self.x;
        self.x += self.speed * tick.secs();
        self.speed = (self.speed + self.push * tick.secs()).clamp(-5.0, 5.0);
        self.push = input * 40.0;
        self.cooling -= dt;
        let high = input > 0.5;
        if std::mem::replace(&mut self.was_low, !high) && high && self.cooling <= 0 {
            self.cooling = COOLDOWN.as_flicks();
            self.score += 1;
        }
        self.alert = if input < -0.8 { GRACE.as_flicks() + 1 } else { self.alert - dt };
        self.waited += dt;
        while self.waited >= BEAT.as_flicks() {
            self.waited -= BEAT.as_flicks();
            self.score += 1;
        }
        let x = if self.alert > 0 { shown } else { shown + f64::from(self.score) };
        self.mean = self.mean * 0.5 + x;
        if std::mem::replace(&mut self.started, true) { self.mean } else { 0.0 }
    }
}

const INPUTS: usize = 4096;

/// The only caller of each subject's `step`, so that they all have the same chance to be inlined.
#[inline(never)]
fn play<S>(
    state: &mut S,
    step: &impl Fn(&mut S, Tick<'_>, f64) -> f64,
    inputs: &[f64; INPUTS],
    dt: Time,
    steps: usize,
) -> f64 {
    let tick = Tick::new(black_box(dt));
    let mut sum = 0.0;
    for n in 0..steps {
        sum += step(black_box(&mut *state), tick, inputs[n % INPUTS]);
    }
    sum
}

fn subject<S: 'static>(
    name: &'static str,
    mut state: S,
    step: impl Fn(&mut S, Tick<'_>, f64) -> f64 + 'static,
) -> Subject {
    let mut rng = Rng::new(2);
    let inputs = std::array::from_fn(|n| (n as f64 / 9.0).sin() * 0.8 + rng.between(-0.2..0.2));
    play(&mut state, &step, &inputs, Time::ZERO, 1);
    (name, Box::new(move || play(&mut state, &step, &inputs, Time::frames(1, 60), STEPS)))
}

pub fn workload() -> Workload {
    let subjects = vec![
        subject("hand", Hand::default(), Hand::step),
        subject("hand-flat", Flat::default(), Flat::step),
        subject("animas", chain(), SignalFn::step),
        subject("animas-boxed", chain().boxed(), SignalFn::step),
    ];
    Workload { steps_per_round: STEPS, subjects }
}
