//! The time of one frame's logic and drawing: `cargo bench -p burr --bench frame`.
//!
//! It replays the first level's recording on that level and on one ten times as long, frame about.
//! The replay is repeated, and each frame counts with its median time.

use std::time::Instant;

use burr::draw::{Painter, Shot};
use burr::level::{Level, Levels};
use burr::recording::Recording;
use burr::session::{REWIND_FRAMES, Session};

const REPEATS: usize = 5;
const MAP: &str = include_str!("../levels/meadow.tmx");

/// The first level, followed by copies of itself.
fn repeated(copies: usize) -> Levels {
    let (head, layers) = MAP
        .trim_end()
        .trim_end_matches("</map>")
        .split_at(MAP.find(" <objectgroup").expect("it has objects"));
    let width = Level::parse(MAP).expect("it loads").bounds.1.x;
    let copy = |number: usize| {
        let layers =
            if number == 0 { layers.into() } else { layers.replace("\"start\"", "\"ring\"") };
        format!("<group offsetx=\"{}\">{layers}</group>", width * number as f64)
    };
    Levels::only(
        Level::parse(&format!("{head}{}</map>", String::from_iter((0..copies).map(copy))))
            .expect("it loads"),
    )
}

fn main() {
    let recording =
        Recording::parse(include_str!("../tests/play/meadow.txt")).expect("it is sound");
    let levels = [1, 10].map(repeated);
    let (mut painters, mut times) = (
        levels.each_ref().map(Painter::new),
        [(); 2].map(|()| vec![Vec::new(); recording.pads.len()]),
    );
    for _ in 0..REPEATS {
        let mut sessions =
            levels.each_ref().map(|levels| Session::new(levels, recording.setup, REWIND_FRAMES));
        for (frame, pad) in recording.pads.iter().enumerate() {
            for ((session, painter), times) in
                sessions.iter_mut().zip(&mut painters).zip(&mut times)
            {
                let start = Instant::now();
                painter.draw(Shot::of(session.step(*pad)));
                times[frame].push(start.elapsed().as_secs_f64() * 1e3);
            }
        }
    }
    println!("level_px,median_ms,p99_ms,p99_ratio");
    let mut first = None;
    for (levels, times) in levels.iter().zip(times) {
        let times = Vec::from_iter(times.into_iter().map(|repeats| percentile(repeats, 50)));
        let [median, p99] = [50, 99].map(|rank| percentile(times.clone(), rank));
        println!(
            "{:.0},{median:.2},{p99:.2},{:.2}",
            levels[0].bounds.1.x,
            p99 / *first.get_or_insert(p99)
        );
    }
}

fn percentile(mut times: Vec<f64>, rank: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() * rank / 100]
}
