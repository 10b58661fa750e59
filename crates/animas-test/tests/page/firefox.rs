//! A short run in headless Firefox, driven through its Marionette protocol on a local port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::keep::keep;

/// Any free port, and no looking up of hosts.
const PREFERENCES: &str =
    r#"user_pref("marionette.port", 0); user_pref("network.dns.disabled", true);"#;

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Firefox {
    stream: BufReader<TcpStream>,
    _process: Process,
}

impl Firefox {
    /// `FIREFOX` names the browser, if that is not `firefox-esr`.
    fn start(profile: &std::path::Path) -> Self {
        std::fs::write(profile.join("user.js"), PREFERENCES).unwrap();
        let process = Command::new(std::env::var_os("FIREFOX").unwrap_or("firefox-esr".into()))
            .args(["--headless", "--marionette", "--no-remote", "--profile"])
            .arg(profile)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let process = Process(process.expect("install Firefox, or set FIREFOX"));
        let port = (0..1200).find_map(|_| {
            std::thread::sleep(Duration::from_millis(100));
            std::fs::read_to_string(profile.join("MarionetteActivePort")).ok()?.trim().parse().ok()
        });
        let stream =
            TcpStream::connect(("127.0.0.1", port.expect("Firefox did not start"))).unwrap();
        let mut firefox = Self { stream: BufReader::new(stream), _process: process };
        firefox.receive();
        firefox.call("NewSession", json!({}));
        firefox
    }

    /// Each message is its length, a colon and JSON.
    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.stream.read_until(b':', &mut length).unwrap();
        length.pop().expect("Firefox has quit");
        let length = String::from_utf8(length).unwrap().parse().unwrap();
        serde_json::from_reader(self.stream.by_ref().take(length)).unwrap()
    }

    fn call(&mut self, command: &str, parameters: Value) -> Value {
        let request = json!([0, 1, format!("WebDriver:{command}"), parameters]).to_string();
        write!(self.stream.get_mut(), "{}:{request}", request.len()).unwrap();
        let mut reply = self.receive();
        assert!(reply[2].is_null(), "{command}: {reply}");
        reply[3]["value"].take()
    }

    fn find(&mut self, selector: &str) -> Value {
        let found = self.call("FindElement", json!({ "using": "css selector", "value": selector }));
        json!({ "id": found.as_object().unwrap().values().next() })
    }

    fn text(&mut self, selector: &str) -> String {
        let element = self.find(selector);
        self.call("GetElementText", element).as_str().unwrap().trim().into()
    }

    fn click(&mut self, selector: &str) {
        let element = self.find(selector);
        self.call("ElementClick", element);
    }

    fn press(&mut self, keys: &str) {
        let strokes =
            |key: char| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key }));
        let actions = Vec::from_iter(keys.chars().flat_map(strokes));
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": actions });
        self.call("PerformActions", json!({ "actions": [keyboard] }));
    }
}

#[test]
#[ignore = "needs Firefox"]
fn a_guard_is_followed_in_firefox() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    std::fs::write(&path, keep().to_html()).unwrap();
    let page = &mut Firefox::start(folder.path());
    page.call("Navigate", json!({ "url": format!("file://{}#tick=150", path.display()) }));
    page.click("#tree [data-key='guard.0']");
    page.press("nnnn+");
    page.call("Refresh", json!({}));
    assert_eq!([page.text("#time"), page.text("#selection")], ["3.333 s", "guard #0"]);
    page.click("#happenings .event");
    assert_eq!(page.text("#source .lit"), "#[defer]");

    page.click("[data-lane='guard.0/fight/attack'] canvas");
    assert_eq!(page.text("#script"), "guard #0 › attack");
    assert_ne!(page.text("#time"), "3.333 s");
    page.call("Back", json!({}));
    assert_eq!(page.text("#time"), "3.333 s");
}
