//! The logic of a small action RPG, played from a recording and told as a story.
//!
//! Run it with `cargo run --example rpg`, and add `-- rpg.html` for a page to step through. Its tests
//! are in `crates/examples/tests/rpg.rs`.
//!
//! | Read | For |
//! |---|---|
//! | `guard`, `moves` | priorities, clean-up, and a request that waits its turn |
//! | `boss`, `bullet` | tasks in the background, and a crowd |
//! | `quest`, `dialogue` | a request with a reply, `join_all`, and skipping |
//! | `game`, `world` | collecting commands, answering requests, and saving it all |

mod boss;
mod bullet;
mod demo;
mod dialogue;
mod game;
mod guard;
mod moves;
mod quest;
mod world;

fn main() -> std::io::Result<()> {
    let trace = demo::record(&demo::player());
    print!("{}", trace.story());
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, trace.with_events::<bullet::Shot>().to_html())?;
    }
    Ok(())
}
