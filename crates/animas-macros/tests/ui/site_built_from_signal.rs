use animas::prelude::*;

#[signal]
fn motion() -> impl SignalFn<In = f32, Out = f32> {
    |x| integral(x).on(1.0)
}

fn main() {}
