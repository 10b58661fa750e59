use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    let lives = 3;
    wait(secs(1.0)).await;
    lives = 2;
    assert_eq!(lives, 2);
}

fn main() {}
