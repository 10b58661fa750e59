use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    let list = vec![1];
    for _ in &list {
        wait(secs(1.0)).await;
    }
}

fn main() {}
