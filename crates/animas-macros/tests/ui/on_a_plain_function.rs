use animas::prelude::*;

#[signal]
fn motion() -> impl SignalFn<In = f32, Out = f32> {
    |x| f32::abs.on(x)
}

fn main() {}
