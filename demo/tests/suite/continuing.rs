//! Continue: its line in the title, which game it keeps, and its file.

use std::fs;

use animas::Save;
use burr::disk::ContinueFile;
use burr_data::frame::{Frame, Screen};
use burr_data::level::Levels;
use burr_data::pad::Pad;
use burr_data::recording::MAX_FRAMES;
use burr_data::saved_game::SavedGame;
use burr_data::settings::Control::{self, Key, PadButton};
use burr_levels::parse_level;

use crate::common::*;
use crate::player::*;

const START: Control = PadButton("Start");

fn levels() -> Levels {
    Levels::only(parse_level(&room("")).unwrap())
}

fn in_mid_jump() -> Player {
    let mut player = Player::new("");
    player.hold(Key("Right"), 60);
    player.hold(A, 20);
    assert!(now(&player).view.scene.unwrap().heroes[0].feet.y < 350.0);
    player
}

fn now(player: &Player) -> Frame {
    player.shell.session.now().frame.clone()
}

fn stored(player: &Player) -> Option<Vec<u8>> {
    player.shell.to_continue().unwrap()
}

/// A new run, whose title offers what `player` would store.
fn next_run(player: &Player) -> Player {
    let mut next = Player::at_title(&levels());
    next.shell.offer(&stored(player).unwrap()).unwrap();
    next
}

#[test]
fn continue_waits_at_the_very_frame_and_then_goes_on_as_the_old_run_would() {
    let mut old = in_mid_jump();
    let mut new = next_run(&old);
    new.tap(&[A, Key("Tab")]);
    new.wait(100);
    assert_eq!(now(&new), now(&old));
    for player in [&mut old, &mut new] {
        player.hold(Key("Left"), 50);
    }
    assert_eq!(now(&new), now(&old));
    assert_eq!(new.shell.session.recording(), old.shell.session.recording());
}

#[test]
fn start_ends_the_wait_and_escape_opens_the_pause_menu() {
    let old = in_mid_jump();
    for (control, screen) in [(START, Screen::Play), (Control::ESCAPE, Screen::Pause(0, None))] {
        let mut new = next_run(&old);
        new.tap(&[START, control]);
        assert_eq!((new.frames(), new.screen()), (old.frames() + 6, screen));
    }
}

#[test]
fn rewinding_stops_where_the_game_was_continued() {
    let old = in_mid_jump();
    let mut new = next_run(&old);
    new.tap(&[A]);
    new.hold(Key("Right"), 200);
    new.hold(REWIND, 300);
    assert_eq!((now(&new), stored(&new)), (now(&old), stored(&old)));
    assert!(!new.shell.session.is_at_start());
}

#[test]
fn leaving_through_the_pause_menu_keeps_the_frame_before_the_pause() {
    for ups in [1, 2] {
        let mut player = in_mid_jump();
        let (frame, bytes) = (now(&player), stored(&player));
        player.tap(&[Control::ESCAPE]);
        player.tap(&vec![UP; ups]);
        player.tap(&[A]);
        assert!(bytes.is_some() && stored(&player) == bytes);
        if ups == 1 {
            assert!(player.shell.has_ended());
        } else {
            assert!(matches!(player.screen(), Screen::Title { .. }));
            player.tap(&[A]);
            assert_eq!(now(&player), frame);
        }
    }
}

#[test]
fn continue_is_the_first_line_of_a_menu_that_goes_round_both_ways() {
    let old = in_mid_jump();
    let chosen = |moves: &[Control]| {
        let mut new = next_run(&old);
        new.tap(moves);
        new.tap(&[A]);
        match new.screen() {
            Screen::Play if now(&new) == now(&old) => "continue",
            Screen::Title { .. } if new.shell.menu().is_some() => "options",
            screen => screen.name(),
        }
    };
    let downwards = [0, 1, 2, 3, 4, 5].map(|count| chosen(&vec![DOWN; count]));
    assert_eq!(downwards, ["continue", "play", "options", "quit", "continue", "play"]);
    let upwards = [1, 2, 3, 4, 5].map(|count| chosen(&vec![UP; count]));
    assert_eq!(upwards, ["quit", "options", "play", "continue", "quit"]);
}

