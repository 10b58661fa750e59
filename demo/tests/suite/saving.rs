//! A session that is saved and resumed.

use animas::Rng;
use burr::disk::read_recording;
use burr_data::campaign::Campaign;
use burr_data::level::Levels;
use burr_data::pad::{Button, Pad};
use burr_data::recording::Recording;
use burr_data::saved_game::SavedGame;
use burr_data::setup::Setup;
use burr_levels::built_in;
use burr_shell::Session;

use crate::common::*;

/// A session that knows only the bytes that `session` has saved.
fn reloaded(levels: &Levels, session: &Session, depth: usize) -> Session {
    let saved = SavedGame::parse(&session.save().unwrap().to_bytes()).unwrap();
    let (resumed, patched) = Session::resume(levels, &saved, depth).unwrap();
    assert!(patched.changes.is_empty(), "{patched}");
    resumed
}

fn rows(session: &Session) -> &str {
    session.trace().split_once('\n').unwrap().1
}

#[test]
fn saved_and_loaded_at_many_frames_each_recording_gives_its_unbroken_trace() {
    let mut loads = 0;
    for path in std::fs::read_dir("tests/play").unwrap().map(|entry| entry.unwrap().path()) {
        let recording = read_recording(&path).unwrap();
        let levels = built_in(recording.setup.campaign);
        let [mut unbroken, mut broken] =
            [0, 0].map(|depth| Session::for_replay(&levels, &recording, depth).unwrap());
        let mut trace = String::new();
        for (frame, pad) in recording.pads.iter().enumerate() {
            if frame < 3 || frame % 61 == 0 {
                trace += rows(&broken);
                broken = reloaded(&levels, &broken, 0);
                assert_eq!(broken.now().frame, unbroken.now().frame, "{path:?} at {frame}");
                loads += 1;
            }
            assert_eq!(broken.step(*pad), unbroken.step(*pad), "{path:?} at {frame}");
        }
        assert!(trace + rows(&broken) == rows(&unbroken), "{path:?}");
        assert!(broken.recording() == unbroken.recording() && broken.is_recorded_whole());
    }
    assert!(loads > 1500, "{loads}");
}

#[test]
fn any_mix_of_play_pauses_rewinds_and_loads_matches_a_replay_of_its_recording() {
    let levels = built_in(Campaign::First);
    let mut session = Session::new(&levels, Setup::default(), 200);
    let mut rng = Rng::new(8);
    for pad in random_pads(8).take(4000) {
        session.step(if rng.chance(0.02) { Pad::from_iter([Button::Pause]) } else { pad });
        if rng.chance(0.02) {
            for _ in 0..rng.between(0.0..60.0) as usize {
                session.rewind();
            }
            assert!(session.recording().pads.len() >= session.first_frame());
        }
        if rng.chance(0.02) {
            session = reloaded(&levels, &session, 200);
        }
    }
    let straight = frames(&levels, session.recording());
    assert!(straight.len() > 1000 && straight.last() == Some(&session.now().frame));
}

fn short_game(levels: &Levels) -> Session {
    let mut session = Session::new(levels, Setup::default(), 0);
    for pad in &Recording::parse(PLAIN).unwrap().pads {
        session.step(*pad);
    }
    session
}

#[test]
fn a_save_that_is_cut_short_or_has_any_byte_changed_is_refused() {
    let bytes = short_game(&built_in(Campaign::First)).save().unwrap().to_bytes();
    assert!(SavedGame::parse(&bytes).is_ok());
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 1;
        assert!(SavedGame::parse(&changed).is_err() && SavedGame::parse(&bytes[..place]).is_err());
    }
    let later = SavedGame::parse(b"burr-save 2\n").unwrap_err();
    assert_eq!(later.to_string(), "this release reads version 1 of saves, not `2`");
}

#[test]
fn a_save_whose_recording_is_cut_goes_on_alike_and_knows_that_it_cannot_be_replayed() {
    let levels = built_in(Campaign::First);
    let mut whole = short_game(&levels);
    let mut saved = whole.save().unwrap();
    saved.cut_recording();
    let (cut, _) = Session::resume(&levels, &saved, 0).unwrap();
    let mut cut = reloaded(&levels, &cut, 0);
    assert_eq!((cut.recording().pads.len(), cut.is_recorded_whole()), (2, false));
    for pad in random_pads(1).take(200) {
        assert_eq!(cut.step(pad), whole.step(pad));
    }
}
