use animas::prelude::*;

#[derive(Clone)]
struct Key;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> + Save {
    let key = Key;
    wait(secs(1.0)).await;
    drop(key);
}

fn main() {}
