use animas::prelude::*;

#[derive(Clone)]
struct World {
    gold: u32,
}

#[script]
fn guard() -> impl Task<In = &World, Yield = (), Result = ()> {
    wait(secs(1.0)).await;
}

fn main() {}
