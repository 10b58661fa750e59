//! The memory that rewinding takes in the fullest levels: `cargo bench -p burr --bench history`.
//!
//! It reads the process's peak from `/proc`, so it needs Linux. Each case runs in a process of its own.

use std::process::Command;
use std::time::{Duration, Instant};

use burr_data::level::Levels;
use burr_data::notices::REWIND_FRAMES;
use burr_data::pad::{Button, Pad};
use burr_data::setup::Setup;
use burr_levels::parse_level;
use burr_shell::Session;

/// The most things that a level may have in any 1,000 px, less one for rounding.
const THINGS_IN_1000_PX: usize = 1999;
const WIDTH: usize = 3000;

/// A floor full of enemies, and over it a walkway with a wall at each end.
fn crowded(enemy: &str) -> Levels {
    let enemies = (0..THINGS_IN_1000_PX * WIDTH / 1000).map(|number| {
        let x = number as f64 * 1000.0 / THINGS_IN_1000_PX as f64;
        format!(r#"<object type="{enemy}" x="{x}" y="400"><point/></object>"#)
    });
    let map = format!(
        r#"<map version="1.8" orientation="orthogonal" width="188" height="30" tilewidth="16" tileheight="16">
        <objectgroup><object type="start" x="1500" y="100"><point/></object>
        <object type="ground" x="0" y="400" width="{WIDTH}" height="80"/>
        <object type="ground" x="500" y="100" width="2000" height="16"/>
        <object type="ground" x="500" y="0" width="16" height="100"/>
        <object type="ground" x="2484" y="0" width="16" height="100"/>{}</objectgroup></map>"#,
        String::from_iter(enemies)
    );
    Levels::only(parse_level(&map).expect("it is within the limits"))
}

/// Runs to and fro, which wakes the most enemies, until the history is full. Then rewinds all of it.
fn measure(enemy: &str, pauses: bool) {
    let mut session = Session::new(&crowded(enemy), Setup::default(), REWIND_FRAMES);
    let mut most = 0;
    for frame in 0..REWIND_FRAMES + 300 {
        let way = if (frame + 180) / 360 % 2 == 0 { Button::Right } else { Button::Left };
        session.step(Pad::from_iter([way]));
        most = most.max(session.now().scripts.iter().filter(|s| s.script == enemy).count());
        if pauses && frame % 10 == 0 {
            let pause = Pad::from_iter([Button::Pause]);
            for pad in [pause, Pad::default(), pause] {
                session.step(pad);
            }
        }
    }
    let frames = session.rewindable();
    let mut slowest = Duration::ZERO;
    for _ in 0..frames {
        let start = Instant::now();
        session.rewind();
        slowest = slowest.max(start.elapsed());
    }
    println!(
        "{enemy},{pauses},{most},{frames},{},{}",
        peak_kib() * 1024 / 1_000_000,
        slowest.as_millis()
    );
}

fn peak_kib() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("this needs Linux");
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("it has a peak");
    peak.trim().trim_end_matches(" kB").parse().expect("it is a number")
}

fn main() {
    let arguments = Vec::from_iter(std::env::args());
    if let [_, enemy, pauses] = &arguments[..]
        && let Ok(pauses) = pauses.parse()
    {
        return measure(enemy, pauses);
    }
    println!("enemy,pauses,most_running,frames_of_history,peak_mb,slowest_rewind_ms");
    for case in [["beetle", "false"], ["wasp", "true"]] {
        assert!(Command::new(&arguments[0]).args(case).status().expect("it starts").success());
    }
}
