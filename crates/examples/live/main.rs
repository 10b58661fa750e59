//! A script that can be edited while it runs.
//!
//! Start `cargo run --example live`, and edit `script.rs`. After `cargo build --example live` in another
//! terminal, the ferry goes on in the new code, from the same line and with the same variables.

#[cfg(unix)]
mod reload;
#[cfg(unix)]
mod script;

#[cfg(unix)]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::io::Write;

    use animas::prelude::*;

    const FRAME: Time = millis(50);

    let mut ferry = Runner::new(script::ferry());
    let build = reload::Build::resume(&mut ferry)?;
    let mut shown = String::new();
    loop {
        if build.is_replaced() {
            build.hand_over(&ferry.save()?)?;
        }
        let line = ferry.step(Tick::new(FRAME), ()).output();
        if line != shown {
            writeln!(std::io::stdout(), "{line}")?;
            shown = line;
        }
        std::thread::sleep(std::time::Duration::from_secs_f64(FRAME.as_secs_f64()));
    }
}

#[cfg(not(unix))]
fn main() {
    eprintln!("this example needs Unix, where a build can replace an executable that is running");
}
