//! A program that nests every saveable combinator.
//!
//! `data/saves-v*.txt` hold saves of it, which stand for users' saves. So it must never change:
//! test new combinators in a new program, with new fixtures.

use std::fmt::Debug;
use std::ops::ControlFlow::{Break, Continue};

use animas::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pad {
    lean: f32,
    jump: bool,
}

pub fn pad(tick: usize) -> Pad {
    Pad { lean: (tick * 7 % 23) as f32 / 7.0 - 1.5, jump: tick % 17 > 11 }
}

/// A hand-written signal function.
#[derive(Clone, Save)]
struct Peak<S> {
    highest: f32,
    #[save(part)]
    source: S,
    #[save(skip)]
    decay: f32,
}

impl<S: SignalFn<Out = f32>> SignalFn for Peak<S> {
    type In = S::In;
    type Out = f32;

    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> f32 {
        self.highest = (self.highest * self.decay).max(self.source.step(tick, input));
        self.highest
    }
}

#[signal]
fn pressed() -> impl SignalFn<In = Pair<Pad, f32>, Out = Event<f32>> + Save {
    |(pad, x)| edge().on(pad.jump).tag(x)
}

#[signal]
fn drift(x: f32) -> impl SignalFn<In = Pad, Out = f32> + Save {
    |pad| {
        #[rec]
        let place = integral(x).on(speed);
        let speed = integral_bounded(0.0, -2.0, 2.0).on(pad.lean * 9.0 - place);
        if pad.lean > 0.0 {
            spring(x, millis(300), 0.4).on(place)
        } else {
            smooth(x, millis(50)).on(place)
        }
    }
}

#[script]
fn dance(mut x: f32, beats: u8) -> impl Task<In = Pad, Yield = f32, Result = f32> + Save {
    for beat in (0..=beats).rev() {
        emit(beat).await;
        x = tween(x, x + f32::from(beat), millis(35), Ease::QuadInOut).await;
    }
    match race(until(pressed(), drift(x)), wait(millis(110))).await {
        Either::Left(x) => x,
        Either::Right(()) => {
            join(one_step(x), repeat(2, wait(millis(25)).showing(-x))).map_result(move |_| x).await
        }
    }
}

fn fall(x: f32) -> impl SignalFn<In = Pad, Out = f32> + Save {
    constant(-9.0).then(accelerate(x, 1.0)).map(|(y, _)| y)
}

#[script]
fn hero(mut rng: Rng) -> impl Task<In = Pad, Yield = f32, Result = Never> + Save {
    let mut x = 0.5;
    loop {
        x = until(pressed(), Peak { highest: 0.0, source: drift(x), decay: 0.9 }).await;
        let lean = input!().lean;
        let next = if rng.chance(0.5) {
            dance(x + lean, 2).boxed_saveable("dance").await
        } else {
            timeout(millis(90), abort_when(pressed(), endless(fall(x))))
                .await
                .and_then(Result::err)
                .unwrap_or(lean)
        };
        x = next / 2.0;
    }
}

#[script]
fn spark(me: Id, size: u8) -> impl Task<In = Pad, Yield = f32, Result = ()> + Save {
    let x = dance(me.number() as f32, size % 3).await;
    send(me, x).await;
    spawn(size.wrapping_add(1)).await;
    if me.number() % 4 == 3 {
        despawn(me).await;
    }
    read_input(|pad: Pad| pad.lean).and_then(one_step).await;
}

