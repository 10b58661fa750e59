use animas::prelude::*;

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    match 1 {
        _ if ready(true).await => {}
        _ => {}
    }
}

fn main() {}
