//! Two guards and five arrows, in two crowds whose members have the same numbers and probes.
//!
//! | Tick | Happens |
//! |---|---|
//! | 30 | the arrows fly, for a second |
//! | 90, 100 | guards #0 and #1 see the hero |
//! | 200 | he hits guard #0 |
//! | 300 | guard #1 is despawned |

use animas::prelude::*;
use animas::{Request, priority, request};
use animas_test::{Timeline, Trace};
use serde::Serialize;

pub const LAST_TICK: usize = 360;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Hero {
    /// How many guards see him.
    pub seen_by: u64,
    /// The guard whom he hits.
    pub hits: Option<u64>,
}

#[derive(Clone, Copy)]
struct Senses {
    sees_hero: bool,
    is_hit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    Wound,
    Shout,
    Sheathe,
}

#[derive(Clone, Copy, Debug)]
struct Strength(u32);

impl Request for Strength {
    type Reply = u32;
}

#[script]
fn guard(post: u32) -> impl Task<In = Senses, Yield = (), Result = Never> {
    priority(|senses: Senses| senses.is_hit, wait(secs(0.5)))
        .or(|senses| senses.sees_hero, fight())
        .otherwise(patrol(post))
        .await
}

#[script]
fn patrol(mut place: u32) -> impl Task<In = Senses, Yield = (), Result = Never> {
    loop {
        during(secs(1.0), constant(place).then(probe("place")).map(drop)).await;
        place += 1;
    }
}

#[script]
fn fight() -> impl Task<In = Senses, Yield = (), Result = ()> {
    while input!().sees_hero {
        attack().await;
    }
}

#[rustfmt::skip]
#[script]
fn attack() -> impl Task<In = Senses, Yield = (), Result = ()> {
    #[defer]
    emit(Order::Sheathe);
    let strength = request(Strength(5)).await;
    wait(
        secs(0.5),
    )
    .await;
    emit(Order::Wound).await;
    emit(Order::Shout).await;
    wait(millis(50) * i64::from(strength)).await;
}

#[script]
fn arrow(place: u32) -> impl Task<In = (), Yield = (), Result = ()> {
    timeout(secs(1.0), flight(place)).await;
    emit(Order::Wound).await;
}

#[script]
fn flight(place: u32) -> impl Task<In = (), Yield = (), Result = Never> {
    endless(constant(place).then(probe("place")).map(drop)).await
}

/// The output is the number of wounds.
pub fn keep() -> Trace<Hero, usize> {
    let input = Timeline::<Hero>::new(secs(6.0))
        .hold(90.., |hero| hero.seen_by = 1)
        .hold(100.., |hero| hero.seen_by = 2)
        .hold(200..201, |hero| hero.hits = Some(0));
    let mut guards = crowd(|_, post| guard(post));
    let mut arrows = crowd(|_, place| arrow(place));
    let [_, second] = [10, 20].map(|post| guards.spawn(post));
    let mut ticks = 0..;
    let mut wounds = 0;
    let trace = Trace::record_steps(&input, |tick, hero| {
        match ticks.next() {
            Some(30) => (500..505).for_each(|place| _ = arrows.spawn(place)),
            Some(300) => _ = guards.despawn(second),
            _ => {}
        }
        let senses = |id: Id| Senses {
            sees_hero: id.number() < hero.seen_by,
            is_hit: hero.hits == Some(id.number()),
        };
        let ((), orders) = tick.collect::<Order, _>(|tick| {
            guards.step_each(tick, |id, _, _| senses(id), |_, _| ());
            arrows.step_each(tick, |_, _, _| (), |_, _| ());
        });
        guards.answer(|_, Strength(asked)| Some(2 * asked));
        wounds += orders.iter().filter(|order| **order == Order::Wound).count();
        wounds
    });
    trace.with_events::<Order>().with_events::<Strength>()
}
