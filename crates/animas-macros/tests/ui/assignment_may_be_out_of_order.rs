#![deny(deprecated)]
use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    let mut rng = Rng::new(1);
    let mut times = [Time::ZERO; 2];
    times[ready(rng.int(0..2) as usize).await] += millis(rng.int(0..9).into());
}

fn main() {}
