use animas::prelude::*;

#[script(save)]
fn nap() -> impl Task<In = (), Yield = (), Result = ()> {
    wait(secs(1.0)).await;
}

fn main() {}
