//! The ground/air script, alone and in numbers.

use std::hint::black_box;

use animas::prelude::*;

use crate::world::*;
use crate::{Subject, Workload, peers, script};

/// Anything that moves as the script does. Its first step takes no time.
pub trait Runner: 'static {
    fn advance(&mut self, tick: Tick<'_>, pad: Pad) -> Body;
}

impl<T: Task<In = Pad, Yield = Body, Result = Never> + 'static> Runner for T {
    #[inline(always)]
    fn advance(&mut self, tick: Tick<'_>, pad: Pad) -> Body {
        self.step(tick, pad).output()
    }
}

/// One step on the ground, from `(x, speed)`.
#[inline]
pub fn run_step((x, s): (f64, f64), dpad: f64, dt: f64) -> (f64, f64) {
    (x + s * dt, (s + dpad * RUN_ACCELERATION * dt).clamp(-TOP_SPEED, TOP_SPEED))
}

/// One step in the air.
#[inline]
pub fn fly_step((p, v): Body, dpad: f64, dt: f64) -> Body {
    (p + v * dt, v + V2 { x: dpad * AIR_ACCELERATION, y: -GRAVITY } * dt)
}

#[inline]
pub fn launched(at: (f64, f64)) -> Body {
    let (p, v) = standing(at);
    (p, V2 { y: JUMP_IMPULSE, ..v })
}

#[inline]
pub fn is_down((p, _): Body) -> bool {
    p.y <= ground(p.x)
}

#[derive(Clone)]
enum Hand {
    Ground { at: (f64, f64), dpad: f64, was_held: bool },
    Air { body: Body, dpad: f64, was_down: bool },
}

impl Hand {
    const START: Self = Self::Ground { at: (0.0, 0.0), dpad: 0.0, was_held: true };
}

impl Runner for Hand {
    #[inline(always)]
    fn advance(&mut self, tick: Tick<'_>, pad: Pad) -> Body {
        match self {
            Self::Ground { at, dpad, was_held } => {
                *at = run_step(*at, std::mem::replace(dpad, pad.dpad), tick.secs());
                if std::mem::replace(was_held, pad.trigger) || !pad.trigger {
                    return standing(*at);
                }
                let body = launched(*at);
                *self = Self::Air { body, dpad: pad.dpad, was_down: true };
                body
            }
            Self::Air { body, dpad, was_down } => {
                *body = fly_step(*body, std::mem::replace(dpad, pad.dpad), tick.secs());
                if std::mem::replace(was_down, is_down(*body)) || !is_down(*body) {
                    return *body;
                }
                let at = (body.0.x, body.1.x);
                *self = Self::Ground { at, dpad: pad.dpad, was_held: pad.trigger };
                standing(at)
            }
        }
    }
}

/// The same with no enum: both modes share their fields, and the pad is kept as an `f32`.
#[derive(Clone)]
struct Flat {
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    dpad: f32,
    in_air: bool,
    /// Whether the button was held or, in the air, whether the runner was down.
    was: bool,
}

impl Flat {
    const START: Self =
        Self { x: 0.0, y: 0.0, vx: 0.0, vy: 0.0, dpad: 0.0, in_air: false, was: true };
}

impl Runner for Flat {
    #[inline(always)]
    fn advance(&mut self, tick: Tick<'_>, pad: Pad) -> Body {
        let dt = tick.secs();
        let dpad = f64::from(std::mem::replace(&mut self.dpad, pad.dpad as f32));
        self.x += self.vx * dt;
        if !self.in_air {
            self.vx = (self.vx + dpad * RUN_ACCELERATION * dt).clamp(-TOP_SPEED, TOP_SPEED);
            if std::mem::replace(&mut self.was, pad.trigger) || !pad.trigger {
                return standing((self.x, self.vx));
            }
            self.y = ground(self.x);
            self.vy = JUMP_IMPULSE;
            self.in_air = true;
            self.was = true;
        } else {
            self.y += self.vy * dt;
            self.vx += dpad * AIR_ACCELERATION * dt;
            self.vy += -GRAVITY * dt;
            let down = self.y <= ground(self.x);
            if !std::mem::replace(&mut self.was, down) && down {
                self.in_air = false;
                self.was = pad.trigger;
                return standing((self.x, self.vx));
            }
        }
        (V2 { x: self.x, y: self.y }, V2 { x: self.vx, y: self.vy })
    }
}

