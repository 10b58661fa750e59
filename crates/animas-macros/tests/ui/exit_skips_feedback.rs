use animas::prelude::*;

#[signal]
fn motion() -> impl SignalFn<In = f32, Out = f32> {
    |x| {
        #[rec]
        let y = integral(0.0).on(x - y);
        if x < 0.0 {
            return 0.0;
        }
        y
    }
}

fn main() {}
