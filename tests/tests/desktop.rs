//! The real `burr` binary in a real window, driven by an emulated gamepad and by typed keys.
//!
//! These need Xvfb, xdotool, umockdev and Tiled, so they run only through `tests/run`, which installs
//! those and names the binary in `BURR`.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

const ROOM: &str = "<map version=\"1.8\" orientation=\"orthogonal\" width=\"900\" height=\"40\" tilewidth=\"16\" tileheight=\"16\"><objectgroup>\
    <object type=\"start\" x=\"5000\" y=\"400\"><point/></object><object type=\"ground\" x=\"0\" y=\"400\" width=\"14000\" height=\"40\"/></objectgroup></map>";

/// A child that does not outlive a failed test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A display and a folder of its own, with no sound device.
struct Desktop {
    _server: Running,
    display: String,
    folder: tempfile::TempDir,
}

fn burr() -> String {
    std::env::var("BURR").expect("run this through tests/run")
}

fn wait_for(what: &str, mut happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !happened() {
        assert!(began.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let (mut server, mut number) =
            (server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), String::new());
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let desktop = Self {
            _server: Running(server),
            display: format!(":{}", number.trim()),
            folder: tempfile::tempdir().unwrap(),
        };
        desktop.write("alsa.conf", "");
        desktop.write("room.tmx", ROOM);
        desktop
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path())
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("ALSA_CONFIG_PATH", self.path("alsa.conf"))
            .env("XDG_DATA_HOME", self.path("data"));
        command
    }

    fn xdotool(&self, script: &str) {
        assert!(self.command("xdotool", script).status().unwrap().success(), "xdotool {script}");
    }

    /// Starts the game with its window in focus.
    fn start(&self, arguments: &str) -> Running {
        let mut game =
            self.command(&burr(), &format!("play --record run.txt --trace live.csv {arguments}"));
        let game =
            Running(game.stderr(fs::File::create(self.path("errors")).unwrap()).spawn().unwrap());
        wait_for("the game to start", || self.path("run.txt").exists());
        self.xdotool("search --sync --name Burr windowfocus --sync sleep 0.5");
        game
    }

    fn quit(&self, mut game: Running) {
        self.xdotool("search --name Burr windowfocus --sync sleep 0.2");
        // On its own: after `search`, xdotool would send the key's release to a window that has gone.
        self.xdotool("key Escape");
        wait_for("the game to quit", || game.0.try_wait().unwrap().is_some());
        assert!(game.0.wait().unwrap().success(), "{}", self.read("errors"));
    }

    fn trace_of(&self, arguments: &str) -> String {
        let output =
            self.command(&burr(), &format!("replay --trace - {arguments}")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The live trace, which a replay of the recording must match.
    fn trace(&self, arguments: &str) -> Trace {
        let live = self.read("live.csv");
        assert!(
            live == self.trace_of(&format!("run.txt {arguments}")),
            "the replay differs from the live trace"
        );
        Trace(live)
    }
}

struct Trace(String);

impl Trace {
    fn column(&self, name: &str) -> Vec<&str> {
        let place = self.0.lines().next().unwrap().split(',').position(|own| own == name).unwrap();
        self.0.lines().skip(1).map(|row| row.split(',').nth(place).unwrap()).collect()
    }

    /// The values that a column takes, in order.
    fn story(&self, name: &str) -> Vec<&str> {
        let mut values = self.column(name);
        values.dedup();
        values
    }

    fn most(&self, name: &str) -> f64 {
        self.column(name).into_iter().map(|value| value.parse().unwrap()).fold(f64::MIN, f64::max)
    }
}

#[test]
#[ignore = "needs tests/run"]
fn the_gamepad_runs_jumps_and_lets_go_when_unplugged() {
    let desktop = Desktop::new();
    let events = "3.0 hatx 1\n3.8 hatx 0\n4.2 y 1\n4.2 y 0\n5.4 lx 3000\n5.7 lx -32768\n6.1 a 1\n6.5 unplug\n8.0 plug\n8.8 b 1\n9.1 b 0\n";
    desktop.write("pad.script", events);
    let mut command = desktop.command("umockdev-wrapper", "python3");
    command
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("virtual-pad/play.py"))
        .args(["pad.script", &burr()]);
    assert!(
        command
            .args("--level room.tmx --record run.txt --trace live.csv --frames 640".split(' '))
            .status()
            .unwrap()
            .success()
    );
    let trace = desktop.trace("--level room.tmx");
    assert_eq!(
        trace.story("buttons"),
        ["", "right", "", "jump", "", "left", "left jump", "", "jump", ""]
    );
    assert_eq!(trace.story("mode").iter().filter(|mode| **mode == "jump").count(), 3);
    assert!(trace.most("vx") > 60.0 && trace.column("x").len() == 640);
}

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
    desktop.quit(other);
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
    desktop.xdotool("key space sleep 0.3 keydown BackSpace sleep 1.5 keyup BackSpace key Tab F2 keydown Right sleep 0.5 keyup Right key F3 F3");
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
fn a_saved_level_is_reloaded_and_a_broken_one_is_not() {
    let desktop = Desktop::new();
    let game = desktop.start("--level room.tmx");
    desktop.write("room.tmx", &ROOM[..150]);
    wait_for("the error", || desktop.read("errors").contains("the old level keeps running"));
    desktop.write("room.tmx", &ROOM.replace("5000", "777"));
    wait_for("the reload", || desktop.read("errors").contains("reloaded"));
    desktop.quit(game);
    assert_eq!(desktop.trace("--level room.tmx").story("x"), ["777.000"]);
    desktop.write("old.tmx", ROOM);
    assert_eq!(Trace(desktop.trace_of("run.1.txt --level old.tmx")).story("x"), ["5000.000"]);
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

#[test]
#[ignore = "needs tests/run"]
fn the_jump_is_heard() {
    const RATE: usize = 48_000;
    let desktop = Desktop::new();
    // ALSA writes as fast as it can, so it writes to a pipe, and we read at about the true pace.
    assert!(desktop.command("mkfifo", "sound.raw").status().unwrap().success());
    desktop.write(
        "alsa.conf",
        "pcm.!default { type file; slave.pcm { type null }; file \"sound.raw\"; format raw }",
    );
    let pipe = desktop.path("sound.raw");
    let listener = std::thread::spawn(move || {
        let (mut pipe, mut bytes) = (fs::File::open(pipe).unwrap(), Vec::new());
        while pipe.by_ref().take(RATE as u64 * 8 / 100).read_to_end(&mut bytes).unwrap() > 0 {
            sleep(Duration::from_millis(5));
        }
        Vec::from_iter(
            bytes.as_chunks::<4>().0.iter().step_by(2).map(|sample| f32::from_ne_bytes(*sample)),
        )
    });
    let game = desktop.start("--level room.tmx");
    desktop.xdotool("key space sleep 1");
    desktop.quit(game);
    let samples = listener.join().unwrap();
    let (first, last) = (
        samples.iter().position(|level| *level != 0.0).unwrap(),
        samples.iter().rposition(|level| *level != 0.0).unwrap(),
    );
    let (sound, cycles) = (&samples[first..last], |part: &[f32]| {
        part.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
    });
    let (start, end) = sound.split_at(sound.len() / 2);
    // Silence, then one note of 0.16 s that slides up from 260 Hz to 720 Hz.
    assert!(
        first > RATE / 10 && sound.len().abs_diff(RATE * 16 / 100) < 50,
        "from {first} to {last}"
    );
    assert!(
        cycles(start).abs_diff(30) <= 1 && cycles(end).abs_diff(48) <= 1,
        "{} and {} cycles",
        cycles(start),
        cycles(end)
    );
}

#[test]
#[ignore = "needs tests/run"]
fn levels_saved_again_by_tiled_play_the_same() {
    let (desktop, demo) = (Desktop::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../demo"));
    for (map, run) in [
        ("levels/meadow", "meadow"),
        ("levels/canyon", "canyon"),
        ("levels/night", "night"),
        ("tests/data/everything-v1", "gem"),
    ] {
        let original = demo.join(map).with_extension("tmx");
        let mut tiled = desktop.command("tiled", "--export-map tmx");
        assert!(
            tiled
                .arg(&original)
                .arg("again.tmx")
                .env("QT_QPA_PLATFORM", "offscreen")
                .env("HOME", desktop.path(""))
                .output()
                .unwrap()
                .status
                .success()
        );
        let recording =
            fs::read_to_string(demo.join("tests/play").join(run).with_extension("txt")).unwrap();
        desktop.write(
            "run.txt",
            &String::from_iter(
                recording.split_inclusive('\n').filter(|line| line.starts_with(char::is_numeric)),
            ),
        );
        let said = |map: &Path, arguments: &str| {
            desktop.command(&burr(), arguments).arg(map).output().unwrap().stdout
        };
        for arguments in ["check", "replay run.txt --trace - --level"] {
            let (before, after) =
                (said(&original, arguments), said(&desktop.path("again.tmx"), arguments));
            assert!(!before.is_empty() && before == after, "{map}: {arguments}");
        }
    }
}
