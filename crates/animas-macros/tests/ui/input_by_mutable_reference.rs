use animas::prelude::*;

#[derive(Clone)]
struct World {
    gold: u32,
}

#[script]
fn guard() -> impl Task<In = &mut World, Yield = (), Result = ()> {
    input!().gold += 1;
    wait(secs(1.0)).await;
}

fn main() {}
