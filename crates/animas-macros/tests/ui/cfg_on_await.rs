use animas::prelude::*;

#[script]
fn intro() -> impl Task<In = (), Yield = (), Result = ()> {
    #[cfg(false)]
    wait(secs(5.0)).await;
}

fn main() {}
