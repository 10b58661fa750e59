//! Small levels and short recordings for tests.
#![allow(dead_code)]

use animas::Rng;
use burr::game::{Frame, Hero};
use burr::level::{Level, Levels};
use burr::pad::{Button, Pad};
use burr::recording::Recording;
use burr::session::Session;

/// A map of 4,000 by 640 px that holds `layers`.
pub fn map(layers: &str) -> String {
    format!(
        "<map version=\"1.8\" orientation=\"orthogonal\" width=\"250\" height=\"40\" tilewidth=\"16\" tileheight=\"16\">\n{layers}\n</map>"
    )
}

/// A floor at y = 400 up to x = 3,000, a start at x = 100, and `objects`.
pub fn room(objects: &str) -> String {
    map(&format!(
        "<objectgroup><object id=\"101\" type=\"start\" x=\"100\" y=\"400\"><point/></object>\
         <object id=\"102\" type=\"ground\" x=\"0\" y=\"400\" width=\"3000\" height=\"40\"/>\n{objects}</objectgroup>"
    ))
}

/// Every frame of a recording.
pub fn frames(levels: &Levels, recording: &Recording) -> Vec<Frame> {
    let mut session = Session::for_replay(levels, recording, 0).unwrap();
    recording.pads.iter().map(|pad| session.step(*pad).clone()).collect()
}

/// The hero on every frame that has one, when `recording` is played on `map`.
pub fn play(map: &str, recording: &str) -> Vec<Hero> {
    heroes(&frames(
        &Levels::only(Level::parse(map).unwrap()),
        &Recording::parse(recording).unwrap(),
    ))
}

pub fn heroes(frames: &[Frame]) -> Vec<Hero> {
    frames.iter().filter_map(|frame| Some(frame.view.scene.as_ref()?.heroes[0])).collect()
}

/// Endless play that mostly heads right.
pub fn random_pads(seed: u64) -> impl Iterator<Item = Pad> {
    let (mut rng, mut pad) = (Rng::new(seed), Pad::default());
    std::iter::repeat_with(move || {
        if rng.chance(0.07) {
            let odds = [
                (Button::Right, 0.75),
                (Button::Left, 0.15),
                (Button::Jump, 0.45),
                (Button::Down, 0.12),
                (Button::Up, 0.1),
                (Button::Start, 0.002),
            ];
            pad = odds
                .into_iter()
                .filter(|(_, odds)| rng.chance(*odds))
                .map(|(button, _)| button)
                .collect();
        }
        pad
    })
}
