use animas::prelude::*;

#[signal]
fn motion() -> impl SignalFn<In = f32, Out = f32> {
    |force| {
        let x = integral(0.0).on(speed);
        let speed = integral(0.0).on(force);
        x
    }
}

fn main() {}
