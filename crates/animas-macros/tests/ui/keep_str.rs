use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = &'static str, Result = ()> + Save {
    let line = if true { "a" } else { "b" };
    one_step(line).await;
}

fn main() {}
