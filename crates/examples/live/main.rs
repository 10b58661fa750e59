//! A script that can be edited while it runs, on Unix.
//!
//! Start `cargo run --example live`, and edit `script.rs`. After `cargo build --example live` in another
//! terminal, the ferry goes on in the new code, from the same line and with the same variables.

// Burr uses the same file. Copy it into your own game.
#[path = "../../../demo/src/editing/reload.rs"]
mod reload;
mod script;

use std::io::Write;

use animas::prelude::*;

const FRAME: Time = millis(50);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut ferry = Runner::new(script::ferry());
    let mut build = reload::Build::running()?;
    if let Some(report) = reload::resume(|save| ferry.load_patched(save))? {
        eprint!("reloaded\n{report}");
    }
    let mut shown = String::new();
    loop {
        if build.is_replaced() {
            let refusal = build.hand_over(&ferry.save()?);
            eprintln!("{refusal}\nwaiting for the next build, while the old one plays on");
        }
        let line = ferry.step(Tick::new(FRAME), ()).output();
        if line != shown {
            writeln!(std::io::stdout(), "{line}")?;
            shown = line;
        }
        std::thread::sleep(std::time::Duration::from_secs_f64(FRAME.as_secs_f64()));
    }
}
