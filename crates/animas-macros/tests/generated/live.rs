//! Edits the `live` example while it runs.

use std::io::{BufRead, BufReader, pipe};
use std::path::Path;
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::scratch::Program;

/// A process, and the lines that it prints on either stream.
struct Running(Child, Receiver<String>);

impl Running {
    fn start(program: &Program) -> Self {
        let (reader, writer) = pipe().unwrap();
        let child = program.command().stdout(writer.try_clone().unwrap()).stderr(writer).spawn();
        let (sender, lines) = channel();
        let mut printed = BufReader::new(reader).lines().map_while(Result::ok);
        std::thread::spawn(move || printed.try_for_each(|line| sender.send(line)));
        Self(child.unwrap(), lines)
    }

    /// The lines up to and including the next that holds `text`.
    fn until(&self, text: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.contains(text)) {
            let line = self.1.recv_timeout(Duration::from_secs(60));
            lines.push(line.unwrap_or_else(|_| panic!("no {text:?} in {lines:#?}")));
            assert!(lines.len() < 2000, "no {text:?} in {lines:#?}");
        }
        lines
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn a_running_script_goes_on_with_its_edited_line() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/live");
    let source = |name: &str| std::fs::read_to_string(example.join(name)).unwrap();
    let program = Program::new("live");
    let reload = "../../../demo/src/editing/reload.rs";
    program.add_module("reload.rs", &source(reload));
    let main = source("main.rs").replace(reload, "reload.rs");
    let build = |script: &str| {
        program.add_module("script.rs", script);
        let mut messages = program.build(&main).into_iter();
        assert_eq!(messages.next().map(|message| message.text), None);
    };
    // It lingers at the second bend of its second trip, however long the builds take.
    let slow = "if (fares, bend) == (2, 2) { 1e6 } else { 0.1 }";
    let script = source("script.rs").replace("{bend}.\"), 1.0", &format!("{{bend}}.\"), {slow}"));
    build(&script);
    let mut running = Running::start(&program);
    running.until("Rowing fare 2 round bend 2.");

    let script = script.replace("Rowing", "Sailing");
    build(&script);
    let lines = running.until("Sailing");
    assert!(lines[0] == "reloaded" && lines[1].contains("goes on as"), "{lines:#?}");
    assert_eq!(running.until("")[0], "Sailing fare 2 round bend 2.");

    let script = script.replace("fares", "trips").replace("Sailing", "Poling");
    build(&script);
    assert!(running.until("waiting for the next build")[0].contains(r#"was = "fares""#));
    build(&script.replace("let mut trips", "#[save(was = \"fares\")] let mut trips"));
    running.until("Poling fare 2 round bend 2.");
    assert!(running.0.try_wait().unwrap().is_none(), "it is still the same process");
}
