//! Recordings, progress, and the commands that need no display.

mod common;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use burr::front::disk::ProgressFile;
use burr::game::Campaign;
use burr::progress::Progress;
use burr::recording::Recording;

const PLAIN: &str = "0 right\n10 right jump\n12\n30 end\n";

#[test]
fn a_recording_may_be_typed_loosely() {
    let loose =
        "\u{feff}# a run\r\n\r\n0\tRIGHT  # go\r\n 10 Jump, right\r\n12 \r\n30 End\r\n\r\n# done";
    assert_eq!(Recording::parse(loose).unwrap(), Recording::parse(PLAIN).unwrap());
    let recording = Recording::parse(&format!(
        "burr-recording 1\nlevels ab\nbegin title\ngems 2\nbest 3 77\nall-gems\n{PLAIN}"
    ))
    .unwrap();
    assert_eq!(
        (recording.pads.len(), Recording::parse(&recording.to_string()).unwrap()),
        (30, recording)
    );
    assert_eq!(Recording::parse("5 left").unwrap().pads.len(), 125);
}

#[test]
fn a_bad_recording_is_refused_with_its_line_and_cause() {
    let cases = [
        ("", "there is no `FRAME BUTTON..` line"),
        ("0 right\n\n5 jmup", "line 3: `jmup` is not a button; did you mean `jump`?"),
        ("0 space", "`space` is not a button. The buttons are"),
        ("gem 3\n5 end", "but found `gem`; did you mean `gems`?"),
        ("9 right\n9 left", "line 2: frame 9 must be later than frame 9"),
        ("-1 right", "line 1: expected a frame number from 0 to 2000000, but found `-1`"),
        ("99999999999 end", "expected a frame number"),
        ("5 end\n6 left", "line 2: only comments may follow `end`"),
        ("5 left end", "`end` cannot share a line"),
        ("burr-recording 3\n5 end", "reads versions 1 and 2 of recordings, not `3`"),
        ("best 3-1 9\n5 end", "`best` takes a level from 1 to 3, or from 2-1"),
        ("begin level 1 at nan 3\n5 end", "`at` takes an x and a y"),
        ("gems 8\n5 end", "`gems` takes a number from 0 to 7"),
    ];
    for (text, cause) in cases {
        let error = format!("{:#}", Recording::parse(text).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

/// A copy of a frozen file of progress.
fn frozen_progress(folder: &Path, version: u8) -> ProgressFile {
    let file = ProgressFile(folder.join("progress.txt"));
    std::fs::copy(format!("tests/data/progress-v{version}.txt"), &file.0).unwrap();
    file
}

#[test]
fn frozen_progress_opens_and_only_ever_improves() {
    let folder = tempfile::tempdir().unwrap();
    let file = frozen_progress(folder.path(), 2);
    let times = [[Some(2400), Some(3150), None], [Some(3700), None, Some(4100)]];
    assert_eq!(file.load().unwrap(), (Progress { gems: 5, times }, None));
    let times = [[Some(2500), Some(3000), Some(9)], [None, None, Some(4000)]];
    file.add(Progress { gems: 1, times }).unwrap();
    let times = [[Some(2400), Some(3000), Some(9)], [Some(3700), None, Some(4000)]];
    assert_eq!(file.load().unwrap().0, Progress { gems: 5, times });
}

#[test]
fn progress_of_version_1_keeps_its_gems_and_its_times_stay_with_the_first_campaign() {
    let folder = tempfile::tempdir().unwrap();
    let file = frozen_progress(folder.path(), 1);
    let (progress, note) = file.load().unwrap();
    let times = [[Some(2400), Some(3150), None], [None; 3]];
    assert_eq!((progress, note), (Progress { gems: 3, times }, None));
    assert_eq!(Campaign::ALL.map(|campaign| progress.levels_open(campaign)), [3, 1]);
    file.add(Progress::of_time(Campaign::Second, 0, 1000)).unwrap();
    assert_eq!(
        std::fs::read_to_string(&file.0).unwrap(),
        "burr-progress 2\ngems 3\nbest 1 2400\nbest 2 3150\nbest 2-1 1000\n"
    );
}

#[test]
fn damaged_progress_is_kept_aside() {
    let folder = tempfile::tempdir().unwrap();
    let file = ProgressFile(folder.path().join("progress.txt"));
    for (number, damaged) in [(1, "burr-progress 1\ngems lots"), (2, "burr-progress 9")] {
        std::fs::write(&file.0, damaged).unwrap();
        assert!(file.load().unwrap().1.unwrap().contains(&format!("progress.{number}.txt")));
        file.add(Progress::default()).unwrap();
        assert_eq!(
            std::fs::read_to_string(folder.path().join(format!("progress.{number}.txt"))).unwrap(),
            damaged
        );
    }
}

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
    for part in [r#""name":"in.jump""#, r#""name":"out.burr.x""#, ".await;"] {
        assert!(page.contains(part), "{part}");
    }
    assert!(burr(folder.path(), "replay run.txt --html run.txt").2.contains("already reads"));
    std::fs::write(folder.path().join("long.txt"), "0 right\n200000 end\n").unwrap();
    let (_, _, error) = burr(folder.path(), "replay long.txt --html long.html");
    assert!(error.contains("at most 108000 frames"), "{error}");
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
    std::fs::write(folder.path().join("room.tmx"), common::room("")).unwrap();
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
    let (folder, room) = (tempfile::tempdir().unwrap(), common::room(""));
    let inputs = [("run.txt", PLAIN), ("room.tmx", &room)];
    inputs.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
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

/// The source files under `folder` that name a way to the world outside.
fn impure_sources(folder: &Path) -> Vec<PathBuf> {
    const WAYS_OUT: [&str; 12] = [
        "front::",
        "fs::",
        "File::",
        "env::",
        "Instant",
        "SystemTime",
        "UdpSocket",
        "P2PSession",
        "minifb",
        "gilrs",
        "cpal",
        "println!",
    ];
    let mut found = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(impure_sources(&path));
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap();
        if WAYS_OUT.iter().any(|way| source.contains(way)) {
            found.push(path);
        }
    }
    found
}

#[test]
fn only_the_front_end_sees_a_clock_a_socket_a_file_or_a_device() {
    let (front, rest): (Vec<_>, Vec<_>) = impure_sources(Path::new("src"))
        .into_iter()
        .partition(|path| path.starts_with("src/front"));
    assert!(!front.is_empty());
    assert_eq!(rest, [Path::new("src/main.rs")]);
}
