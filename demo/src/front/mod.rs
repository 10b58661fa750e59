//! The front end: the only code that sees a clock, a socket, a file or a device.

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody is listening.
macro_rules! warn {
    ($($text:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), "burr: {}", format_args!($($text)*));
    }};
}

mod commands;
mod devices;
pub mod disk;
mod live;
pub mod net;
mod options;

use std::process::ExitCode;

use clap::Parser;

use options::{Cli, Command};

/// Does what the command line says.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let command = cli.command.unwrap_or(Command::Play(cli.play));
    if command.opens_window() {
        devices::Desktop::prepare();
    }
    let done = match command {
        Command::Play(options) => commands::play::play(&options),
        Command::Replay(options) => commands::replay::replay(&options),
        Command::Check(options) => commands::check::check(&options),
        Command::Race(options) => commands::race::race(&options),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            warn!("{error:#}");
            ExitCode::FAILURE
        }
    }
}
