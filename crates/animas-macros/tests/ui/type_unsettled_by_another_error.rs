use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = usize> + Save {
    let mut ids = Vec::new();
    one_step(()).await;
    ids.psuh(1);
    ids.len()
}

fn main() {}
