use animas::prelude::*;

#[signal]
fn motion() -> impl SignalFn<In = f32, Out = f32> {
    |mut x| {
        for _ in 0..3 {
            x = integral(0.0).on(x);
        }
        x
    }
}

fn main() {}
