#![deny(deprecated)]
use animas::prelude::*;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Token;

impl Token {
    fn time(&self) -> Time {
        secs(1.0)
    }
}

impl Drop for Token {
    fn drop(&mut self) {}
}

#[script]
fn guard() -> impl Task<In = (), Yield = (), Result = ()> + Save {
    let token = Token;
    wait(token.time()).await;
    drop(token);
}

fn main() {}
