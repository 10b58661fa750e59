use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = f32, Result = ()> {
    wait(secs(1.0)).await;
}

fn main() {}
