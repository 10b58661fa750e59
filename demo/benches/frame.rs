//! The time of one frame's logic and drawing: `cargo bench -p burr --bench frame`.
//!
//! Each replay is repeated, and each frame counts with its median time. That is the thread's
//! processor time, which leaves out waiting for a core on a busy machine.

use burr::disk::read_recording;
use burr_data::level::Levels;
use burr_data::notices::REWIND_FRAMES;
use burr_data::overlay::Subject;
use burr_data::recording::Recording;
use burr_levels::{built_in, parse_level};
use burr_shell::Session;
use burr_show::draw::{Painter, Shot};
use cpu_time::ThreadTime;

const REPEATS: usize = 3;
const MAP: &str = include_str!("../levels/meadow.tmx");

/// The first level, followed by copies of itself.
fn repeated(copies: usize) -> Levels {
    let (head, layers) = MAP
        .trim_end()
        .trim_end_matches("</map>")
        .split_at(MAP.find(" <objectgroup").expect("it has objects"));
    let width = parse_level(MAP).expect("it loads").bounds.1.x;
    let copy = |number: usize| {
        let layers =
            if number == 0 { layers.into() } else { layers.replace("\"start\"", "\"ring\"") };
        format!("<group offsetx=\"{}\">{layers}</group>", width * number as f64)
    };
    Levels::only(
        parse_level(&format!("{head}{}</map>", String::from_iter((0..copies).map(copy))))
            .expect("it loads"),
    )
}

/// The median time of each frame in ms, before the overlay is drawn and after.
fn times(levels: &Levels, recording: &Recording, subject: Subject) -> [Vec<f64>; 2] {
    let mut times = [(); 2].map(|()| vec![Vec::new(); recording.pads.len()]);
    for _ in 0..REPEATS {
        let mut painter = Painter::new(levels);
        let mut session = Session::new(levels, recording.setup, REWIND_FRAMES);
        for (frame, pad) in recording.pads.iter().enumerate() {
            let start = ThreadTime::now();
            painter.draw(Shot::of(session.step(*pad)));
            times[0][frame].push(start.elapsed().as_secs_f64() * 1e3);
            painter.draw_overlay(session.inspect(subject));
            times[1][frame].push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    times.map(|frames| frames.into_iter().map(|repeats| percentile(repeats, 50)).collect())
}

fn main() {
    let cases = [
        ("meadow", None, Subject::Hero),
        ("meadow", Some(10), Subject::Hero),
        ("second-finish", None, Subject::Boss),
        ("third-finish", None, Subject::Boss),
        ("third-gateway-1", None, Subject::Special),
    ];
    println!("recording,copies,median_ms,p99_ms,overlay_median_ms,overlay_p99_ms");
    for (name, copies, subject) in cases {
        let path = format!("tests/play/{name}.txt");
        let recording = read_recording(path.as_ref()).expect("it is sound");
        let levels = copies.map_or_else(|| built_in(recording.setup.campaign), repeated);
        print!("{name},{}", copies.unwrap_or(1));
        for times in times(&levels, &recording, subject) {
            print!(",{:.2},{:.2}", percentile(times.clone(), 50), percentile(times, 99));
        }
        println!();
    }
}

fn percentile(mut times: Vec<f64>, rank: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() * rank / 100]
}
