use animas::prelude::*;

macro_rules! todo {
    () => {
        ()
    };
}

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    todo!();
    one_step(()).await;
}

fn main() {}