#[signal]
fn signals() -> impl SignalFn<In = Pad, Out = String> + Save {
    |Pad { lean, jump }| {
        let press = edge().on(jump).tag(lean);
        let period = millis(if jump { 30 } else { 70 });
        let timers = (
            after(millis(900), 1).on(),
            after_varying().on(period * 20),
            every(millis(45)).on(),
            every_varying().on(period),
            after_each([(millis(500), 1), (millis(900), 2)]).on(),
            snap_after(millis(700)).on(lean),
            sample(millis(130)).on(lean),
            sample_window(2, millis(210)).on(lean),
            recur(after(millis(40), ())).on(),
            occasionally(Rng::new(1), millis(200)).on(),
            noise(Rng::new(2), 0.0..1.0).on(),
            never::<(), ()>().on(),
        );
        let windows = (
            grace(millis(50)).on(jump),
            held_for(millis(30)).on(jump),
            cooldown(millis(400)).on(press),
            buffer(millis(90)).on(press, lean > 1.0),
            falling_edge().on(jump),
            edge_some().on(jump.then_some(lean)),
            edge_by(0.0, |old: &f32, new| (new < old).then_some(*old)).on(lean),
            count().on(press),
            take_events(3).then(skip_events(1)).on(press),
            delay(millis(40), 0.0).on(lean),
            delay_events(millis(100)).on(press),
            with_end(wait(millis(800))).on(),
        );
        let memories = (
            hold(0.0).fanout(hold_delayed(0.0)).on(press),
            track_and_hold(0.0).on(press.value()),
            fold(0.0, f32::max).on(lean),
            scan(0.0, |sum: &mut f32, dt, x: f32| {
                std::mem::replace(sum, *sum + x * dt.as_secs_f32())
            })
            .on(lean),
            accumulate(0.0, f32::min).fanout(accumulate_hold(0.0, f32::max)).on(press),
            accumulate_filter(0, |n: &mut u8, _: f32| Some(std::mem::replace(n, *n ^ 1))).on(press),
            initially(9.0_f32)
                .then(map_first(|x: f32| -x))
                .then(start_with(1.0, previous(0.0)))
                .on(lean),
            integral_immediate(0.0).then(integral_trapezoid(0.0)).then(derivative()).on(lean),
            integral_with_impulses(0.0).on(lean, press),
            integrate_by(0.0, |old: &f32, new, _, sum: f32| sum + old * new).on(lean),
            feedback(
                previous(0.0_f32),
                first::<_, f32>(identity::<f32>()).map(|(x, back)| (back, x)),
            )
            .on(lean),
            second::<_, bool>(time::<()>()).split(probe::<f32>("lean")).on((jump, ()), lean),
        );
        let switches = (
            switch(integral(0.0).fanout(snap_after(secs(1.0))), integral).on(lean),
            switch_each(constant(0.0), integral).delayed().on(lean, press),
            switch_frozen(
                parallel([integral(0.0), integral(1.0)]),
                after(secs(2.0), ()),
                |all, ()| parallel(all.into_members()),
            )
            .on(lean),
            choice(integral(0.0), derivative()).on(if jump {
                Either::Left(lean)
            } else {
                Either::Right(lean)
            }),
            provided(|x: f32| x > 0.0, integral(0.0), previous(0.0)).on(lean),
            pause(integral(0.0)).holding(0.0, |x| x).on(lean, jump),
            time_scale(integral(0.0)).on(lean, 0.3),
            zipped([integral(0.0)]).on(vec![lean]),
            replicated(integral(0.0)).on(vec![lean; 1 + usize::from(jump)]),
            forever(1, |n: u8| wait(millis(70)).showing(n).map_result(move |()| n.wrapping_add(1)))
                .on(),
            modes(0_u8, |n| {
                wait(millis(400))
                    .map_result(move |()| if n < 7 { Continue(n + 1) } else { Break(n) })
            })
            .on(),
            crowd(|_, x: f32| during(millis(400), integral(x)))
                .gather(0.0, |sum, _, x| sum + x)
                .edited(|all, x: f32| _ = all.spawn(x))
                .on(lean, press),
        );
        format!("{timers:?} {windows:?} {memories:?} {switches:?}")
    }
}

pub fn program() -> impl SignalFn<In = Pad, Out: Debug> + Save {
    let stumble = |_| during(millis(60), constant(Fired(9_u8)).then(emit_each()).map(|()| -1.0));
    let hero = interrupt(on_output(every::<f32>(millis(700))), stumble, hero(Rng::new(4)));
    let sparks =
        drive(crowd(spark).with_mail::<f32>().with_members([0, 1, 2]), |sparks, tick, pad: Pad| {
            let mut seen = Vec::new();
            let route = |_, _: &u8, mail: &[Letter<f32>]| Pad {
                lean: mail.first().map_or(pad.lean, |letter| letter.message),
                ..pad
            };
            sparks.step_each(tick, route, |id, status| seen.push((id, status)));
            seen
        });
    hero.fanout(sparks).collecting::<u8>().fanout(signals())
}
