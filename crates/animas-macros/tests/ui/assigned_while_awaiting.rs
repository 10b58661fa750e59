#![deny(deprecated)]
use animas::prelude::*;

#[script]
fn gamble(roll: fn() -> f64) -> impl Task<In = (), Yield = (), Result = f64> + Save {
    let prize;
    wait({
        prize = roll();
        secs(prize)
    })
    .await;
    prize
}

fn main() {}
