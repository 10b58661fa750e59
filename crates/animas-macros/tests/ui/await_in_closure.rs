use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    (0..3).for_each(|_| wait(secs(1.0)).await);
}

fn main() {}
