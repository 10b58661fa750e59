//! The command line.

use std::net::SocketAddr;
use std::path::PathBuf;

use burr_data::campaign::Campaign;
use burr_data::overlay::Subject;
use clap::{Args, Parser, Subcommand};

/// Burr: a seed in a hurry.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(override_usage = "burr [--level FILE] [OPTIONS]\n       burr <COMMAND>")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play the game (the default).
    Play(Play),
    /// Replay a recording. It needs no display, unless you watch.
    Replay(Replay),
    /// Check that a level loads, and say what it holds.
    Check(Check),
    /// Race another player over the network.
    Race(Race),
}

impl Command {
    pub fn opens_window(&self) -> bool {
        match self {
            Self::Play(_) => true,
            Self::Replay(options) => options.watch,
            Self::Check(_) => false,
            Self::Race(options) => options.script.is_none(),
        }
    }
}

fn campaign(number: &str) -> Result<Campaign, &'static str> {
    Campaign::numbered(number).ok_or("the campaigns are 1, 2 and 3")
}

#[derive(Args)]
pub struct Check {
    /// A Tiled map.
    pub file: PathBuf,
    /// Draw the whole map, with the outlines of what Burr collides with.
    #[arg(long, value_name = "OUT")]
    pub png: Option<PathBuf>,
}

#[derive(Args)]
pub struct Play {
    /// Write a recording of the buttons.
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write the trace as CSV when the game ends; `-` prints it.
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Quit after this many frames.
    #[arg(long, value_name = "N")]
    pub frames: Option<usize>,
    /// Start straight in this Tiled map, and reload it whenever it is saved.
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// Start with all seven gems. No progress is saved.
    #[arg(long)]
    pub all_gems: bool,
    /// Rebuild the game whenever a script is saved, and play on in the new code. `cargo live` passes this.
    #[arg(long, conflicts_with = "record")]
    pub live: bool,
    /// Play an older campaign, 1 or 2, in place of 3.
    #[arg(long, value_name = "N", default_value = "3", value_parser = campaign)]
    pub campaign: Campaign,
}

#[derive(Args)]
pub struct Replay {
    /// The recording.
    pub file: PathBuf,
    /// Write the trace as CSV; `-` prints it.
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write a picture of the last frame.
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Write an animation of at most two minutes, at 20 pictures a second.
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Write a web page to step through the scripts and signals of at most half an hour.
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Show it in a window.
    #[arg(long)]
    pub watch: bool,
    /// Replay in this Tiled map.
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// Stop after this many frames.
    #[arg(long, value_name = "N")]
    pub frames: Option<usize>,
    /// Write the game as it stands after the last frame.
    #[arg(long, value_name = "OUT")]
    pub save: Option<PathBuf>,
    /// Go on from a saved game, and play only the frames after it.
    #[arg(long, value_name = "SAVE", conflicts_with = "html")]
    pub load: Option<PathBuf>,
    /// Start the animation at this frame.
    #[arg(long, value_name = "N", default_value_t = 0, requires = "gif")]
    pub from: usize,
    /// Put a running script beside the pictures: the hero's, unless you name another.
    #[arg(long, value_name = "WHOSE", num_args = 0..=1, require_equals = true, default_missing_value = "hero")]
    pub overlay: Option<Subject>,
    /// Start with all seven gems.
    #[arg(long)]
    pub all_gems: bool,
}

#[derive(Args)]
pub struct Race {
    /// The address and UDP port to bind, such as 192.0.2.1:7000.
    #[arg(long, value_name = "ADDR")]
    pub listen: SocketAddr,
    /// The other player's address and port.
    #[arg(long, value_name = "ADDR")]
    pub peer: SocketAddr,
    /// Race in this Tiled map, which both players need.
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// Race in the first level of campaign 1, 2 or 3.
    #[arg(long, value_name = "N", default_value = "1", value_parser = campaign, conflicts_with = "level")]
    pub campaign: Campaign,
    /// Take the buttons from this recording, and open no window.
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Hold back each packet that goes out, to try a slow network.
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=2000))]
    pub delay: u64,
    /// Drop this share of the packets that go out.
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=100))]
    pub loss: u8,
}
