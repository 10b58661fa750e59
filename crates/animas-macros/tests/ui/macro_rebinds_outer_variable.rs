#![allow(unused_variables)]

use animas::prelude::*;

macro_rules! bind {
    ($name:ident = $value:expr) => {
        let $name = $value;
    };
}

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    let hp = 100;
    loop {
        bind!(hp = hp - 1);
        one_step(()).await;
        assert!(hp > 0);
    }
}

fn main() {}
