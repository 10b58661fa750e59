//! The example's climber, which is built from the public parts alone.

#[path = "../examples/climber/climb.rs"]
mod climb;
#[path = "../examples/climber/script.rs"]
mod script;

use animas::prelude::*;
use animas_platformer::*;
use animas_test::{Timeline, Trace, assert_trace, check_rewind, check_save};
use climb::{Row, buttons};

fn climber() -> impl SignalFn<In = Controls, Out = Row> + Save {
    climb::in_shaft(toml::from_str(include_str!("../examples/climber/tuning.toml")).unwrap())
}

fn rows(buttons: &Timeline<Controls>) -> Vec<Row> {
    Trace::record(climber(), buttons).outputs().cloned().collect()
}

#[test]
fn the_climb_is_pinned_and_survives_rewinding_and_saving() {
    assert_trace!(Trace::record(climber(), &buttons()));
    check_rewind(climber(), &buttons()).unwrap();
    check_save(climber(), &buttons()).unwrap();
}

#[test]
fn the_plot_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/plots/climber.svg");
    let plot = Trace::record(climber(), &buttons()).to_svg();
    if std::env::var_os("UPDATE_PLOTS").is_some() {
        std::fs::write(path, &plot).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == plot;
    assert!(is_current, "{path} is out of date; run this test with UPDATE_PLOTS=1");
}

#[test]
fn the_climb_uses_every_move() {
    let rows = rows(&buttons());
    let cues = Vec::from_iter(rows.iter().filter_map(|row| row.cue.value()));
    assert_eq!(cues, [Cue::Jump, Cue::Jump, Cue::Jump, Cue::Jump, Cue::Land, Cue::Drop, Cue::Land]);
    assert!(rows[60].sliding && (rows[60].x - 34.0).abs() < 0.01);
    assert!((rows[54].height - rows[60].height - 5.0).abs() < 1e-6);
    assert!((rows[140].height - 170.0).abs() < 1e-6);
    assert!(rows[210].height.abs() < 1e-6);
}

#[test]
fn the_second_jump_is_as_high_as_the_button_makes_it_and_there_is_no_third() {
    for (held, expected) in [(1, 16.0), (25, 56.0)] {
        let buttons = Timeline::<Controls>::new(secs(1.1))
            .hold(5..22, |pad| pad.jump = true)
            .hold(24..24 + held, |pad| pad.jump = true)
            .tap(51, |pad| pad.jump = true);
        let rows = rows(&buttons);
        let apex = rows.iter().map(|row| row.height).fold(0.0, f64::max);
        assert!((apex - rows[24].height - expected).abs() < 0.05, "{apex}");
        assert_eq!(rows[..53].iter().filter(|row| row.cue == Fired(Cue::Jump)).count(), 2);
    }
}
