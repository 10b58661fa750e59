use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = bool, Yield = (), Result = ()> {
    until(on_input(edge()), wait(secs(1.0))).await;
}

fn main() {}
