//! How recording, checking and showing grow with a trace's length: `cargo bench -p animas-test`.

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../../animas/tests/common/counting.rs"]
mod counting;

use std::time::Instant;

use animas::millis;
use animas_test::{Rule, Timeline, Trace};
use common::{Pad, Pose, jumper};

fn main() {
    let grounded = Rule::output("grounded", |pose: &Pose| pose.grounded);
    let lands = (!grounded.clone()).leads_to_within(millis(800), grounded.or(Rule::at_end()));
    println!("ticks,record_ms,check_ms,text_ms,diagram_ms,svg_ms,csv_ms,trace_mb");
    for ticks in [100_000, 1_000_000] {
        let presses =
            (0..ticks).step_by(50).map(|tick| (tick, Pad { stick: 1.0, jump: tick % 100 == 50 }));
        let (input, mut trace) = (Timeline::from_changes(60, ticks, presses), None);
        let start = Instant::now();
        let bytes =
            counting::usage_of(|| trace = Some(Trace::record(jumper(false), &input))).retained;
        let (trace, recorded) = (trace.expect("it was recorded"), start.elapsed());
        trace.check(&lands).expect("every jump lands");
        let checked = start.elapsed();
        let [record, check] = [recorded, checked - recorded].map(|time| time.as_secs_f64() * 1e3);
        let views = [Trace::to_string, Trace::diagram, Trace::to_svg, Trace::to_csv].map(|view| {
            let start = Instant::now();
            std::hint::black_box(view(&trace));
            start.elapsed().as_millis().to_string()
        });
        println!("{ticks},{record:.0},{check:.1},{},{:.1}", views.join(","), bytes as f64 / 1e6);
    }
}
