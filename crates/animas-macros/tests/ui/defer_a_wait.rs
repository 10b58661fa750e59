use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    #[defer]
    wait(secs(1.0));
    one_step(()).await;
}

fn main() {}
