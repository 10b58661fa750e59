//! The combinators that came after save format 1, against their frozen saves. These programs never change.
#![cfg(feature = "serde")]

#[path = "common/frozen.rs"]
mod frozen;

use std::ops::ControlFlow::{Break, Continue};

use animas::prelude::*;
use animas::{Channel, Request, interrupt_or_end, join_all, priority, race_all, request};
use animas::{skippable, smooth_rotation, spawn_with_id, tween_rotation};

const FIXTURES: &[&str] =
    &[include_str!("data/combinators-v2.txt"), include_str!("data/combinators-v3.txt")];

/// Declares a test for each program, which reads an `i32`.
macro_rules! programs {
    ($($name:ident: $program:expr;)*) => {$(
        #[test]
        fn $name() {
            frozen::check(FIXTURES, stringify!($name), $program);
        }
    )*};
}

/// Shows a running sum for a while.
fn summing(from: i32, milliseconds: i64) -> impl Task<In = i32, Yield = i32, Result = ()> + Save {
    during(millis(milliseconds), fold(from, |sum, n: i32| sum + n))
}

fn high() -> impl SignalFn<In = Pair<i32, i32>, Out = Event<i32>> + Save {
    on_input(lift(|n: i32| Event::when(n > 2).tag(n)).then(skip_events(1)))
}

#[derive(Clone)]
struct Add(i32);

impl Request for Add {
    type Reply = i32;
}

const SCORE: Channel<i32> = Channel::new("score");

#[script]
fn summoner(summons: bool) -> impl Task<In = i32, Yield = i32, Result = ()> + Save {
    summing(0, 150).await;
    if summons {
        let helper = spawn_with_id(false).showing(-1).await;
        summing(helper.number() as i32, 900).await;
    }
}

/// Its awaited expressions change its variables.
#[script]
fn spender(mut gold: i32) -> impl Task<In = i32, Yield = i32, Result = i32> + Save {
    let mut prices = 1..=2;
    summing(prices.next().unwrap(), 250).await;
    summing(std::mem::replace(&mut gold, prices.next().unwrap()), 900).await;
    gold + prices.count() as i32
}

programs! {
    spent: spender(9);
    evolving: animas::evolve(0, |sum, dt, n: i32| sum + i64::from(n) * dt.as_flicks()).fanout(animas::dt());
    varying_grace: lift(|n: i32| (n > 2, millis(150))).then(animas::grace_varying());
    varying_buffer: lift(|n: i32| (Event::when(n > 2).tag(n), n < 0, millis(300))).then(animas::buffer_varying());
    cleaned_up: timeout(millis(450), summing(0, 900).finally('a')).fanout(summing(0, 250).finally('b')).collecting::<char>();
    prioritised: priority(|n: i32| n > 4, summing(100, 250)).or(|n| n < -1, summing(200, 350)).otherwise(summing(0, 900));
    restarted: interrupt(high(), |n| summing(n, 450), summing(100, 2000)).restartable();
    interrupted_to_an_end: interrupt_or_end(high(), |n| summing(n, 250).map_result(move |()| if n > 4 { Break(()) } else { Continue(()) }), summing(100, 2000));
    raced_all: race_all((summing(0, 900), summing(1, 450), summing(2, 1200))).fanout(race_all(vec![summing(0, 1200), summing(1, 950)]));
    joined_all: join_all([summing(0, 250), summing(1, 1200)]).showing(0).and_then(|_| summing(0, 450));
    skipped: skippable(high(), summing(0, 9000).and_then(|()| until(high(), constant(1))));
    requested: drive(forever(0, |n| request::<i32, _>(Add(n)).showing(n)), |asker, tick, n: i32| {
        let status = asker.step(tick, n);
        asker.answer(|Add(sum)| (n > 0).then_some(sum + n));
        status
    });
    summoned: crowd(|_, summons| summoner(summons)).with_members([true]).gather(0, |all, _, one| all + one);
    channelled: SCORE.collecting(summing(0, 450).finally(SCORE.of(3)));
    there_and_back: tween::<i32, f64>(1.0, 9.0, millis(600), Ease::QuadIn).there_and_back();
    turned: tween_rotation::<i32, f64>(0.5, 6.0, millis(1200), Ease::Linear);
    facing: lift(|n: i32| f64::from(n)).then(smooth_rotation(0.0, millis(300)));
}

#[test]
fn mixed() {
    let mix = |from: &i32, to: &i32, done: f32| from + ((to - from) as f32 * done) as i32;
    let program = animas::tween_with::<i32, _, _>(10, 90, millis(600), Ease::QuadIn, mix);
    frozen::check(&[include_str!("data/mixed-v3.txt")], "mixed", program.there_and_back());
}
