use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    until(on_input(edge()), constant(())).await;
}

fn main() {}
