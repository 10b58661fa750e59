//! The saves of Burr's releases, which every later build must continue.
//!
//! `tests/saves` has a folder for each recording that saves were taken from. For each release that
//! holds the scripts' saves, and one whole file as Continue stores it.

use std::fs;
use std::path::{Path, PathBuf};

use animas_test::review_patches;
use burr::disk::{read_recording, read_saved_game};
use burr_data::recording::Recording;
use burr_levels::built_in;
use burr_scripts::game;
use burr_shell::Session;

use crate::common::timeline;

/// The release that is being made. Raise it after each, and the next run freezes its saves.
const RELEASE: &str = "release-3";

/// A special stage, the crow, Super Burr, a lost life and a spin dash.
const EXTRAS: [&str; 5] = ["gem", "night", "super", "second-back-at-the-rook", "second-early-dash"];

/// Each that finishes a campaign, and the [`EXTRAS`].
fn recordings() -> Vec<(PathBuf, Recording)> {
    let paths = fs::read_dir("tests/play").unwrap().map(|entry| entry.unwrap().path());
    let mut chosen = Vec::new();
    for path in paths {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if EXTRAS.contains(&name) || name.ends_with("-finish") {
            chosen.push((Path::new("tests/saves").join(name), read_recording(&path).unwrap()));
        }
    }
    chosen.sort_by(|(one, _), (other, _)| one.cmp(other));
    chosen
}

#[test]
fn what_this_build_does_to_old_saves_has_been_reviewed() {
    let mut reviews = String::new();
    for (folder, Recording { setup, pads, .. }) in recordings() {
        let game = game(built_in(setup.campaign), setup);
        let review = review_patches(&folder, RELEASE, game, &[timeline(&pads)]).unwrap();
        reviews += &format!("# {}\n{review}\n", folder.file_name().unwrap().display());
    }
    insta::assert_snapshot!("review", reviews);
}

#[test]
fn each_releases_file_goes_on_as_its_recording_does() {
    for (folder, recording) in recordings() {
        let levels = built_in(recording.setup.campaign);
        let mut unbroken = Session::for_replay(&levels, &recording, 0).unwrap();
        let newest = folder.join(RELEASE).with_extension("sav");
        let may_freeze = !newest.exists() && std::env::var_os("CI").is_none();
        for (frame, pad) in recording.pads.iter().enumerate() {
            if may_freeze && frame == recording.pads.len() * 7 / 8 {
                fs::create_dir_all(&folder).unwrap();
                fs::write(&newest, unbroken.save().unwrap().to_bytes()).unwrap();
            }
            unbroken.step(*pad);
        }
        assert!(newest.exists(), "run this test outside CI, and commit {newest:?}");

        let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|kind| kind == "sav")) {
            let saved = read_saved_game(&path).unwrap();
            let (mut resumed, _) = Session::resume(&levels, &saved, 0).unwrap();
            for pad in &recording.pads[resumed.first_frame()..] {
                resumed.step(*pad);
            }
            let (_, rows) = resumed.trace().split_once('\n').unwrap();
            assert!(rows.lines().count() > 100 && unbroken.trace().ends_with(rows), "{path:?}");
            assert_eq!(resumed.now().frame, unbroken.now().frame, "{path:?}");
        }
    }
}
