//! Every saveable combinator against its frozen saves. These programs never change.
#![cfg(feature = "serde")]

#[path = "common/frozen.rs"]
mod frozen;

use std::ops::ControlFlow::{Break, Continue};

use animas::adapters::Edge;
use animas::prelude::*;

const FIXTURES: &[&str] = &[
    include_str!("data/combinators-v1.txt"),
    include_str!("data/combinators-v2.txt"),
    include_str!("data/combinators-v3.txt"),
];

/// Declares a test for each program, which reads an `i32`.
macro_rules! programs {
    ($($name:ident: $program:expr;)*) => {$(
        #[test]
        fn $name() {
            frozen::check(FIXTURES, stringify!($name), $program);
        }
    )*};
}

fn number() -> impl SignalFn<In = i32, Out = f64> + Save {
    lift(|n: i32| f64::from(n))
}

fn level() -> impl SignalFn<In = i32, Out = bool> + Save {
    lift(|n: i32| n > 0)
}

fn events() -> impl SignalFn<In = i32, Out = Event<i32>> + Save {
    lift(|n: i32| Event::when(n > 2).tag(n))
}

fn window() -> impl SignalFn<In = i32, Out = Time> + Save {
    lift(|n: i32| millis(400 + 20 * i64::from(n)))
}

fn sum(from: i32) -> impl SignalFn<In = i32, Out = i32> + Save {
    fold(from, |sum, n: i32| sum + n)
}

/// Shows a running sum for a while.
fn summing(from: i32, milliseconds: i64) -> impl Task<In = i32, Yield = i32, Result = ()> + Save {
    during(millis(milliseconds), sum(from))
}

fn high() -> impl SignalFn<In = Pair<i32, i32>, Out = Event<i32>> + Save {
    on_input(events().then(skip_events(1)))
}

programs! {
    wiring: sum(0).fanout(previous(1)).then(sum(2).split(identity())).then(first(sum(3))).then(second(sum(4))).map(|x| x);
    pair_halves: sum(0).fanout(sum(1)).then(on_input(sum(2)).fanout(on_output(sum(3))));
    sources: constant(1).fanout(time()).fanout(never::<i32, ()>()).fanout(input::<i32>().map(|n| n));
    driven: drive((sum(0), sum(1)), |(a, b), tick, n: i32| a.step(tick, n) * b.step(tick, n));
    chosen: lift(|n: i32| if n > 0 { Either::Left(n) } else { Either::Right(n) }).then(choice(sum(0), sum(9)));
    either: Either::<_, animas::adapters::Identity<i32>>::Left(sum(0));
    provided_that: provided(|n: i32| n > -2, sum(0), sum(100));
    counting: events().then(count().fanout(take_events(3)).fanout(skip_events(3)));
    delays: previous(0).fanout(delay(millis(250), 7)).fanout(events().then(delay_events(millis(250))));
    beginnings: initially(9).fanout(map_first(|n: i32| -n)).fanout(start_with(8, sum(0)));
    edges: level().then(edge().fanout(falling_edge()).fanout(lift(|on: bool| on.then_some(1)).then(edge_some())));
    edges_by: edge_by(0, |old: &i32, new: &i32| (new > old).then_some(new - old));
    fed_back: feedback(previous(1), input::<Pair<i32, i32>>().map(|(n, back)| (back, n + back)));
    following: number().then(smooth(0.0, millis(300)).fanout(spring(1.0, millis(900), 0.5)));
    holds: events().then(hold(0).fanout(hold_delayed(1)).fanout(lift(Event::value).then(track_and_hold(2))));
    scanned: scan((0, Time::ZERO), |(sum, age), dt, n: i32| { *sum += n; *age += dt; (*sum, *age) });
    accumulated: events().then(accumulate(0, |a, b: i32| a + b).fanout(accumulate_hold(1, |a, b: i32| a - b)).fanout(accumulate_filter(0, |a, b: i32| { *a += b; Some(*a) })));
    integrals: number().then(integral(1.0).fanout(integral_bounded(0.0, -1.0, 1.5)).fanout(integral_immediate(2.0)).fanout(integral_trapezoid(3.0)));
    impulses: number().fanout(events().map(|event| event.map(f64::from))).then(integral_with_impulses(0.0));
    rates: number().then(accelerate(1.0, 2.0).fanout(derivative()).fanout(integrate_by(0.0, |old: &f64, new: &f64, dt, sum| sum + old * new * dt.as_secs_f64())));
    lists: parallel([sum(0), sum(1)]).then(zipped([sum(2), sum(3)]));
    replicas: lift(|n: i32| vec![n; (n + 4) as usize]).then(replicated(sum(0)));
    paused: identity::<i32>().fanout(level()).then(pause(sum(0)).fanout(pause(sum(1)).holding(0, |n| -n)));
    scaled: identity::<i32>().fanout(constant(1.0 / 3.0)).then(time_scale(time::<i32>()));
    random: noise(Rng::new(1), 0.0..1.0).fanout(occasionally(Rng::new(2), millis(300)));
    switched: switch(sum(0).fanout(after(millis(250), 5)), sum).fanout(switch(sum(0).fanout(events()), sum).delayed());
    switched_often: identity::<i32>().fanout(events()).then(switch_each(sum(0), sum));
    switched_frozen: switch_frozen(sum(0), high(), |frozen, n| frozen.map(move |sum| sum * n));
    recurring: recur(after::<i32, _>(millis(350), 'a'));
    timers: after(millis(450), 1).fanout(every(millis(250))).fanout(after_each([(millis(200), 1), (millis(900), 2)]));
    varying_timers: window().then(after_varying().fanout(every_varying()));
    samples: snap_after(millis(450)).fanout(sample(millis(250))).fanout(sample_window(3, millis(150)));
    windows: level().then(time_since().fanout(time_held()).fanout(held_for(millis(150))).fanout(grace(millis(150))));
    cooldowns: events().then(cooldown(millis(400))).fanout(events().fanout(window()).then(cooldown_varying()));
    buffered: events().fanout(lift(|n: i32| n < 0)).then(buffer(millis(300)));
    emitted: events().then(emit_each()).collecting::<i32>().fanout(probe("n"));
    runner: Runner::new(time::<i32>());
    boxes: sum(0).boxed_saveable("inner").then(previous(0)).boxed_saveable("outer");
    ends_on_event: until(high(), sum(0)).fanout(until(when(|_, sum: i32| sum > 12), sum(0)));
    aborted: abort_when(high(), summing(0, 2000)).fanout(abort_when(never::<_, ()>(), summing(0, 250)));
    timed_out: timeout(millis(450), summing(0, 900)).fanout(timeout(millis(900), summing(0, 250)));
    sequence: wait(millis(150)).showing(1).and_then(|()| read_input(|n: i32| n)).and_then(|n| summing(n, 900)).map_output(|n| -n).map_result(|()| 'z');
    instants: ready(1).and_then(one_step).and_then(|()| emit('a')).and_then(|()| endless(sum(0))).collecting::<char>();
    with_its_end: with_end(summing(0, 450));
    tweened: tween::<i32, f64>(1.0, 9.0, millis(1200), Ease::QuadInOut);
    raced: race(summing(0, 900), summing(1, 450)).fanout(race_with(summing(0, 1200), summing(1, 2000), |a, b| a * b));
    joined: join(summing(0, 250), summing(1, 1200)).fanout(join_with(summing(0, 900), summing(1, 450), |a, b| (a, b)));
    interrupted: interrupt(high(), |n| summing(n, 250), summing(100, 2000));
    looped: forever(0, |n| summing(n, 250).map_result(move |()| n + 1)).fanout(repeat(3, summing(0, 350)));
    moded: modes(0, |n| summing(n, 250).map_result(move |()| if n < 4 { Continue(n + 1) } else { Break('z') }));
    gathered: crowd(|_, n| breeder(n)).with_members([2, 1]).gather(0, |all, _, one| all + one);
    edited: identity::<i32>().fanout(events()).then(crowd(|_, n| summing(n, 700)).gather(0, |all, _, one| all + one).edited(|crowd, n| _ = crowd.spawn(n)));
    mailed: drive(crowd(|me, ()| pen_pal(me)).with_mail::<u64>().with_members([(); 2]), |pals, tick, _: i32| {
        let mut read = Vec::new();
        pals.step_each(tick, |_, _, mail| mail, |_, status| read.push(status));
        read
    });
    signal_sites: gauge();
    derived: Score { total: 0, press: edge(), points: 10, mood: Mood::Calm };
    script_arguments: countdown(3, 9, 0);
}

