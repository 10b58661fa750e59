#![allow(unused_variables)]

use animas::prelude::*;

macro_rules! bind {
    ($name:ident = $value:expr) => {
        let $name = $value;
    };
}

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = Time> + Save {
    bind!(secs = |_: f64| Time::ZERO);
    one_step(()).await;
    secs(1.0)
}

fn main() {}
