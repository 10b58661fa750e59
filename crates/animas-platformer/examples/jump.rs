//! Designs a jump by its heights, steps it, and prints the heights that it reaches.
//!
//! `cargo run -p animas-platformer --example jump -- --gravity 9.81 --min 1 --max 4 --hold 0.3 --hz 60`

#[path = "../tests/common/apex.rs"]
mod apex;

use std::error::Error;
use std::process::ExitCode;

use animas_platformer::Jump;
use clap::Parser;

const MOST_STEPS: u32 = 5_000_000;

/// Prints the highest sampled height of a tapped jump and of a full one.
#[derive(Parser)]
#[command(allow_negative_numbers = true)]
struct Figures {
    /// Downward acceleration.
    #[arg(long)]
    gravity: f64,
    /// The height of a tap.
    #[arg(long)]
    min: f64,
    /// The height with the button held.
    #[arg(long)]
    max: f64,
    /// For how many seconds holding lifts. Leave it out for the classic style, where release cuts the rise.
    #[arg(long)]
    hold: Option<f64>,
    /// Steps a second.
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    hz: u32,
}

fn report(Figures { gravity, min, max, hold, hz }: Figures) -> Result<String, Box<dyn Error>> {
    let jump = match hold {
        Some(hold) if !hold.is_finite() => {
            return Err(format!("the hold time must be finite, but is {hold}").into());
        }
        Some(hold) => Jump::held(gravity, min, max, animas::secs(hold))?,
        None => Jump::cut(gravity, min, max)?,
    };
    let apex = |held| {
        apex::apex(jump, held, hz, MOST_STEPS)
            .ok_or(format!("the jump is still rising after {MOST_STEPS} steps"))
    };
    Ok(format!("tap {:.9}\nfull {:.9}", apex(false)?, apex(true)?))
}

fn main() -> ExitCode {
    let printed = report(Figures::parse()).map(|report| println!("{report}"));
    printed
        .inspect_err(|error| eprintln!("jump: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
