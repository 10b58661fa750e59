use animas::prelude::*;

macro_rules! twice {
    ($value:expr) => {
        $value + $value
    };
}

#[signal]
fn guard() -> impl SignalFn<In = f32, Out = f32> {
    |x| twice!(integral(0.0).on(x))
}

fn main() {}
