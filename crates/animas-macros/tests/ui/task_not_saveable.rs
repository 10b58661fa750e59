use animas::prelude::*;

fn rest() -> impl Task<In = (), Yield = (), Result = ()> {
    wait(secs(1.0))
}

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> + Save {
    rest().await;
}

fn main() {}
