//! Designs a jump by its heights, steps it, and prints the heights that it reaches.
//!
//! `cargo run -p animas-platformer --example jump -- --gravity 9.81 --min 1 --max 4 --hold 0.3 --hz 60`
//!
//! With `--for semi-implicit` or `--for explicit` it solves for, and steps, an engine of that kind.

#[path = "../tests/common/apex.rs"]
mod apex;
#[path = "../tests/common/euler.rs"]
mod euler;

use std::error::Error;
use std::process::ExitCode;

use animas_platformer::{Integrator, Jump};
use clap::{Parser, ValueEnum};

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
    /// Solve for a physics engine's fixed step, and also print what to give it, for unit mass.
    #[arg(long = "for")]
    engine: Option<Engine>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Engine {
    /// Velocity first, then position.
    SemiImplicit,
    /// Position first, then velocity.
    Explicit,
}

fn report(
    Figures { gravity, min, max, hold, hz, engine }: Figures,
) -> Result<String, Box<dyn Error>> {
    let jump = match hold {
        Some(hold) if !hold.is_finite() => {
            return Err(format!("the hold time must be finite, but is {hold}").into());
        }
        Some(hold) => Jump::held(gravity, min, max, animas::secs(hold))?,
        None => Jump::cut(gravity, min, max)?,
    };
    match engine {
        None => heights(|held| apex::apex(jump, held, hz, MOST_STEPS)),
        Some(Engine::SemiImplicit) => report_for_engine(jump, Integrator::SemiImplicit, hz.into()),
        Some(Engine::Explicit) => report_for_engine(jump, Integrator::Explicit, hz.into()),
    }
}

fn report_for_engine(
    jump: Jump,
    integrator: Integrator,
    hz: f64,
) -> Result<String, Box<dyn Error>> {
    let solved = jump.for_engine(integrator, hz)?;
    let heights =
        heights(|held| euler::apex(solved, jump.gravity(), integrator, hz, held, MOST_STEPS))?;
    let button = match solved.release_speed {
        Some(speed) => format!("release {speed}"),
        None => format!("steps {}", solved.hold_steps),
    };
    Ok(format!("{heights}\nspeed {}\nforce {}\n{button}", solved.speed, solved.force))
}

/// The heights of a tap and of a held jump, as `apex` measures them.
fn heights(apex: impl Fn(bool) -> Option<f64>) -> Result<String, Box<dyn Error>> {
    let apex =
        |held| apex(held).ok_or(format!("the jump is still rising after {MOST_STEPS} steps"));
    Ok(format!("tap {:.9}\nfull {:.9}", apex(false)?, apex(true)?))
}

fn main() -> ExitCode {
    match report(Figures::parse()) {
        Ok(report) => {
            println!("{report}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("jump: {error}");
            ExitCode::FAILURE
        }
    }
}
