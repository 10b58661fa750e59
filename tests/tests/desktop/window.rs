//! The window and the keyboard, on each kind of desktop.

use std::process::{Command, Stdio};

use crate::rig::*;

#[test]
#[ignore = "needs tests/run"]
fn the_keyboard_runs_jumps_and_lets_go_when_focus_is_lost() {
    let desktop = Desktop::new();
    let game = desktop.start("");
    desktop.xdotool("key Return sleep 0.3 keydown Right sleep 1 keyup Right sleep 0.3 key --delay 0 space sleep 1.2 keydown Left sleep 0.4");
    // Another window takes the focus and the release, so only the loss of focus can tell the game.
    desktop.xdotool("search --name Burr set_window --name Player");
    desktop.write("idle.txt", "9000 end");
    let other = Running(desktop.command(&burr(), "replay --watch idle.txt").spawn().unwrap());
    desktop.xdotool(
        "search --sync --onlyvisible --name Burr windowfocus --sync sleep 0.3 keyup Left sleep 0.3",
    );
    assert!(desktop.end_with("Escape", other));
    desktop.xdotool("search --name Player set_window --name Burr");
    desktop.quit(game);
    let trace = desktop.trace("");
    assert_eq!(trace.story("buttons"), ["", "start", "", "right", "", "jump", "", "left", ""]);
    assert_eq!(
        (trace.story("screen"), trace.story("mode")),
        (vec!["title", "play"], vec!["none", "run", "jump", "run"])
    );
    assert!(
        trace.most("vx") > 60.0 && desktop.read("errors").is_empty(),
        "{}",
        desktop.read("errors")
    );
}

#[test]
#[ignore = "needs tests/run"]
fn rewinding_takes_a_jump_out_of_the_recording() {
    let desktop = Desktop::new();
    let game = desktop.start("--level room.tmx");
    desktop.xdotool("key space sleep 0.3 keydown BackSpace sleep 1.5 keyup BackSpace sleep 1 key Tab F2 keydown Right sleep 0.5 keyup Right key F3 F3");
    desktop.quit(game);
    let trace = desktop.trace("--level room.tmx");
    assert!(
        trace.story("mode") == ["run"] && trace.most("vx") > 0.0,
        "{:?}",
        trace.story("buttons")
    );
}

#[test]
#[ignore = "needs tests/run"]
fn escape_pauses_and_the_menu_quits() {
    let desktop = Desktop::new();
    let game = desktop.start("--level room.tmx");
    desktop.xdotool("key --delay 200 Escape Up");
    assert!(desktop.end_with("Return", game));
    assert_eq!(desktop.trace("--level room.tmx").story("screen"), ["play", "pause", "quit"]);
}

#[test]
#[ignore = "needs tests/run"]
fn a_window_that_was_chosen_on_a_larger_screen_opens_as_large_as_fits() {
    let desktop = Desktop::with_screen("1920x1080");
    desktop.set_options("window 2560x1440");
    let game = desktop.start("");
    let window = desktop.command("xdotool", "search --name Burr getwindowgeometry").output();
    assert!(String::from_utf8_lossy(&window.unwrap().stdout).contains("1920x1080"));
    desktop.quit(game);
    assert!(desktop.read(OPTIONS).contains("window 2560x1440"));
}

#[test]
#[ignore = "needs tests/run"]
fn the_windows_size_and_a_new_key_take_effect_and_are_kept() {
    let desktop = Desktop::with_screen("1920x1080");
    let is_large = || {
        let window = desktop.command("xdotool", "search --name Burr getwindowgeometry").output();
        String::from_utf8_lossy(&window.unwrap().stdout).contains("1920x1080")
    };
    let game = desktop.start("");
    assert!(!is_large());
    desktop.xdotool("key --delay 200 Down space Down Down Right Down Down Down Down Down space 7");
    desktop.xdotool("key Escape");
    wait_for("the larger window", is_large);
    desktop.quit(game);
    let kept = desktop.read(OPTIONS);
    assert!(kept.contains("window 1920x1080\n") && kept.contains("key jump 7\n"), "{kept}");

    std::fs::remove_file(desktop.path("run.txt")).unwrap();
    let game = desktop.start("--level room.tmx");
    assert!(is_large());
    desktop.xdotool("key --delay 200 space 7 sleep 0.5");
    desktop.quit(game);
    assert_eq!(desktop.trace("--level room.tmx").story("buttons"), ["", "jump", ""]);
}

/// Runs a few frames, and checks that standard output holds their trace and nothing else.
fn prints_only_its_trace(desktop: &Desktop, game: &mut Command) {
    let output = game
        .args("--level room.tmx --record run.txt --frames 20 --trace -".split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        desktop.trace_of("run.txt --level room.tmx")
    );
}

#[test]
#[ignore = "needs tests/run"]
fn an_input_method_that_is_not_running_does_no_harm() {
    let desktop = Desktop::new();
    prints_only_its_trace(&desktop, desktop.command(&burr(), "").env("XMODIFIERS", "@im=gone"));
}

/// Like GNOME, Weston puts a title bar on X windows, and leaves Wayland windows to draw their own.
#[test]
#[ignore = "needs tests/run"]
fn under_wayland_the_window_goes_through_x_if_it_can_and_prints_nothing() {
    let desktop = Desktop::new();
    let mut weston = desktop.command(
        "weston",
        "--backend=x11-backend.so --use-pixman --no-config --socket=wayland-test",
    );
    weston.env("XDG_RUNTIME_DIR", desktop.path("")).stderr(Stdio::null());
    let _weston = Running(weston.spawn().unwrap());
    wait_for("Weston", || desktop.path("wayland-test").exists());
    let game = || {
        let mut game = desktop.command(&burr(), "");
        game.env("XDG_RUNTIME_DIR", desktop.path("")).env("WAYLAND_DISPLAY", "wayland-test");
        game
    };
    prints_only_its_trace(&desktop, game().env_remove("DISPLAY"));
    let _game = Running(game().args(["--level", "room.tmx"]).spawn().unwrap());
    wait_for("an X window", || {
        desktop.command("xdotool", "search --name Burr").output().unwrap().status.success()
    });
}
