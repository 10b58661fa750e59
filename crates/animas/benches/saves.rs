//! The size and time of a crowd's save, against serde's compact postcard on the same state as a struct.

use std::hint::black_box;
use std::time::Instant;

use animas::prelude::*;
use serde::{Deserialize, Serialize};

#[script]
fn sentry(post: u32) -> impl Task<In = (), Yield = f32, Result = ()> + Save {
    let mut place = post as f32;
    for lap in 0..1000_u32 {
        let there = place + 3.0;
        place = until(when(move |(), x: f32| x > there), constant(1.0).then(integral(place))).await;
        wait(millis(i64::from(lap + post % 900))).showing(place).await;
    }
}

/// What a hand-written sentry would save.
#[derive(Serialize, Deserialize)]
struct Plain {
    id: u64,
    post: u32,
    lap: u32,
    from: f32,
    place: f32,
    wait: Option<i64>,
}

/// The least time that `work` takes, in milliseconds.
fn best<T>(mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        let made = black_box(work());
        let time = start.elapsed();
        drop(made);
        time.as_secs_f64() * 1e3
    };
    (0..5).map(once).fold(f64::MAX, f64::min)
}

fn main() {
    println!(
        "{:12}{:>10}{:>8}{:>10}{:>10}{:>12}{:>12}",
        "", "members", "MB", "save ms", "load ms", "patched ms", "checksum ms"
    );
    for count in [100_000, 1_000_000] {
        let fresh = || crowd(|_, post| sentry(post));
        let mut sentries = fresh().with_members(0..count);
        for _ in 0..10 {
            sentries.step_each(Tick::new(millis(500)), |_, _, _| (), |_, _| ());
        }
        let bytes = sentries.save().unwrap();
        let save = best(|| sentries.save().unwrap());
        let load = best(|| fresh().load(&bytes).unwrap());
        let patched = best(|| fresh().load_patched(&bytes).unwrap());
        let checksum = best(|| sentries.checksum().unwrap());
        let size = bytes.len() as f64 / 1e6;
        println!(
            "{:12}{count:10}{size:8.1}{save:10.1}{load:10.1}{patched:12.1}{checksum:12.1}",
            "scripts"
        );

        let plain = |post: u32| {
            let from = post as f32;
            Plain { id: post.into(), post, lap: 1, from, place: from + 1.0, wait: None }
        };
        let plain = Vec::from_iter((0..count).map(plain));
        let bytes = postcard::to_allocvec(&plain).unwrap();
        let save = best(|| postcard::to_allocvec(&plain).unwrap());
        let load = best(|| postcard::from_bytes::<Vec<Plain>>(&bytes).unwrap());
        let size = bytes.len() as f64 / 1e6;
        println!("{:12}{count:10}{size:8.1}{save:10.1}{load:10.1}", "postcard");
    }
}
