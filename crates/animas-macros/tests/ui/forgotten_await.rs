#![deny(unused_must_use)]
use animas::prelude::*;

#[script]
fn say() -> impl Task<In = (), Yield = (), Result = ()> {
    one_step(()).await;
}

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    say();
    say().await;
}

fn main() {}
