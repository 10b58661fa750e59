//! Quitting, or being killed, and going on.

use std::fs;

use crate::rig::*;

const SAVE: &str = "data/burr/continue-2.sav";
/// A frame of `second-last.txt` on which the rook has been hit, and is not beaten.
const IN_MID_FIGHT: usize = 3600;

fn first_frame(trace: &Trace) -> usize {
    trace.column("frame")[0].parse().unwrap()
}

/// Starts the game, chooses Continue, waits, and then goes right for a moment.
fn continued(desktop: &Desktop) -> Running {
    let _ = fs::remove_file(desktop.path("run.txt"));
    let game = desktop.start("--campaign 2");
    desktop.xdotool("key Return sleep 1 keydown Right sleep 0.2 keyup Right");
    game
}

#[test]
#[ignore = "needs tests/run"]
fn a_game_that_is_killed_in_mid_fight_continues_from_there() {
    let desktop = Desktop::new();
    fs::create_dir_all(desktop.path("data/burr")).unwrap();
    fs::copy(checkout().join("demo/tests/play/second-last.txt"), desktop.path("old.txt")).unwrap();
    let approach = desktop.trace_of(&format!("old.txt --frames {IN_MID_FIGHT} --save {SAVE}"));
    let given = fs::read(desktop.path(SAVE)).unwrap();

    let mut game = continued(&desktop);
    wait_for("play to save", || fs::read(desktop.path(SAVE)).unwrap() != given);
    game.0.kill().unwrap();
    game.0.wait().unwrap();
    fs::copy(desktop.path(SAVE), desktop.path("killed.sav")).unwrap();

    desktop.quit(continued(&desktop));
    let live = desktop.trace("--load killed.sav");
    assert!(first_frame(&live) > IN_MID_FIGHT && desktop.read("errors").is_empty());
    assert_eq!(live.story("buttons"), ["right", ""], "it waited for the player");
    // The recording leads from the level's start through both runs.
    let whole = desktop.trace_of("run.txt");
    assert!(whole.starts_with(&approach) && whole.ends_with(live.0.split_once('\n').unwrap().1));

    // Quitting has saved the very last frame.
    desktop.quit(continued(&desktop));
    let next = Trace(desktop.read("live.csv"));
    assert_eq!(first_frame(&next), live.most("frame") as usize + 1);
}

#[test]
#[ignore = "needs tests/run"]
fn a_damaged_save_is_moved_aside_and_costs_neither_progress_nor_options() {
    let desktop = Desktop::new();
    desktop.set_options("music 3\n");
    let progress = "burr-progress 1\ngems 2\n";
    desktop.write("data/burr/progress.txt", progress);
    desktop.write(SAVE, "burr-save 1\nnonsense");
    let game = desktop.start("--campaign 2");
    desktop.xdotool("key Return sleep 0.5");
    desktop.quit(game);
    let errors = desktop.read("errors");
    assert!(errors.contains("damaged") && errors.contains("continue-2.1.sav"), "{errors}");
    assert_eq!(desktop.read("data/burr/continue-2.1.sav"), "burr-save 1\nnonsense");
    assert_eq!(desktop.read("data/burr/progress.txt"), progress);
    assert_eq!(desktop.read(OPTIONS), "burr-options 1\nmusic 3\n");
    assert!(desktop.read("run.txt").contains("gems 2\n") && desktop.path(SAVE).exists());
    assert_eq!(desktop.trace("").story("screen"), ["title", "play"]);
}
