use animas::prelude::*;

#[script]
async fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    wait(secs(1.0)).await;
}

fn main() {}
