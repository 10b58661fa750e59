use animas::prelude::*;

macro_rules! bail_if {
    ($test:expr) => {
        if $test {
            return 0.0;
        }
    };
}

#[signal]
fn guard() -> impl SignalFn<In = f32, Out = f32> {
    |x| {
        #[rec]
        let y = integral(0.0).on(x);
        bail_if!(x < 0.0);
        y
    }
}

fn main() {}
