use animas::prelude::*;

#[script]
fn phase<const N: u32>() -> impl Task<In = (), Yield = u32, Result = Never> {
    one_step(N).await;
    phase::<2>().await
}

fn main() {}
