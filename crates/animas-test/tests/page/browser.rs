//! Headless Chromium, driven through its DevTools protocol on a pipe, with real mouse, key and touch events.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
];

/// A place in the window, from its top left corner.
pub type Point = [f64; 2];

#[derive(Deserialize)]
pub struct Bounds {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    /// What the browser has told us unasked.
    events: Vec<Value>,
    /// It holds the page and the profile, and goes once the browser has quit.
    folder: TempDir,
}

impl Browser {
    /// Opens `html` from a file. `CHROMIUM` names the browser, if that is not `chromium`.
    pub fn open(html: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("page.html");
        std::fs::write(&page, html).unwrap();
        let is_root = std::fs::metadata(&page).unwrap().uid() == 0;
        // Chromium reads the protocol from descriptor 3, and writes it to 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 >/dev/null"#, "sh"])
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser =
            Self { process, replies, session: None, calls: 0, events: Vec::new(), folder };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Runtime", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.resize(1366, 650);
        browser.events.clear();
        browser.visit("");
        browser
    }

    /// Loads the page afresh, with `fragment` after its address.
    pub fn visit(&mut self, fragment: &str) {
        let page = self.folder.path().join("page.html");
        if !self.events_called("Page.loadEventFired").is_empty() {
            self.leave();
        }
        let url = format!("file://{}{fragment}", page.display());
        self.load("Page.navigate", json!({ "url": url }));
    }

    /// Goes to an empty page.
    pub fn leave(&mut self) {
        self.load("Page.navigate", json!({ "url": "about:blank" }));
    }

    pub fn reload(&mut self) {
        self.load("Page.reload", json!({}));
    }

    /// Presses the browser's Back button.
    pub fn back(&mut self) {
        let history = self.call("Page.getNavigationHistory", json!({}));
        let entry = &history["entries"][history["currentIndex"].as_u64().unwrap() as usize - 1];
        let arrivals = |browser: &Self| {
            let methods = ["Page.navigatedWithinDocument", "Page.frameStoppedLoading"];
            methods.map(|method| browser.events_called(method).len())
        };
        let before = arrivals(self);
        self.call("Page.navigateToHistoryEntry", json!({ "entryId": entry["id"] }));
        self.wait_until(|browser| arrivals(browser) != before);
    }

    fn load(&mut self, method: &str, params: Value) {
        let loads = self.events_called("Page.loadEventFired").len();
        self.call(method, params);
        self.wait_until(|browser| browser.events_called("Page.loadEventFired").len() > loads);
    }

    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            let event = self.receive();
            self.events.push(event);
        }
    }

    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.replies.read_until(0, &mut bytes).unwrap();
        assert!(
            bytes.pop().is_some(),
            "Chromium did not start, or quit; install it, or set CHROMIUM"
        );
        serde_json::from_slice(&bytes).unwrap()
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        // If the browser has gone, the read below says so.
        let _ = self.process.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes());
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn events_called(&self, method: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["method"] == method).collect()
    }

    /// The value of `expression`, once the page has been drawn. Any error in the page fails the test.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let drawn =
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))";
        let expression = format!("{drawn}.then(() => {expression})");
        let params =
            json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        assert_eq!(self.events_called("Runtime.exceptionThrown"), [] as [&Value; 0]);
        reply["result"]["value"].take()
    }

    /// The text of each element that `selector` matches.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        serde_json::from_value(self.evaluate(&format!("{all}.map((found) => found.textContent)")))
            .unwrap()
    }

    /// Scrolls to the first element that `selector` matches and that holds `text`, and gives its bounds.
    pub fn bounds(&mut self, selector: &str, text: &str) -> Bounds {
        let [selector, text] = [selector, text].map(|words| json!(words));
        let bounds = self.evaluate(&format!(
            "{{
                const all = [...document.querySelectorAll({selector})];
                const found = all.find((one) => one.textContent.includes({text}));
                found.scrollIntoView({{ block: 'nearest' }});
                return found.getBoundingClientRect().toJSON();
            }}"
        ));
        serde_json::from_value(bounds).unwrap()
    }

    /// Clicks the first element that `selector` matches and that holds `text`.
    pub fn click(&mut self, selector: &str, text: &str) {
        let Bounds { left, top, width, height } = self.bounds(selector, text);
        self.click_at([left + width / 2.0, top + height / 2.0], "left");
    }

    pub fn click_at(&mut self, point: Point, button: &str) {
        self.mouse("mouseMoved", point, "none");
        self.mouse("mousePressed", point, button);
        self.mouse("mouseReleased", point, button);
    }

    pub fn mouse(&mut self, kind: &str, [x, y]: Point, button: &str) {
        let event = json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1 });
        self.call("Input.dispatchMouseEvent", event);
    }

    /// Turns the wheel a notch away from the user, with Ctrl held.
    pub fn zoom_by_wheel(&mut self, [x, y]: Point) {
        let event = json!({ "type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": -100, "modifiers": 2 });
        self.call("Input.dispatchMouseEvent", event);
        self.evaluate("null");
    }

    /// Moves each finger from its first point to its second.
    pub fn touch(&mut self, fingers: &[[Point; 2]]) {
        const MOVES: u8 = 8;
        for step in 0..=MOVES {
            let share = f64::from(step) / f64::from(MOVES);
            let points = fingers.iter().enumerate().map(|(id, [from, to])| {
                let [x, y] = [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
                json!({ "id": id, "x": x, "y": y })
            });
            let kind = if step == 0 { "touchStart" } else { "touchMove" };
            let event = json!({ "type": kind, "touchPoints": Vec::from_iter(points) });
            self.call("Input.dispatchTouchEvent", event);
        }
        self.call("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    }

    /// Presses each of `keys`, which spaces set apart. A capital letter has Shift held.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            let (text, code) = match key {
                "Enter" => ("\r", 13),
                "Backspace" => ("", 8),
                _ => (if key.len() == 1 { key } else { "" }, 0),
            };
            let modifiers = if key.chars().all(char::is_uppercase) { 8 } else { 0 };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": modifiers });
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }

    /// Makes this a phone, with a small screen to touch.
    pub fn be_a_phone(&mut self) {
        self.resize(380, 700);
        let touch = json!({ "enabled": true, "maxTouchPoints": 2 });
        self.call("Emulation.setTouchEmulationEnabled", touch);
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Saves a screenshot in the folder that `PAGE_PICTURES` names, if it is set.
    pub fn picture(&mut self, name: &str) {
        let Some(folder) = std::env::var_os("PAGE_PICTURES") else { return };
        self.evaluate("null");
        let picture = self.call("Page.captureScreenshot", json!({}));
        let bytes = BASE64_STANDARD.decode(picture["data"].as_str().unwrap()).unwrap();
        std::fs::write(std::path::Path::new(&folder).join(format!("{name}.png")), bytes).unwrap();
    }
}

impl Drop for Browser {
    /// Chromium quits when its pipe closes, and `wait` closes it.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
