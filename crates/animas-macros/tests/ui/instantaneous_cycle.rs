use animas::prelude::*;

#[signal]
fn motion() -> impl SignalFn<In = f32, Out = f32> {
    |x| {
        #[rec]
        let y = integral_immediate(0.0_f32).on(x - y);
        y
    }
}

fn main() {}
