//! Gamepads, through gilrs, libudev and evdev.

use std::path::Path;

use crate::rig::*;

/// Plays the room with a pad that follows `script`, and these SDL `mappings` of the player's own.
fn play(script: &str, mappings: &str) -> Trace {
    play_on(&Desktop::new(), script, mappings)
}

fn play_on(desktop: &Desktop, script: &str, mappings: &str) -> Trace {
    desktop.write("pad.script", &format!("{script}\n0.5 quit"));
    let mut command = desktop.command("umockdev-wrapper", "python3");
    command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("virtual-pad/play.py"));
    command.args(["pad.script", &burr()]).env("SDL_GAMECONTROLLERCONFIG", mappings);
    command.args("--level room.tmx --record run.txt --trace live.csv".split(' '));
    assert!(command.status().unwrap().success());
    desktop.trace("--level room.tmx")
}

/// A script that moves each control to a value, and back to `rest`.
fn taps(moves: &[(&str, i32)], rest: i32) -> String {
    moves
        .iter()
        .map(|(control, value)| format!("0.2 {control} {value}\n0.2 {control} {rest}\n"))
        .collect()
}

fn presses(trace: &Trace) -> Vec<&str> {
    trace.story("buttons").into_iter().filter(|held| !held.is_empty()).collect()
}

/// Each end of a retro pad's axes: high and low across, and then low and high down.
fn round_the_d_pad(ids: &str) -> String {
    format!("retro {ids}\n{}", taps(&[("lx", 255), ("lx", 0), ("ly", 0), ("ly", 255)], 127))
}

#[test]
#[ignore = "needs tests/run"]
fn the_gamepad_runs_jumps_and_lets_go_when_unplugged() {
    let script = "0.3 hatx 1\n0.8 hatx 0\n0.4 y 1\n0 y 0\n2 lx 3000\n0.3 lx -32768\n0.4 a 1\n0.4 unplug\n2 plug\n0.8 b 1\n0.3 b 0";
    let trace = play(script, "");
    assert_eq!(
        trace.story("buttons"),
        ["", "right", "", "jump", "", "left", "left jump", "", "jump", ""]
    );
    assert!(trace.story("mode").contains(&"jump") && trace.most("vx") > 0.0);
}

#[test]
#[ignore = "needs tests/run"]
fn a_retro_pad_goes_every_way_jumps_and_pauses_whether_or_not_it_is_known() {
    for ids in ["3 0079 0011 0110", "3 1234 5678 0110"] {
        let trace = play(&(round_the_d_pad(ids) + &taps(&[("b1", 1), ("b9", 1)], 0)), "");
        assert_eq!(presses(&trace), ["right", "left", "up", "down", "jump", "start"], "{ids}");
        assert_eq!(trace.story("screen"), ["play", "pause"], "{ids}");
    }
}

#[test]
#[ignore = "needs tests/run"]
fn inverted_axes_are_the_right_way_up() {
    let own = |axes: &str| format!("03000000341200007856000010010000,Own,a:b0,start:b9,{axes}");
    let cases = [
        // In the database, with its stick's y inverted.
        ("3 057e 2069 0111", String::new(), ["right", "left", "down", "up"]),
        ("3 1234 5678 0110", own("leftx:a0~,lefty:a1"), ["left", "right", "up", "down"]),
        (
            "3 1234 5678 0110",
            own("dpleft:-a1,dpright:+a1,dpup:+a0,dpdown:-a0"),
            ["up", "down", "left", "right"],
        ),
    ];
    for (ids, mappings, expected) in cases {
        assert_eq!(presses(&play(&round_the_d_pad(ids), &mappings)), expected, "{ids} {mappings}");
    }
}

#[test]
#[ignore = "needs tests/run"]
fn a_stick_that_trembles_at_the_threshold_gives_one_press() {
    let tremble = |axis: &str, edge: i32| {
        let shakes =
            format!("0.06 {axis} {}\n0.06 {axis} {}\n", edge + 1500, edge - 1500).repeat(6);
        format!("{shakes}0.2 {axis} 0\n")
    };
    assert_eq!(
        presses(&play(&(tremble("ly", 19_660) + &tremble("lx", 13_100)), "")),
        ["down", "right"]
    );
}

#[test]
#[ignore = "needs tests/run"]
fn a_window_without_focus_ignores_the_pad() {
    let to_game = "0.3 run xdotool search --sync --name Burr windowfocus --sync\n";
    let to_root = "0.3 run xdotool search --maxdepth 0 --name .* windowfocus --sync\n";
    // The event that does nothing is read only after the game has seen the change of focus.
    let settle = "0.3 rx 1\n0.1 rx 0\n";
    // The root window would pass the focus on to a window under the pointer.
    let pointer_aside =
        "0 run xdotool search --sync --name Burr windowmove --sync 99 99 mousemove 0 0\n";
    let script = [
        pointer_aside,
        to_root,
        settle,
        &taps(&[("start", 1)], 0),
        to_game,
        settle,
        "0.2 hatx 1\n",
        to_root,
        settle,
        &taps(&[("a", 1), ("haty", 1)], 0),
        to_game,
        settle,
        &taps(&[("hatx", -1)], 0),
    ];
    assert_eq!(play(&script.concat(), "").story("buttons"), ["", "right", "", "left", ""]);
}

#[test]
#[ignore = "needs tests/run"]
fn the_pad_alone_turns_the_music_down_and_moves_jump_to_a_trigger() {
    let [up, down, a] = [("haty", -1), ("haty", 1), ("a", 1)];
    let trigger = ("rt", 255);
    let to_options = [("start", 1), down, down, a];
    let to_jump = [("hatx", -1), down, down, down, down, down, down, down];
    let to_done = [down; 7];
    let moves =
        [&to_options[..], &to_jump, &[a, trigger], &to_done, &[trigger, up, up, trigger, trigger]];
    let desktop = Desktop::new();
    let trace = play_on(&desktop, &taps(&moves.concat(), 0), "");
    assert_eq!(trace.story("screen"), ["play", "pause", "play"]);
    assert_eq!(trace.story("mode")[..2], ["run", "jump"]);
    let kept = desktop.read(OPTIONS);
    for line in ["music 6\n", "pad jump RT\n", "pad step A B X Y C Z\n"] {
        assert!(kept.contains(line), "{kept}");
    }
}
