#![deny(deprecated)]
use animas::prelude::*;

struct Token(Time);

impl Token {
    fn time(&self) -> Time {
        self.0
    }
}

impl Drop for Token {
    fn drop(&mut self) {}
}

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> {
    wait(Token(secs(1.0)).time()).await;
}

fn main() {}
