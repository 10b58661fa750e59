//! The menus of each campaign, which a recording's version chooses.

use burr::disk::read_recording;
use burr_data::campaign::Campaign;
use burr_data::frame::{Request, Screen};
use burr_data::recording::Recording;
use burr_levels::built_in;

use crate::common::*;

/// Each change of screen or of lit line, and each request, with its frame.
fn story(recording: &Recording) -> Vec<String> {
    let mut story = Vec::new();
    let mut last = String::new();
    for (number, frame) in frames(&built_in(recording.setup.campaign), recording).iter().enumerate()
    {
        let screen = match &frame.view.screen {
            Screen::Title { choice: line, .. } | Screen::Pause(line, _) => {
                format!("{} {line}", frame.view.screen.name())
            }
            other => other.name().into(),
        };
        if screen != last {
            story.push(format!("{number} {screen}"));
        }
        last = screen;
        story.extend(frame.requests.iter().map(|request| format!("{number} {request:?}")));
    }
    story
}

#[test]
fn the_frozen_recording_of_version_2_goes_through_the_second_campaigns_menus() {
    let recording = read_recording("tests/data/typed-v2.txt".as_ref()).unwrap();
    assert_eq!(recording.setup.campaign, Campaign::Second);
    assert_eq!(
        recording.setup.progress.times,
        [[Some(2400), None, None], [Some(3700), None, None], [None; 3]]
    );
    assert_eq!(
        story(&recording).join(", "),
        "0 title 0, 5 title 3, 15 title 2, 25 Options, 35 title 3, 45 title 0, 55 play, 70 pause 0, \
         85 play, 90 pause 0, 100 pause 4, 110 quit, 110 Quit"
    );
    assert_eq!(Recording::parse(&recording.to_string()).unwrap(), recording);
}

#[test]
fn the_frozen_recording_of_version_3_plays_the_third_campaign() {
    let recording = read_recording("tests/data/typed-v3.txt".as_ref()).unwrap();
    assert_eq!(story(&recording).join(", "), "0 title 0, 5 title 1, 15 play");
    let levels = built_in(recording.setup.campaign);
    let scene = frames(&levels, &recording).pop().unwrap().view.scene.unwrap();
    assert_eq!((&*levels[scene.level].name, scene.heroes[0].rings), ("Pendulum Gulch", 13));
    assert_eq!(Recording::parse(&recording.to_string()).unwrap(), recording);
}

#[test]
fn version_1_and_no_version_have_the_first_campaigns_menus() {
    let presses = "begin title\n5 down\n10\n15 down\n20\n25 jump\n30\n40 start\n45\n50 up\n55\n\
                   60 jump\n65\n70 up\n75\n80 start\n85 end";
    for header in ["", "burr-recording 1\n"] {
        let recording = Recording::parse(&format!("{header}{presses}")).unwrap();
        assert_eq!(
            story(&recording).join(", "),
            "0 title 0, 5 title 1, 15 title 0, 25 play, 40 pause 0, 50 pause 2, 60 title 0, \
             70 title 1, 80 quit, 80 Quit"
        );
    }
}

#[test]
fn quitting_is_asked_for_once() {
    let recording =
        Recording::parse("burr-recording 2\nbegin title\n5 up\n10 jump\n99 end").unwrap();
    let frames = frames(&built_in(Campaign::Second), &recording);
    let requests = Vec::from_iter(frames.iter().flat_map(|frame| frame.requests.iter().copied()));
    assert_eq!(requests, [Request::Quit]);
}
