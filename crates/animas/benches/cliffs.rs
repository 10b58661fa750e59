//! Each operation on a collection at two sizes: `cargo bench -p animas --all-features --bench cliffs`.
//! A cost for each item that grows tenfold is a cliff.

use std::hint::black_box;
use std::time::{Duration, Instant};

use animas::adapters::Wait;
use animas::prelude::*;
use animas::{CrowdOf, Request, Rng, join_all, race_all, request, skippable, spawn_with_id};

const SIZES: [usize; 2] = [30_000, 300_000];

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn step<K: Data + 'static, T: Task<In = ()>, M: Data + 'static>(members: &mut CrowdOf<K, T, M>) {
    members.step_each(Tick::FIRST, |_, _, mail| _ = black_box(mail), |_, _| ());
}

/// A crowd of `n` idle members, and their ids in a random order.
fn idlers(n: usize) -> (CrowdOf<(), Wait<()>, u8>, Vec<Id>) {
    let mut members = CrowdOf::new(|_, ()| wait(secs(9.0)));
    let mut ids = Vec::from_iter((0..n).map(|_| members.spawn(())));
    ids.sort_by_cached_key(|id| Rng::new(id.number()).int(0..i32::MAX));
    (members, ids)
}

fn despawning(n: usize, reorder: fn(&mut [Id])) -> Duration {
    let (mut members, mut ids) = idlers(n);
    reorder(&mut ids);
    timed(|| {
        for id in ids {
            members.despawn(id);
        }
        black_box(members.members().count());
        step(&mut members);
    })
}

fn mailing(n: usize) -> Duration {
    let (mut members, ids) = idlers(n);
    timed(|| {
        for id in ids {
            members.send(id, 0);
        }
        step(&mut members);
    })
}

#[derive(Clone)]
struct Ping;

impl Request for Ping {
    type Reply = ();
}

fn answering(n: usize) -> Duration {
    let mut members: CrowdOf<_, _> = CrowdOf::new(|_, ()| request(Ping)).with_members(vec![(); n]);
    step(&mut members);
    timed(|| members.answer(|_, Ping| Some(())))
}

fn breeding(n: usize) -> Duration {
    let members: CrowdOf<_, _> = CrowdOf::new(|_, ()| spawn_with_id(()));
    let mut members = members.with_members(vec![(); n]);
    timed(|| step(&mut members))
}

fn cancelling(n: usize) -> Duration {
    let members: CrowdOf<_, _> = CrowdOf::new(|_, ()| wait(secs(9.0)).finally('x'));
    let mut members = members.with_members(vec![(); n]);
    step(&mut members);
    timed(|| Tick::FIRST.collect::<char, _>(|tick| members.cancel(tick)))
}

#[cfg(feature = "serde")]
fn saving(mut program: impl Save) -> Duration {
    timed(|| program.load(&program.save().unwrap()).unwrap())
}

#[cfg(feature = "serde")]
fn patching(mut program: impl Save) -> Duration {
    timed(|| program.load_patched(&program.save().unwrap()).unwrap())
}

fn waits(n: usize) -> Vec<Wait<()>> {
    vec![wait(secs(2.0)); n]
}

/// The time for `steps` steps of one second.
fn stepping(sf: impl SignalFn<In = ()>, steps: usize) -> Duration {
    timed(|| run(sf, evenly(Time::SECOND, vec![(); steps])).map(black_box).count())
}

/// Declares scripts that walk a list of `n`, one item a step.
macro_rules! walks {
    ($($save:ident)?) => {
        #[script]
        fn walk_variable(n: usize) -> impl Task<In = (), Yield = usize, Result = ()> $(+ $save)? {
            let path = Vec::from_iter(0..n);
            for at in 0..n {
                one_step(path[at]).await;
            }
        }

        #[script]
        fn walk_argument(path: Vec<usize>) -> impl Task<In = (), Yield = usize, Result = ()> $(+ $save)? {
            for at in 0..path.len() {
                one_step(path[at]).await;
            }
        }

        #[script]
        fn walk_items(n: usize) -> impl Task<In = (), Yield = usize, Result = ()> $(+ $save)? {
            for item in Vec::from_iter(0..n) {
                one_step(item).await;
            }
        }
    };
}

