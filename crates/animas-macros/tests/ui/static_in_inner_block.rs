use animas::prelude::*;

#[script]
fn patrol(fast: bool) -> impl Task<In = (), Yield = u32, Result = ()> {
    if fast {
        static SPEED: u32 = 50;
        one_step(SPEED).await;
    }
}

fn main() {}