const PADS: usize = 4096;

/// Play that changes direction about twice a second, and presses jump about once.
fn pads() -> Box<[Pad; PADS]> {
    let (mut rng, mut pad) = (Rng::new(1), Pad::default());
    Box::new(std::array::from_fn(|_| {
        pad.dpad = if rng.chance(0.03) { rng.int(-1..2).into() } else { pad.dpad };
        pad.trigger ^= rng.chance(0.03);
        pad
    }))
}

/// Runners that each play the same pads from a different place.
struct Field<R> {
    runners: Vec<R>,
    pads: Box<[Pad; PADS]>,
    frame: usize,
}

impl<R: Runner> Field<R> {
    /// Starts them, and plays until they are spread between ground and air.
    fn new(count: usize, make: fn() -> R) -> Self {
        let mut field =
            Self { runners: (0..count).map(|_| make()).collect(), pads: pads(), frame: 0 };
        field.play(Time::ZERO, 1);
        field.play(Time::frames(1, 64), 60);
        field
    }

    #[inline(never)]
    fn play(&mut self, dt: Time, frames: usize) -> f64 {
        let (tick, mut sum) = (Tick::new(black_box(dt)), 0_u64);
        for frame in self.frame..self.frame + frames {
            // As in a game, the state lies in memory between frames.
            for (index, runner) in black_box(&mut self.runners).iter_mut().enumerate() {
                let (p, v) = runner.advance(tick, self.pads[(frame + index * 37) % PADS]);
                let place = p.x.to_bits() ^ p.y.to_bits().rotate_left(7);
                sum = sum.wrapping_add(place ^ v.x.to_bits().swap_bytes() ^ (v.y.to_bits() >> 9));
            }
        }
        self.frame += frames;
        (sum % (1 << 53)) as f64
    }
}

pub fn workload(count: usize, frames: usize) -> Workload {
    fn subject<R: Runner>(
        name: &'static str,
        (count, frames): (usize, usize),
        make: fn() -> R,
    ) -> Subject {
        let mut field = Field::new(count, make);
        (name, Box::new(move || field.play(Time::frames(1, 64), frames)))
    }
    let size = (count, frames);
    let subjects = vec![
        subject("hand", size, || Hand::START),
        subject("hand-flat", size, || Flat::START),
        subject("animas", size, || script::motion(0.0, 0.0)),
        subject("animas-boxed", size, || script::motion(0.0, 0.0).boxed()),
        subject("async", size, peers::Polled::new),
        subject("bonsai-bt", size, peers::Tree::new),
        subject("diapause", size, peers::resumable),
    ];
    Workload { steps_per_round: count * frames, subjects }
}

/// Cloning 10,000 runners in mid-flight. A step is one clone.
pub fn snapshot() -> Workload {
    const COUNT: usize = 10_000;
    const REPEATS: usize = 20;
    fn subject<R: Runner + Clone>(name: &'static str, make: fn() -> R) -> Subject {
        let (field, mut copy) = (Field::new(COUNT, make), Vec::with_capacity(COUNT));
        let round = move || {
            for _ in 0..REPEATS {
                copy.clear();
                copy.extend_from_slice(black_box(&field.runners));
                black_box(&mut copy);
            }
            copy[..64]
                .iter_mut()
                .map(|runner| runner.advance(Tick::new(millis(10)), Pad::default()).0.y)
                .sum()
        };
        (name, Box::new(round))
    }
    let subjects = vec![
        subject("hand", || Hand::START),
        subject("hand-flat", || Flat::START),
        subject("animas", || script::motion(0.0, 0.0)),
        subject("animas-boxed", || script::motion(0.0, 0.0).boxed()),
    ];
    Workload { steps_per_round: COUNT * REPEATS, subjects }
}
