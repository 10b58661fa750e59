//! The `burr` command.

#![forbid(unsafe_code)]

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody is listening.
macro_rules! warn {
    ($($text:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), "burr: {}", format_args!($($text)*));
    }};
}

mod front;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

/// Burr: a seed in a hurry.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(override_usage = "burr [--level FILE] [OPTIONS]\n       burr <COMMAND>")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: Play,
}

#[derive(Subcommand)]
enum Command {
    /// Play the game (the default).
    Play(Play),
    /// Replay a recording. It needs no display, unless you watch.
    Replay(Replay),
    /// Check that a level loads, and say what it holds.
    Check {
        /// A Tiled map.
        file: PathBuf,
    },
    /// Race another player over the network.
    Race(Race),
}

#[derive(Args)]
struct Play {
    /// Write a recording of the buttons.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write the trace as CSV when the game ends; `-` prints it.
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Quit after this many frames.
    #[arg(long, value_name = "N")]
    frames: Option<usize>,
    /// Start straight in this Tiled map, and reload it whenever it is saved.
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Start with all seven gems. No progress is saved.
    #[arg(long)]
    all_gems: bool,
}

#[derive(Args)]
struct Replay {
    /// The recording.
    file: PathBuf,
    /// Write the trace as CSV; `-` prints it.
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write a picture of the last frame.
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write an animation of at most two minutes, at 20 pictures a second.
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Show it in a window.
    #[arg(long)]
    watch: bool,
    /// Replay in this Tiled map.
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Stop after this many frames.
    #[arg(long, value_name = "N")]
    frames: Option<usize>,
    /// Start the animation at this frame.
    #[arg(long, value_name = "N", default_value_t = 0, requires = "gif")]
    from: usize,
    /// Draw the script and the plots over the pictures.
    #[arg(long)]
    overlay: bool,
    /// Start with all seven gems.
    #[arg(long)]
    all_gems: bool,
}

#[derive(Args)]
struct Race {
    /// The address and UDP port to bind, such as 192.0.2.1:7000.
    #[arg(long, value_name = "ADDR")]
    listen: SocketAddr,
    /// The other player's address and port.
    #[arg(long, value_name = "ADDR")]
    peer: SocketAddr,
    /// Race in this Tiled map, which both players need.
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Take the buttons from this recording, and open no window.
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Hold back each packet that goes out, to try a slow network.
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=2000))]
    delay: u64,
    /// Drop this share of the packets that go out.
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=100))]
    loss: u8,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let done = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(options) => front::play::play(&options),
        Command::Replay(options) => front::replay::replay(&options),
        Command::Check { file } => front::check(&file),
        Command::Race(options) => front::race::race(&options),
    };
    done.inspect_err(|error| warn!("{error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
