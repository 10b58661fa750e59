use animas::prelude::*;

fn patrol() -> impl Task<In = (), Yield = (), Result = ()> {
    one_step(())
}

struct Guard;

impl Guard {
    #[script]
    fn patrol() -> impl Task<In = (), Yield = (), Result = ()> {
        patrol().await
    }
}

fn main() {}