#[test]
fn the_old_game_is_kept_until_a_new_one_is_played() {
    let old = in_mid_jump();
    let mut new = next_run(&old);
    assert!(new.shell.draw() != Player::at_title(&levels()).shell.draw());
    new.tap(&[DOWN]);
    assert_eq!(stored(&new), stored(&old));
    new.tap(&[A]);
    assert!(stored(&new).is_some() && stored(&new) != stored(&old));
}

#[test]
fn a_game_that_is_lost_or_won_leaves_nothing_to_continue() {
    let goal = r#"<object type="goal" x="300" y="400"><point/></object>"#;
    for (objects, end) in [("", Screen::GameOver), (goal, Screen::Ending)] {
        let mut player = Player::new(objects);
        player.tap(&[Control::ESCAPE, Control::ESCAPE]);
        while player.screen() != end {
            assert!(stored(&player).is_some() && player.frames() < 5000);
            player.hold(Key("Right"), 30);
        }
        assert_eq!((stored(&player), player.shell.offered()), (None, None));
    }
}

#[test]
fn a_game_that_is_continued_for_ever_never_meets_the_limit_of_a_recording() {
    let old = in_mid_jump();
    let mut saved = old.shell.save().unwrap();
    let earlier = vec![Pad::default(); MAX_FRAMES - old.frames()];
    saved.recording.pads.splice(..0, earlier);
    let mut new = Player::at_title(&levels());
    new.shell.offer(&saved.to_bytes()).unwrap();
    new.tap(&[A]);
    assert_eq!(now(&new), now(&old));
    new.hold(Key("Right"), 50);
    assert!(!new.shell.has_ended() && !new.shell.session.is_recorded_whole());
}

#[test]
fn the_file_holds_the_latest_game_and_goes_when_there_is_none() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/continue.sav");
    let mut old = in_mid_jump();
    let (mut file, note) = ContinueFile::open(path.clone(), &mut old.shell).unwrap();
    file.keep(&old.shell).unwrap();
    old.wait(5);
    file.close(&old.shell).unwrap();
    assert_eq!((fs::read(&path).ok(), note), (stored(&old), None));

    let mut new = Player::at_title(&levels());
    let (file, note) = ContinueFile::open(path.clone(), &mut new.shell).unwrap();
    new.tap(&[A]);
    assert_eq!((now(&new), note), (now(&old), None));
    file.close(&Player::at_title(&levels()).shell).unwrap();
    assert!(!path.exists());
}

#[test]
fn a_run_that_stays_on_the_title_leaves_another_runs_newer_game_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("continue.sav");
    fs::write(&path, stored(&in_mid_jump()).unwrap()).unwrap();
    let mut idle = Player::at_title(&levels());
    let (file, _) = ContinueFile::open(path.clone(), &mut idle.shell).unwrap();
    fs::write(&path, "newer").unwrap();
    file.close(&idle.shell).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"newer");
}

#[test]
fn a_save_that_cannot_go_on_is_moved_aside_with_its_cause() {
    let sound = in_mid_jump().shell.save().unwrap();
    let scripts = burr_scripts::race(levels()).save().unwrap();
    let lost = SavedGame { scripts, ..sound.clone() };
    let elsewhere = Player::new(r#"<object type="ring" x="900" y="380"><point/></object>"#);
    let cases = [
        (Vec::new(), "not a save"),
        (sound.to_bytes()[..200].to_vec(), "damaged"),
        (lost.to_bytes(), "no box of this name"),
        (stored(&elsewhere).unwrap(), "other levels"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("continue.sav");
    for (number, (bytes, cause)) in (1..).zip(cases) {
        fs::write(&path, &bytes).unwrap();
        let mut player = Player::at_title(&levels());
        let (file, note) = ContinueFile::open(path.clone(), &mut player.shell).unwrap();
        let (note, aside) = (note.unwrap(), format!("continue.{number}.sav"));
        assert!(note.contains(cause) && note.contains(&aside), "{note}");
        file.close(&player.shell).unwrap();
        assert_eq!(fs::read(folder.path().join(aside)).unwrap(), bytes);
        assert!(player.shell.offered().is_none() && !path.exists());
    }
}

#[test]
fn a_write_that_fails_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let mut player = in_mid_jump();
    let path = folder.path().join("file/continue.sav");
    let (file, _) = ContinueFile::open(path, &mut player.shell).unwrap();
    assert!(file.close(&player.shell).unwrap_err().to_string().contains("continue.sav"));
}
