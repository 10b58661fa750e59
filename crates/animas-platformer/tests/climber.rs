//! The example's climber, which is built from the public parts alone.

#[path = "../examples/climber/climb.rs"]
mod climb;
#[path = "../examples/climber/script.rs"]
mod script;

use animas::prelude::*;
use animas_platformer::*;
use animas_test::{Timeline, Trace, assert_trace, check_rewind, check_save};
use climb::{Pad, Row, buttons};

fn tuning() -> Tuning {
    toml::from_str(include_str!("../examples/climber/tuning.toml")).unwrap()
}

fn climber() -> impl SignalFn<In = Pad, Out = Row> + Save {
    climb::on_terrain(climb::shaft(), tuning())
}

fn rows(buttons: &Timeline<Pad>) -> Vec<Row> {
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
    assert!(rows[175].dashing && rows[175].height > rows[170].height);
    assert!(rows[228].height.abs() < 1e-6);
}

#[test]
fn the_second_jump_is_as_high_as_the_button_makes_it_and_there_is_no_third() {
    for (held, expected) in [(1, 16.0), (25, 56.0)] {
        let buttons = Timeline::<Pad>::new(secs(1.1))
            .hold(5..22, |pad| pad.jump = true)
            .hold(24..24 + held, |pad| pad.jump = true)
            .tap(51, |pad| pad.jump = true);
        let rows = rows(&buttons);
        let apex = rows.iter().map(|row| row.height).fold(0.0, f64::max);
        assert!((apex - rows[24].height - expected).abs() < 0.05, "{apex}");
        assert_eq!(rows[..53].iter().filter(|row| row.cue == Fired(Cue::Jump)).count(), 2);
    }
}

/// The rows on a wide floor.
fn in_the_open(buttons: &Timeline<Pad>) -> Vec<Row> {
    let mut terrain = Terrain::new();
    terrain.add(Solid::rectangle(dvec2(-900.0, 0.0), dvec2(900.0, 9.0))).unwrap();
    Trace::record(climb::on_terrain(terrain, tuning()), buttons).outputs().cloned().collect()
}

/// A full jump from tick 5, which peaks at about tick 23.
fn a_jump() -> Timeline<Pad> {
    Timeline::<Pad>::new(secs(2.5)).hold(5..22, |pad| pad.jump = true)
}

fn dash_starts(rows: &[Row]) -> Vec<usize> {
    (1..rows.len()).filter(|tick| rows[*tick].dashing && !rows[tick - 1].dashing).collect()
}

#[test]
fn a_dash_goes_45_px_the_way_that_is_held() {
    for (right, up) in [-1, 0, 1].into_iter().flat_map(|x| [(x, -1), (x, 0), (x, 1)]) {
        let rows = in_the_open(&a_jump().tap(23, move |pad| {
            *pad = Pad {
                left: right < 0,
                right: right > 0,
                up: up > 0,
                down: up < 0,
                jump: false,
                dash: true,
            }
        }));
        let went = dvec2(rows[32].x - rows[23].x, rows[32].height - rows[23].height);
        let expected = dvec2(right.into(), up.into()).normalize_or(DVec2::X) * 45.0;
        assert!(went.distance(expected) < 1e-6, "{went}, not {expected}");
    }
}

#[test]
fn each_flight_has_one_dash_even_on_the_tick_of_its_jump() {
    let mut buttons = a_jump().hold(90..100, |pad| pad.jump = true);
    for tick in [2, 23, 36, 90] {
        buttons = buttons.tap(tick, |pad| pad.dash = true);
    }
    assert_eq!(dash_starts(&in_the_open(&buttons)), [23, 90]);
}

#[test]
fn a_jump_pressed_late_in_a_dash_is_kept_for_its_end() {
    let buttons = a_jump().tap(23, |pad| pad.dash = true).hold(29..45, |pad| pad.jump = true);
    assert_eq!(in_the_open(&buttons)[32].cue, Fired(Cue::Jump));
}

#[test]
fn a_wall_jump_slows_to_rest_with_no_direction_held() {
    let rows = rows(&buttons());
    assert!(rows[72].x < rows[70].x - 1.0);
    assert_eq!(rows[90].x, rows[110].x);
}
