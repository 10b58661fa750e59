use animas::prelude::*;

const SPEED: u8 = 1;

#[allow(unused_macros)]
macro_rules! define {
    (const $name:ident: u8 = $value:expr) => {
        const $name: u8 = $value;
    };
}

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = u8> {
    define!(const SPEED: u8 = 5);
    one_step(()).await;
    SPEED
}

fn main() {}
