use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = Time, Yield = (), Result = ()> + Save {
    wait(input!()).await;
}

fn main() {}