#[script]
fn breeder(left: i32) -> impl Task<In = i32, Yield = i32, Result = ()> + Save {
    summing(left, 350).await;
    if left > 0 {
        spawn(left - 1).await;
    }
    summing(0, 500).await;
}

#[script]
fn pen_pal(me: Id) -> impl Task<In = Ref<[Letter<u64>]>, Yield = u64, Result = ()> + Save {
    let mut total = me.number();
    while total < 500 {
        send(me, total + 1).await;
        one_step(total).await;
        total += input!().iter().map(|letter| letter.message).sum::<u64>();
    }
    despawn(me).await;
}

#[signal]
fn gauge() -> impl SignalFn<In = i32, Out = (i32, Time)> + Save {
    |n| {
        #[rec]
        let before = previous(0).on(total);
        let total = before + sum(0).on(n);
        (total, if n > 0 { time().on() } else { Time::ZERO })
    }
}

#[script(version = 3)]
fn countdown(
    step: i32,
    mut left: i32,
    turns: i32,
) -> impl Task<In = i32, Yield = i32, Result = i32> + Save {
    left -= step;
    until(high(), sum(left)).await;
    if left < 0 { turns } else { countdown(step, left, turns + 1).await }
}

#[derive(Clone, Copy, Debug, Save, serde::Serialize, serde::Deserialize)]
enum Mood {
    Calm,
    Keen(i32),
}

#[derive(Clone, Save)]
struct Score {
    total: i32,
    #[save(part)]
    press: Edge,
    #[save(skip)]
    points: i32,
    #[save(part)]
    mood: Mood,
}

impl SignalFn for Score {
    type In = i32;
    type Out = (i32, Mood);

    fn step(&mut self, tick: Tick<'_>, n: i32) -> (i32, Mood) {
        if self.press.step(tick, n > 0).is_fired() {
            self.total += self.points;
            self.mood = Mood::Keen(n);
        }
        (self.total, self.mood)
    }
}
