use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    let list = vec![1];
    let view = &list;
    wait(secs(1.0)).await;
    assert!(view.is_empty());
}

fn main() {}
