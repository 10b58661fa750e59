use animas::prelude::*;

#[script]
fn shop() -> impl Task<In = (), Yield = (), Result = u32> + Save {
    #[save(was = "gold")]
    let coins = 1;
    let gold = 2;
    wait(secs(1.0)).await;
    coins + gold
}

fn main() {}
