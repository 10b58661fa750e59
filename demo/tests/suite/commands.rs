//! The commands that need no display.

use std::path::Path;
use std::process::{Command, Output};

use crate::common::{PLAIN, room};

fn burr(folder: &Path, arguments: &str) -> (Output, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_burr"));
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env("XDG_DATA_HOME", folder.join("data"));
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let [out, error] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    (output, out, error)
}

#[test]
fn replay_writes_a_trace_and_pictures_and_leaves_progress_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("run.txt"), PLAIN).unwrap();
    let (_, trace, errors) =
        burr(folder.path(), "replay run.txt --trace - --png last.png --gif run.gif --overlay");
    insta::assert_snapshot!(trace + &errors);
    assert_eq!(tiny_skia::Pixmap::load_png(folder.path().join("last.png")).unwrap().width(), 1280);
    let clip =
        gif::Decoder::new(std::fs::File::open(folder.path().join("run.gif")).unwrap()).unwrap();
    assert_eq!(clip.into_iter().flatten().count(), 10);
    assert!(!folder.path().join("data").exists());
}

#[test]
fn replay_writes_a_page_with_the_scripts_and_their_source() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("run.txt"), PLAIN).unwrap();
    assert!(burr(folder.path(), "replay run.txt --html run.html").0.status.success());
    let page = std::fs::read_to_string(folder.path().join("run.html")).unwrap();
    for part in [r#""name":"in.jump""#, r#""name":"out.burr.lives""#, ".await;"] {
        assert!(page.contains(part), "{part}");
    }
    assert!(burr(folder.path(), "replay run.txt --html run.txt").2.contains("already reads"));
    std::fs::write(folder.path().join("long.txt"), "0 right\n200000 end\n").unwrap();
    let (_, _, error) = burr(folder.path(), "replay long.txt --html long.html");
    assert!(error.contains("at most 108000 frames"), "{error}");
}

#[test]
fn the_page_of_a_whole_playthrough_is_under_two_megabytes() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("tests/play/second-finish.txt", folder.path().join("run.txt")).unwrap();
    assert!(burr(folder.path(), "replay run.txt --html run.html").0.status.success());
    let page = std::fs::read_to_string(folder.path().join("run.html")).unwrap();
    assert!(page.contains(r#""script":"rook""#), "it reaches the last boss");
    assert!(page.len() < 2_000_000, "{} bytes", page.len());
}

/// Both files are of version 1, and frozen.
#[test]
fn a_typed_recording_with_no_header_keeps_its_trace() {
    let (_, trace, errors) = burr(Path::new("tests/data"), "replay typed-v1.txt --trace -");
    let frozen = std::fs::read_to_string("tests/data/typed-v1.csv").unwrap();
    assert_eq!((trace.lines().count(), &*errors), (frozen.lines().count(), ""));
    for (row, frozen_row) in trace.lines().zip(frozen.lines()) {
        assert_eq!(row, frozen_row);
    }
}

#[test]
fn a_recording_from_another_level_says_so() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("room.tmx"), room("")).unwrap();
    std::fs::copy("tests/play/meadow.txt", folder.path().join("run.txt")).unwrap();
    assert!(burr(folder.path(), "check room.tmx").1.starts_with("ok: 4000 by 640 px"));
    let (output, _, error) = burr(folder.path(), "replay run.txt --level room.tmx");
    assert!(
        !output.status.success()
            && error.starts_with("burr: run.txt: it was recorded on other levels"),
        "{error}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_gives_one_clear_line() {
    let (output, _, error) = burr(tempfile::tempdir().unwrap().path(), "--frames 1");
    assert!(
        !output.status.success()
            && error.lines().count() == 1
            && error.contains("is there a display?"),
        "{error}"
    );
}

#[test]
fn an_output_never_replaces_an_input_or_another_output() {
    let folder = tempfile::tempdir().unwrap();
    let room = room("");
    let inputs = [("run.txt", PLAIN), ("room.tmx", &room)];
    for (name, text) in inputs {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (arguments, cause) in [
        ("replay run.txt --trace ./run.txt", "already reads or writes"),
        ("replay run.txt --level room.tmx --png room.tmx", "already reads or writes"),
        ("replay run.txt --png out --gif out", "already reads or writes"),
        ("--level room.tmx --record room.tmx", "already reads or writes"),
        ("--trace nowhere/trace.csv", "cannot write nowhere/trace.csv"),
        ("--record .", "it is a folder"),
    ] {
        let (output, _, error) = burr(folder.path(), arguments);
        assert!(!output.status.success() && error.contains(cause), "{arguments}: {error}");
    }
    for (name, text) in inputs {
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_that_fails_does_not_stop_the_others() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("run.txt"), PLAIN).unwrap();
    let (output, trace, error) =
        burr(folder.path(), "replay run.txt --gif /dev/full --png last.png --trace -");
    assert!(!output.status.success() && error.contains("cannot write /dev/full"), "{error}");
    assert!(folder.path().join("last.png").exists() && trace.lines().count() == 31);
}

#[test]
fn a_reader_that_has_left_is_no_error() {
    for arguments in [["check", "tests/data/everything-v1.tmx"], ["replay", "tests/play/gem.txt"]] {
        let (_, pipe) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_burr"));
        assert!(command.args(arguments).stdout(pipe).status().unwrap().success());
    }
}

#[test]
fn a_replay_that_is_saved_and_loaded_has_just_the_remaining_rows() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| burr(folder.path(), &format!("replay run.txt {arguments}"));
    std::fs::write(folder.path().join("run.txt"), PLAIN).unwrap();
    let (_, whole, _) = run("--trace -");
    let rows = Vec::from_iter(whole.lines());
    for frames in [0, 1, 2, 11, 30] {
        assert!(run(&format!("--frames {frames} --save game.sav")).0.status.success());
        let (_, rest, errors) = run("--load game.sav --trace -");
        let expected = [&rows[..1], &rows[1 + frames..]].concat();
        assert_eq!((Vec::from_iter(rest.lines()), &*errors), (expected, ""));
    }
    run("--frames 11 --save early.sav");
    run("--load early.sav --frames 20 --save late.sav");
    assert!(run("--load late.sav --trace -").1.lines().skip(1).eq(whole.lines().skip(21)));
    assert!(!folder.path().join("data").exists());
}

#[test]
fn a_save_that_does_not_fit_the_replay_says_why() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("run.txt", PLAIN), ("left.txt", "0 left"), ("room.tmx", &room(""))] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    burr(folder.path(), "replay run.txt --frames 20 --save game.sav");
    for (arguments, succeeds, cause) in [
        ("run.txt --load none.sav", false, "cannot read none.sav"),
        ("run.txt --load left.txt", false, "left.txt: it is not a save of Burr's"),
        ("run.txt --load game.sav --frames 5", false, "after 20 frames, but only 5"),
        ("run.txt --load game.sav --level room.tmx", false, "it was saved on other levels"),
        ("run.txt --save run.txt", false, "already reads or writes"),
        ("left.txt --load game.sav", true, "game.sav was saved in another run"),
    ] {
        let (output, _, error) = burr(folder.path(), &format!("replay {arguments}"));
        assert!(output.status.success() == succeeds && error.contains(cause), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn an_installed_game_says_how_to_start_live_editing() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_burr"));
    let output = command.arg("--live").env_remove("CARGO_MANIFEST_DIR").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("`cargo live`"), "{output:?}");
}
