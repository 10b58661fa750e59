//! `keep play SECONDS`, `keep freeze FOLDER`, `keep load FILE..`

use keep::model::State;
use keep::roles::*;
use keep::{HZ, Log, game, lines, new_game, player::play, save};

const END: u32 = 56 * HZ;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args = Vec::from_iter(std::env::args().skip(1));
    match args.first().map(String::as_str) {
        Some("play") => {
            let mut app = new_game();
            play(&mut app, 0..(args[1].parse::<f32>()? * HZ as f32) as u32);
            let world = app.world_mut();
            let log = world.resource::<Log>().0.iter();
            log.filter(|line| !["Fire", "Desp", "Dama"].contains(&&line[..4.min(line.len())]))
                .for_each(|line| println!("{line}"));
            let all = [
                lines::<Quest>(world),
                lines::<Director>(world),
                lines::<Boss>(world),
                lines::<Guard>(world),
                lines::<Tower>(world),
            ];
            println!("{}\n{:?}", all.concat().join("\n"), world.resource::<State>());
        }
        Some("freeze") => {
            let (mut app, mut frame) = (new_game(), 0);
            for second in [0, 1, 2, 3, 5, 7, 8, 12, 14, 20, 26, 30, 38, 40, 42, 46] {
                let at = second * HZ + HZ / 2;
                play(&mut app, frame..at);
                frame = at;
                std::fs::write(
                    format!("{}/{second:02}.json", args[1]),
                    save::save(app.world(), frame)?,
                )?;
            }
        }
        Some("load") => {
            for file in &args[1..] {
                let mut app = game();
                match save::load(app.world_mut(), &std::fs::read_to_string(file)?) {
                    Err(error) => println!("{file}: LOST {error}"),
                    Ok((frame, notes)) => {
                        play(&mut app, frame..END);
                        let state = app.world().resource::<State>();
                        println!(
                            "{file}: gold {} kills {} breaches {} won {}",
                            state.gold, state.kills, state.breaches, state.won
                        );
                        std::collections::BTreeSet::from_iter(notes)
                            .iter()
                            .for_each(|note| println!("    {note}"));
                    }
                }
            }
        }
        _ => eprintln!("usage: keep play SECONDS | freeze FOLDER | load FILE.."),
    }
    Ok(())
}
