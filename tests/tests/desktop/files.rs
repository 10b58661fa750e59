//! The files that a game in a window reads and writes.

use std::fs;

use crate::rig::*;

#[test]
#[ignore = "needs tests/run"]
fn a_saved_level_is_reloaded_with_burr_where_he_was_and_a_broken_one_is_not() {
    let desktop = Desktop::new();
    let game = desktop.start("--level room.tmx");
    desktop.write("room.tmx", &ROOM[..150]);
    wait_for("the error", || desktop.read("errors").contains("the old level keeps running"));
    let moved = ROOM.replace("5000", "777");
    let shortened = moved.replace("14000", "4000");
    for (reloads, map) in [(1, &moved), (2, &shortened)] {
        // In one step, so that it is one reload.
        desktop.write("new.tmx", map);
        fs::rename(desktop.path("new.tmx"), desktop.path("room.tmx")).unwrap();
        wait_for("the reload", || desktop.read("errors").matches("reloaded").count() == reloads);
    }
    desktop.quit(game);
    assert_eq!(desktop.trace("--level room.tmx").story("x"), ["777.000"]);
    for (number, map) in [(1, ROOM), (2, &moved)] {
        desktop.write("old.tmx", map);
        let replayed = desktop.trace_of(&format!("run.{number}.txt --level old.tmx"));
        assert_eq!(replayed, desktop.read(&format!("live.{number}.csv")));
        assert_eq!(Trace(replayed).story("x"), ["5000.000"]);
    }
}

#[test]
#[ignore = "needs tests/run"]
fn an_output_that_cannot_be_written_does_not_stop_the_other() {
    let desktop = Desktop::new();
    let game = desktop.start("--level room.tmx");
    fs::remove_file(desktop.path("run.txt")).unwrap();
    fs::create_dir(desktop.path("run.txt")).unwrap();
    assert!(!desktop.interrupt(game));
    assert!(desktop.read("errors").contains("cannot write run.txt"));
    assert_eq!(Trace(desktop.read("live.csv")).story("x"), ["5000.000"]);
}

#[test]
#[ignore = "needs tests/run"]
fn saved_progress_is_read_and_goes_into_the_recording() {
    let desktop = Desktop::new();
    fs::create_dir_all(desktop.path("data/burr")).unwrap();
    desktop.write("data/burr/progress.txt", "burr-progress 1\ngems 2\nbest 1 3000\n");
    desktop.quit(desktop.start("--all-gems"));
    assert!(desktop.read("run.txt").contains("begin title\ngems 2\nbest 1 3000\nall-gems\n"));
}
