use animas::prelude::*;

struct Key;

#[script]
fn guard(key: Key) -> impl Task<In = (), Yield = (), Result = ()> {
    wait(secs(1.0)).await;
    drop(key);
}

fn main() {}
