//! Tunings and jumps load from files, and are checked as they do.

use animas::prelude::*;
use animas_platformer::*;

use crate::common::{climber, tuned};

fn refusal(text: &str) -> String {
    toml::from_str::<Tuning>(text).unwrap_err().to_string()
}

/// The file stands for those that users have written, so it never changes.
#[test]
fn the_frozen_file_has_every_field_and_loads() {
    let text = include_str!("../data/tuning-v1.toml");
    let mut expected = Tuning::classic_super();
    expected.jump = Jump::held(900.0, 20.0, 70.0, millis(250)).unwrap().with_mass(2.0).unwrap();
    expected.ledge_grace = millis(100);
    expected.size = dvec2(12.0, 20.0);
    expected.top_fall_speed = Some(400.0);
    expected.rolls = false;
    expected.drops_through = true;
    expected.keeps_platform_speed = true;
    assert_eq!(toml::from_str::<Tuning>(text).unwrap(), expected);
    let as_saved_on_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(toml::from_str::<Tuning>(&as_saved_on_windows).unwrap(), expected);
}

/// The bytes on the line `FORMAT HEX` of a fixture.
fn from_fixture(fixture: &str, format: &str) -> Vec<u8> {
    let hex = fixture.lines().find_map(|line| line.strip_prefix(format)).unwrap().trim();
    let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

#[test]
fn a_tuning_frozen_in_binary_loads_and_is_written_as_it_was() {
    let expected: Tuning = toml::from_str(include_str!("../data/tuning-v1.toml")).unwrap();
    let in_a_tuple = from_fixture(include_str!("../data/tuning-bytes-v1.txt"), "postcard");
    assert_eq!(postcard::from_bytes(&in_a_tuple), Ok((expected.clone(), "next")));
    assert_eq!(postcard::to_allocvec(&(&expected, "next")), Ok(in_a_tuple));

    let mut loaded = hold(climber(|_| ()));
    loaded.load(&from_fixture(include_str!("../data/tuning-bytes-v1.txt"), "save")).unwrap();
    assert_eq!(loaded.step(Tick::FIRST, Quiet), expected);
}

#[test]
fn the_later_settings_load_from_their_frozen_file_and_bytes() {
    let expected = tuned(|tuning| {
        tuning.upright = true;
        tuning.steepest_slope = Some(50.0);
        tuning.corner_nudge = 4.0;
        tuning.air_friction = 800.0;
    });
    assert_eq!(toml::from_str(include_str!("../data/tuning-v2.toml")), Ok(expected.clone()));
    let bytes = from_fixture(include_str!("../data/tuning-bytes-v2.txt"), "postcard");
    assert_eq!(postcard::from_bytes(&bytes), Ok((expected.clone(), "next")));
    let mut loaded = hold(Tuning::classic());
    loaded.load(&from_fixture(include_str!("../data/tuning-bytes-v2.txt"), "save")).unwrap();
    assert_eq!(loaded.step(Tick::FIRST, Quiet), expected);
}

#[test]
fn what_is_left_out_is_classic() {
    let mut expected = Tuning::classic();
    expected.top_speed = 160.0;
    expected.jump = Jump::cut(1800.0, 24.0, 96.0).unwrap();
    let text = "top_speed = 160\njump = { gravity = 1800, tap_height = 24, full_height = 96 }";
    assert_eq!(toml::from_str::<Tuning>(text).unwrap(), expected);
}

#[test]
fn a_tuning_comes_back_from_json_from_toml_from_postcard_and_from_a_save() {
    let custom: Tuning = toml::from_str(include_str!("../data/tuning-v1.toml")).unwrap();
    for tuning in
        [Tuning::classic(), custom, climber(|_| ()), tuned(|tuning| tuning.upright = true)]
    {
        let bytes = postcard::to_allocvec(&(&tuning, "next")).unwrap();
        assert_eq!(postcard::from_bytes(&bytes), Ok((tuning.clone(), "next")));
        let json = serde_json::to_string(&tuning).unwrap();
        assert_eq!(serde_json::from_str::<Tuning>(&json).unwrap(), tuning);
        assert_eq!(toml::from_str::<Tuning>(&toml::to_string(&tuning).unwrap()).unwrap(), tuning);
        let mut loaded = hold(Tuning::classic_super());
        loaded.load(&hold(tuning.clone()).save().unwrap()).unwrap();
        assert_eq!(loaded.step(Tick::FIRST, Quiet), tuning);
    }
}

#[test]
fn every_number_is_checked() {
    let lines = include_str!("../data/tuning-v1.toml").lines();
    let numbers = lines.filter(|line| line.ends_with(|last: char| last.is_ascii_digit()));
    let numbers = Vec::from_iter(numbers);
    assert_eq!(numbers.len(), 35);
    for line in numbers {
        let (name, _) = line.split_once(" = ").unwrap();
        for bad in ["-1", "nan", "inf"] {
            let text = include_str!("../data/tuning-v1.toml")
                .replace(&format!("\n{line}\n"), &format!("\n{name} = {bad}\n"));
            assert!(refusal(&text).contains("must be"), "{name} = {bad}");
        }
    }
}

#[test]
fn a_mistake_is_refused_with_its_line_and_its_cause() {
    let mistakes = [
        ("top_sped = 3", "unknown field `top_sped`"),
        ("friction = -3", "not negative, but is -3"),
        ("steepest_slope = 91", "from 0 to 90 degrees, but is 91"),
        ("steepest_slope = nan", "from 0 to 90 degrees"),
        ("corner_nudge = -1", "not negative"),
        ("air_friction = inf", "must be finite"),
        ("upright = 1", "expected a boolean"),
        ("size = [12, 20, 1, 50, 4, 800]", "two numbers"),
        ("size = [12, 0]", "from 1 to 512 px"),
        ("size = [12, 20, 5]", "two numbers"),
        ("jump = { gravity = 9, tap_height = 2, full_height = 1 }", "at least the tap height"),
        (
            "jump = { gravity = 9, tap_height = 1, full_height = 2, hold = 0 }",
            "hold time must be positive",
        ),
        (
            "jump = { gravity = 9, tap_height = 1, full_height = 2, held = 1 }",
            "unknown field `held`",
        ),
        ("jump = { gravity = 9, tap_height = 1 }", "missing field `full_height`"),
    ];
    for (line, cause) in mistakes {
        let message = refusal(&format!("rolls = false\n{line}"));
        assert!(message.contains("line 2") && message.contains(cause), "{message}");
    }
}
