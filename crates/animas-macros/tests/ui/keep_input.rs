use animas::prelude::*;

#[derive(Clone)]
struct World {
    gold: u32,
}

#[script]
fn guard() -> impl Task<In = Ref<World>, Yield = (), Result = u32> {
    let world = input!();
    wait(secs(1.0)).await;
    world.gold
}

fn main() {}
