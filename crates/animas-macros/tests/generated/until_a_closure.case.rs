use animas::prelude::*;

#[derive(Clone)]
struct World {
    gold: u32,
}

#[script]
fn guard() -> impl Task<In = Ref<World>, Yield = (), Result = ()> {
    until(|world: &World| world.gold > 0, constant(())).await;
}

fn main() {}
