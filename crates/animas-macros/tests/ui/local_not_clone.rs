use animas::prelude::*;

struct Key;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    let key = Key;
    wait(secs(1.0)).await;
    wait(secs(1.0)).await;
    drop(key);
}

fn main() {}
