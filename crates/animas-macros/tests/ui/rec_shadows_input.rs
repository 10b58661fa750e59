use animas::prelude::*;

#[signal]
fn guard() -> impl SignalFn<In = f32, Out = f32> {
    |v| {
        #[rec]
        let x = integral(0.0).on(v);
        let v = v * 100.0;
        x + v
    }
}

fn main() {}
