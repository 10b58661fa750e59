use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    let mut turns = 0;
    loop {
        turns += 1;
    }
}

fn main() {}
