use animas::prelude::*;

#[script]
fn patrol() -> impl Task<In = bool, Yield = u8, Result = Never> {
    wait(secs(1.0)).showing(0).await;
    chase(2).await
}

#[script]
fn chase(speed: u8) -> impl Task<In = bool, Yield = u8, Result = Never> {
    wait(secs(1.0)).showing(speed).await;
    if input!() { chase(speed + 1).await } else { rest().await }
}

#[script]
fn rest() -> impl Task<In = bool, Yield = u8, Result = Never> {
    wait(secs(1.0)).showing(9).await;
    patrol().await
}

fn main() {}
