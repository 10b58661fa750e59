//! Burr, a small game written in [`animas`] scripts. This is its front end: the commands, and the only
//! code that sees a clock, a socket, a file or a device.
//!
//! The rules are in [`burr_scripts`], drawing and sound in [`burr_show`], and what joins them in
//! [`burr_shell`]. These libraries are the binary's insides, open for reading and for its tests. They
//! promise no stable API; the command line and the file formats are what stay.

#![forbid(unsafe_code)]

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody is listening.
macro_rules! warn {
    ($($text:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), "burr: {}", format_args!($($text)*));
    }};
}

mod cli;
mod commands;
mod devices;
pub mod disk;
mod editing;
pub mod net;
pub mod race;
mod windowed;

use std::process::ExitCode;

use clap::Parser;

use cli::{Cli, Command};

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
