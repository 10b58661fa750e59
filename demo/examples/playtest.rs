//! Has the model of a person in `tests/suite/person` play a campaign.
//!
//! `cargo run --release -p burr --example playtest -- figures` prints how it fares, and
//! `.. -- record finish > demo/tests/play/third-finish.txt` is where a recording comes from.

#[path = "../tests/suite/person/mod.rs"]
mod person;

use std::path::PathBuf;

use anyhow::{Context, Result};
use burr::disk::read_level;
use burr_data::campaign::Campaign;
use burr_data::frame::{Frame, Hero, Screen};
use burr_data::level::Levels;
use burr_data::pad::Pad;
use burr_data::recording::Recording;
use burr_data::setup::{Setup, Start};
use burr_levels::built_in;
use clap::{Parser, Subcommand, ValueEnum};

use person::lulls::lulls;
use person::{Habits, Person, finishing_time, luck_beats_boss, played, try_level, wins_first_gem};

/// The most seeds that are tried for a recording, and the most frames that each gets.
const MOST_TRIED: (u64, usize) = (40, 15 * 60 * 60);

#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    command: Command,
    /// Play this map instead.
    #[arg(long, global = true)]
    level: Option<PathBuf>,
    /// The campaign to play.
    #[arg(long, global = true, default_value = "3")]
    campaign: String,
    /// The first seed.
    #[arg(long, global = true, default_value_t = 0)]
    seed: u64,
}

#[derive(Subcommand)]
enum Command {
    /// Says how often each level is finished, where lives and rings are lost, and where it is dull.
    Figures {
        #[arg(long, default_value_t = 100)]
        runs: u64,
    },
    /// Prints the recording of the first seed that meets an aim.
    Record { aim: Aim },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Aim {
    /// From the title to the ending, by the high road.
    Finish,
    /// The last level alone, by the low road.
    Last,
    /// From no gems to all seven, and then Super. The model finds only gateways that are in plain view.
    Super,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let campaign = Campaign::numbered(&options.campaign).context("there is no such campaign")?;
    let levels = match &options.level {
        Some(path) => Levels::only(read_level(path)?),
        None => built_in(campaign),
    };
    match options.command {
        Command::Figures { runs } => figures(&levels, options.seed..options.seed + runs),
        Command::Record { aim } => {
            let mut seeds = options.seed..options.seed + MOST_TRIED.0;
            let recording = seeds.find_map(|seed| record(&levels, campaign, aim, seed));
            print!("{}", recording.context("no seed met the aim")?);
        }
    }
    Ok(())
}

fn figures(levels: &Levels, seeds: std::ops::Range<u64>) {
    let runs = seeds.clone().count();
    for (number, level) in levels.iter().enumerate() {
        let mut times = Vec::new();
        let mut deaths = Vec::new();
        let mut hits = Vec::new();
        let mut ends = Vec::new();
        let mut dull = Vec::new();
        let mut hurt = 0;
        for seed in seeds.clone() {
            let frames = try_level(levels, number, seed, false);
            let heroes = Vec::from_iter(frames.iter().filter_map(hero));
            for [before, now] in heroes.array_windows() {
                deaths.extend((now.is_dying() && !before.is_dying()).then_some(now.feet.x));
                hits.extend((now.spilled > 0).then_some(now.feet.x));
            }
            dull.extend(lulls(level, &frames));
            hurt += usize::from(heroes.iter().any(|hero| hero.spilled > 0 || hero.is_dying()));
            match finishing_time(&frames) {
                Some(time) => times.push(time / 60),
                None => ends.extend(heroes.last().map(|hero| hero.feet.x)),
            }
        }
        times.sort_unstable();
        println!("{}: finished in {} of {runs} runs, and hurt in {hurt}", level.name, times.len());
        if let Some(best) = times.first() {
            println!("  {best} s at best, and {} s in the median", times[times.len() / 2]);
        }
        tally("rings spilled", hits);
        tally("lives lost", deaths);
        tally("runs lost", ends);
        tally("lulls of over 3 s", dull);
        if level.lair.is_some() {
            let wins = seeds.clone().filter(|seed| luck_beats_boss(levels, number, *seed)).count();
            println!("  random buttons beat the boss in {wins} of {runs} runs");
        }
    }
    let wins = seeds.filter(|seed| wins_first_gem(levels, *seed)).count();
    println!("The first gem: won at the first try in {wins} of {runs} runs");
}

/// Prints how many of `places` lie in each 500 px.
fn tally(what: &str, places: Vec<f64>) {
    let mut stretches = Vec::from_iter(places.iter().map(|x| *x as i64 / 500 * 500));
    stretches.sort_unstable();
    for same in stretches.chunk_by(i64::eq) {
        println!("  {what} after x = {}: {}", same[0], same.len());
    }
}

fn hero(frame: &Frame) -> Option<Hero> {
    Some(frame.view.scene.as_ref()?.heroes[0])
}

fn record(levels: &Levels, campaign: Campaign, aim: Aim, seed: u64) -> Option<Recording> {
    let start = if aim == Aim::Last { Start::Level(levels.len() - 1) } else { Start::Title };
    let setup = Setup { start, ..Setup::new(campaign) };
    let habits = Habits { takes_high_road: aim != Aim::Last, wants_gems: aim == Aim::Super };
    let mut person = Person::new(levels, habits, seed);
    let mut pads: Vec<Pad> = Vec::new();
    let mut met_at = None;
    for (pad, frame) in played(levels, setup, |frame| person.respond(frame)).take(MOST_TRIED.1) {
        pads.push(pad);
        let is_met = match aim {
            _ if hero(&frame).is_some_and(|hero| hero.is_dying()) => return None,
            Aim::Super => hero(&frame).is_some_and(|hero| hero.is_super),
            Aim::Finish | Aim::Last => frame.view.screen == Screen::Ending,
        };
        met_at = met_at.or(is_met.then_some(pads.len()));
        // It runs on for a moment, to show what it was for.
        if met_at.is_some_and(|at| pads.len() >= at + if aim == Aim::Super { 240 } else { 60 }) {
            return Some(Recording { setup, levels: Some(levels.hash()), pads });
        }
    }
    None
}
