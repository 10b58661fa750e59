//! Three ways to write a jump button, side by side: `cargo run -p animas --example jump_button`.

mod script;
mod two_loops;
mod unified;
mod world;

use animas::prelude::*;
use world::{Body, Pad, ground};

const HZ: u32 = 64;

fn main() {
    let pads: Vec<Pad> = (0..160).map(|frame| Pad { dpad: 0.0, trigger: frame == 8 }).collect();
    let dt = Time::frames(1, HZ);
    let unified = unified::play(&pads, dt.as_secs_f64());
    let two_loops = two_loops::play(&pads, dt.as_secs_f64());
    let script: Vec<Body> =
        run(script::motion(0.0, 0.0).map(Status::output), evenly(dt, pads)).collect();

    println!("Height above the ground, with jump pressed on frame 8:\n");
    println!("frame  {:<24}{:<24}script", "one unified loop", "two blocking loops");
    for frame in (0..script.len()).step_by(4) {
        let row = [&unified, &two_loops, &script].map(|trace| plot(trace[frame])).concat();
        println!("{frame:>5}  {}", row.trim_end());
    }
}

fn plot((p, _): Body) -> String {
    let height = p.y - ground(p.x);
    format!("{height:>6.1} {:<17}", " ".repeat((height / 7.0).clamp(0.0, 15.0) as usize) + "o")
}
