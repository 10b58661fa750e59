use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    println!("{:?}", wait(secs(1.0)).await);
}

fn main() {}
