use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> + Save {
    let ids = Vec::new();
    one_step(()).await;
    drop(ids);
}

fn main() {}