#[cfg(feature = "serde")]
walks!(Save);
#[cfg(not(feature = "serde"))]
walks!();

#[script]
fn chatter(n: usize) -> impl Task<In = (), Yield = (), Result = ()> {
    for number in 0..n {
        emit(number).await;
    }
}

/// A script with a line, a background task and a probe to report.
#[script]
fn busy() -> impl Task<In = (), Yield = (), Result = ()> {
    #[background]
    time().then(probe("time"));
    wait(secs(1.0)).await;
}

/// The time to watch every step of a task that lasts for a second.
fn watching(mut sf: impl SignalFn<In = ()>) -> Duration {
    timed(|| [Tick::FIRST, Tick::new(Time::SECOND)].map(|tick| sf.watch(tick, ())))
}

type Case = (&'static str, fn(usize) -> Duration);

const CASES: &[Case] = &[
    ("spawn", |n| timed(|| crowd(|_, ()| wait::<()>(secs(9.0))).with_members(vec![(); n]))),
    ("despawn, oldest first", |n| despawning(n, <[Id]>::sort)),
    ("despawn, newest first", |n| despawning(n, |ids| ids.sort_by(|a, b| b.cmp(a)))),
    ("despawn, at random", |n| despawning(n, |_| ())),
    ("send, at random", mailing),
    ("answer", answering),
    ("spawn_with_id", breeding),
    ("cancel", cancelling),
    #[cfg(feature = "serde")]
    ("save and load", |n| saving(idlers(n).0)),
    #[cfg(feature = "serde")]
    ("load_patched", |n| patching(crowd(|_, ()| walk_variable(1)).with_members(vec![(); n]))),
    #[cfg(feature = "serde")]
    ("checksum", |n| {
        let (members, _) = idlers(n);
        timed(|| members.checksum())
    }),
    #[cfg(feature = "serde")]
    ("save within a for", |n| {
        let mut walk = walk_items(n);
        walk.step(Tick::FIRST, ());
        saving(walk)
    }),
    ("walk a variable", |n| stepping(walk_variable(n), n)),
    ("walk an argument", |n| stepping(walk_argument(Vec::from_iter(0..n)), n)),
    ("walk a for's items", |n| stepping(walk_items(n), n)),
    ("emit in one step", |n| stepping(chatter(n).collecting::<usize>(), 1)),
    ("watch a crowd", |n| {
        watching(crowd(|_, ()| busy()).with_members(vec![(); n]).gather((), |(), _, ()| ()))
    }),
    ("watch race_all", |n| watching(race_all(vec![busy(); n]))),
    ("watch join_all", |n| watching(join_all(vec![busy(); n]))),
    ("race_all", |n| stepping(race_all(waits(n)), 3)),
    ("join_all", |n| stepping(join_all(waits(n)), 3)),
    ("parallel", |n| stepping(parallel(waits(n)), 3)),
    ("replicated", |n| stepping(constant(vec![(); n]).then(replicated(wait(secs(2.0)))), 3)),
    ("delay", |n| stepping(delay(Time::SECOND * (n as i64 / 2), ()), n)),
    ("delay_events", |n| {
        stepping(constant(Fired(())).then(delay_events(Time::SECOND * (n as i64 / 2))), n)
    }),
    ("after_each", |n| stepping(after_each(vec![(millis(1), ()); n]), n)),
    ("sample_window", |n| stepping(constant(1).then(sample_window(n, Time::from_flicks(1))), 3)),
    ("skippable", |n| {
        let scene = wait(Time::frames(n as u32 / 4, 240)).map(black_box);
        stepping(skippable(now(()), scene), 1)
    }),
];

fn main() {
    println!("{:24}{:>12}{:>12}{:>8}", "ns for each item, of", SIZES[0], SIZES[1], "growth");
    for (name, case) in CASES {
        let [small, large] = SIZES.map(|n| {
            let best = (0..5).map(|_| case(n)).min().expect("there are five runs");
            best.as_secs_f64() * 1e9 / n as f64
        });
        println!("{name:24}{small:12.1}{large:12.1}{:8.1}", large / small);
    }
}
