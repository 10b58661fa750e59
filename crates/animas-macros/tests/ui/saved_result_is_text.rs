use animas::prelude::*;

#[script]
fn duel() -> impl Task<In = (), Yield = (), Result = &'static str> + Save {
    wait(secs(1.0)).await;
    "won"
}

fn main() {}
