//! A 12 by 20 px climber with a double jump, a wall slide, a wall jump, a dash and a drop through
//! shelves. It climbs a shaft, and prints its trace.
//!
//! `cargo run -p animas-platformer --example climber -- [TUNING.toml]`

mod climb;
mod script;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use animas_platformer::Tuning;
use animas_test::Trace;
use clap::Parser;

/// Prints the trace of a climb up a shaft.
#[derive(Parser)]
struct Arguments {
    /// A tuning to try instead of the climber's own.
    tuning: Option<PathBuf>,
}

fn load(path: &Path) -> Result<Tuning, Box<dyn Error>> {
    Ok(toml::from_str(&std::fs::read_to_string(path)?)?)
}

fn main() -> ExitCode {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/climber/tuning.toml");
    let path = Arguments::parse().tuning.unwrap_or(own);
    match load(&path) {
        Ok(tuning) => {
            let climber = climb::on_terrain(climb::shaft(), tuning);
            println!("{}", Trace::record(climber, &climb::buttons()).text());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("climber: {}: {error}", path.display());
            ExitCode::FAILURE
        }
    }
}
