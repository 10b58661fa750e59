use animas::prelude::*;

macro_rules! skip_unless {
    ($test:expr) => {
        if !$test {
            continue;
        }
    };
}

#[script]
fn blink() -> impl Task<In = bool, Yield = (), Result = Never> {
    loop {
        one_step(()).await;
        skip_unless!(input!());
        wait(secs(1.0)).await;
    }
}

fn main() {}
