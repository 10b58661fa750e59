use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    constant::<(), _>(()).await;
}

fn main() {}
