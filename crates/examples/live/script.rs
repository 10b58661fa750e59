//! The script to edit.

use animas::prelude::*;

/// Yields a line of text.
#[script]
pub fn ferry() -> impl Task<In = (), Yield = String, Result = Never> + Save {
    let mut fares = 0_u32;
    loop {
        fares += 1;
        say(format!("Fare {fares} steps aboard."), 1.0).await;
        for bend in 1..=3 {
            say(format!("Rowing fare {fares} round bend {bend}."), 1.0).await;
        }
        say(format!("Fare {fares} pays, and the ferry turns back."), 2.0).await;
    }
}

fn say(text: String, seconds: f64) -> impl Task<In = (), Yield = String, Result = ()> + Save {
    wait(secs(seconds)).showing(text)
}
