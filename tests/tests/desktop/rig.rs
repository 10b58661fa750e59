//! A display to run the game on, and its trace.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

pub const ROOM: &str = "<map version=\"1.8\" orientation=\"orthogonal\" width=\"900\" height=\"40\" tilewidth=\"16\" tileheight=\"16\"><objectgroup>\
    <object type=\"start\" x=\"5000\" y=\"400\"><point/></object><object type=\"ground\" x=\"0\" y=\"400\" width=\"14000\" height=\"40\"/></objectgroup></map>";

pub const OPTIONS: &str = "data/burr/options.txt";

/// A child that does not outlive a failed test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A display and a folder of its own, with no sound device.
pub struct Desktop {
    _server: Running,
    display: String,
    folder: tempfile::TempDir,
}

pub fn burr() -> String {
    std::env::var("BURR").expect("run this through tests/run")
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn wait_for(what: &str, happened: impl FnMut() -> bool) {
    wait_up_to(Duration::from_secs(60), what, happened);
}

pub fn wait_up_to(limit: Duration, what: &str, mut happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !happened() {
        assert!(began.elapsed() < limit, "gave up waiting for {what}");
        sleep(Duration::from_millis(50));
    }
}

fn ends_well(mut game: Running) -> bool {
    wait_for("the game to quit", || game.0.try_wait().unwrap().is_some());
    game.0.wait().unwrap().success()
}

impl Desktop {
    pub fn new() -> Self {
        Self::with_screen("1280x720")
    }

    pub fn with_screen(size: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            &format!("{size}x24"),
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut number = String::new();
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

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path())
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("XMODIFIERS");
        command
            .env("ALSA_CONFIG_PATH", self.path("alsa.conf"))
            .env("XDG_DATA_HOME", self.path("data"));
        command
    }

    pub fn xdotool(&self, script: &str) {
        assert!(self.command("xdotool", script).status().unwrap().success(), "xdotool {script}");
    }

    /// Starts the game with its window in focus.
    pub fn start(&self, arguments: &str) -> Running {
        let mut game =
            self.command(&burr(), &format!("play --record run.txt --trace live.csv {arguments}"));
        let game =
            Running(game.stderr(fs::File::create(self.path("errors")).unwrap()).spawn().unwrap());
        wait_for("the game to start", || self.path("run.txt").exists());
        self.xdotool("search --sync --name Burr windowfocus --sync sleep 0.5");
        game
    }

    /// Stops the game as Ctrl-C does, which puts no press in its recording.
    pub fn quit(&self, game: Running) {
        assert!(self.interrupt(game), "{}", self.read("errors"));
    }

    /// The same, but tells whether it ended well.
    pub fn interrupt(&self, game: Running) -> bool {
        sleep(Duration::from_millis(200));
        assert!(
            self.command("sh", "-c")
                .arg(format!("kill -INT {}", game.0.id()))
                .status()
                .unwrap()
                .success()
        );
        ends_well(game)
    }

    /// Types a `key` that ends the game, and tells whether it ended well.
    pub fn end_with(&self, key: &str, game: Running) -> bool {
        self.xdotool("search --name Burr windowfocus --sync sleep 0.2");
        // On its own: after `search`, xdotool would send the key's release to a window that has gone.
        self.xdotool(&format!("key {key}"));
        ends_well(game)
    }

    /// Gives the game these options, after the file's first line.
    pub fn set_options(&self, lines: &str) {
        fs::create_dir_all(self.path("data/burr")).unwrap();
        self.write(OPTIONS, &format!("burr-options 1\n{lines}"));
    }

    pub fn trace_of(&self, arguments: &str) -> String {
        let output =
            self.command(&burr(), &format!("replay --trace - {arguments}")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The live trace, which a replay of the recording must match.
    pub fn trace(&self, arguments: &str) -> Trace {
        let live = self.read("live.csv");
        assert!(
            live == self.trace_of(&format!("run.txt {arguments}")),
            "the replay differs from the live trace"
        );
        Trace(live)
    }
}

pub struct Trace(pub String);

impl Trace {
    pub fn column(&self, name: &str) -> Vec<&str> {
        let place = self.0.lines().next().unwrap().split(',').position(|own| own == name).unwrap();
        self.0.lines().skip(1).map(|row| row.split(',').nth(place).unwrap()).collect()
    }

    /// The values that a column takes, in order.
    pub fn story(&self, name: &str) -> Vec<&str> {
        let mut values = self.column(name);
        values.dedup();
        values
    }

    fn numbers(&self, name: &str) -> impl Iterator<Item = f64> {
        self.column(name).into_iter().map(|value| value.parse().unwrap())
    }

    pub fn most(&self, name: &str) -> f64 {
        self.numbers(name).fold(f64::MIN, f64::max)
    }

    pub fn least(&self, name: &str) -> f64 {
        self.numbers(name).fold(f64::MAX, f64::min)
    }
}
