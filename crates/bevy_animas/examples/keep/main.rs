//! Keep: a tower-defence and stealth game with seven roles, which needs no window.
//!
//! ```text
//! cargo run -p bevy_animas --example keep
//! cargo run -p bevy_animas --example keep -- save 20 FILE
//! cargo run -p bevy_animas --example keep -- load 20 FILE
//! ```
//!
//! The first plays it all. The second stops after 20 seconds and saves, and the third plays the rest.

mod game;
mod model;
mod player;
mod roles;
mod save;
mod scripts;
mod senses;
#[cfg(test)]
mod tests;
mod tuning;

use std::fs;

use bevy_ecs::error::Result;

use game::{empty_game, new_game};
use player::{HZ, play, with_log};

const END: usize = 56 * HZ;

fn frame_at(seconds: &str) -> Result<usize> {
    match seconds.parse::<usize>() {
        Ok(seconds) if seconds <= END / HZ => Ok(seconds * HZ),
        _ => Err(format!("`{seconds}` is not a number of seconds from 0 to {}", END / HZ).into()),
    }
}

/// Does what `arguments` say, and tells what happened.
fn run(arguments: &[&str]) -> Result<Vec<String>> {
    match arguments {
        [] => Ok(play(&mut with_log(new_game()), 0..END)),
        ["save", seconds, file] => {
            let mut app = with_log(new_game());
            let told = play(&mut app, 0..frame_at(seconds)?);
            let unfinished = format!("{file}.new");
            fs::write(&unfinished, save::save(app.world_mut())?)?;
            fs::rename(unfinished, file)?;
            Ok(told)
        }
        ["load", seconds, file] => {
            let mut app = with_log(empty_game());
            save::load(app.world_mut(), &fs::read_to_string(file)?)?;
            Ok(play(&mut app, frame_at(seconds)?..END))
        }
        _ => Err("usage: keep [save SECONDS FILE | load SECONDS FILE]".into()),
    }
}

fn main() -> Result {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    for line in run(&Vec::from_iter(arguments.iter().map(String::as_str)))? {
        println!("{line}");
    }
    Ok(())
}
