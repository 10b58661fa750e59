//! A small shooter in the style of Space Invaders, played from a recording and printed as text.
//!
//! Run it with `cargo run --example invaders`. Its tests are in `crates/examples/tests/invaders.rs`.
//!
//! | Read | For |
//! |---|---|
//! | `cannon`, `shields` | signal functions |
//! | `cutscene`, `formation` | scripts, skipping one, and borrowed input |
//! | `shots` | a crowd, `spawn`, `emit` and `collecting` |
//! | `wave` | feedback |
//! | `game` | scenes in sequence, and pause |

mod cannon;
mod cutscene;
mod demo;
mod field;
mod formation;
mod game;
mod screen;
mod shields;
mod shots;
mod wave;

use animas::prelude::*;

use game::{Scene, game};

const PRINT_EVERY: Time = secs(2.0);
const SAVE_AT: Time = secs(11.0);

fn main() -> Result<(), SaveError> {
    let mut running = game();
    let mut printer = every::<()>(PRINT_EVERY);
    for (now, tick, &pad) in demo::player(secs(60.0)).steps() {
        let frame = running.step(tick, pad);
        let over = matches!(frame.scene, Scene::End { .. });
        let print_due = printer.step(tick, ()).is_fired();
        if over || print_due {
            println!("{now}\n{}\n", screen::draw(&frame));
        }
        if over {
            break;
        }
        if now == SAVE_AT {
            let bytes = running.save()?;
            running = game();
            running.load(&bytes)?;
            println!("Saved {} bytes in mid-wave, and loaded them into a new game.\n", bytes.len());
        }
    }
    Ok(())
}
