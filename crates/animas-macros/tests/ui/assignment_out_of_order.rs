use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = Time, Yield = (), Result = ()> {
    let mut times = [Time::ZERO; 2];
    times[ready(1).await] += input!();
}

fn main() {}
