//! What a reader sees on the page.

use serde_json::json;

use crate::browser::{Bounds, Browser, Point};

/// The room at each end of a lane.
const INSET: f64 = 6.0;

fn canvas_of(lane: &str) -> String {
    format!("[data-lane='{lane}'] canvas")
}

impl Browser {
    /// The tick in the box, which the clock beside it must agree with.
    pub fn tick(&mut self) -> usize {
        let text = self.evaluate("document.getElementById('tick').value");
        let tick = text.as_str().unwrap().parse().unwrap();
        assert_eq!(self.texts("#time"), [format!("{:.3} s", tick as f64 / 60.0)]);
        tick
    }

    /// The tick after each of so many presses of `key`.
    pub fn ticks_by(&mut self, key: &str, presses: usize) -> Vec<usize> {
        let press = |_| {
            self.press(key);
            self.tick()
        };
        (0..presses).map(press).collect()
    }

    pub fn value(&mut self, signal: &str) -> String {
        self.texts(&format!("[data-signal='{signal}']")).concat()
    }

    pub fn lit(&mut self) -> Vec<String> {
        self.texts("#source .lit").iter().map(|line| line.trim().into()).collect()
    }

    pub fn happenings(&mut self) -> Vec<String> {
        self.texts("#happenings > *")
    }

    /// Each name, and then its value.
    pub fn variables(&mut self) -> Vec<String> {
        self.texts("#variables > *")
    }

    /// The selection, after its callers.
    pub fn selected(&mut self) -> String {
        self.texts("#selection button").join(" / ")
    }

    /// The address after the `#`, once it has caught up.
    pub fn fragment(&mut self) -> String {
        let hash =
            self.evaluate("new Promise((done) => setTimeout(() => done(location.hash), 500))");
        hash.as_str().unwrap().into()
    }

    /// The seconds at the ends of the lanes.
    pub fn zoom(&mut self) -> Option<[f64; 2]> {
        let fragment = self.fragment();
        let zoom = fragment.split('&').find_map(|part| part.strip_prefix("zoom="))?;
        Some(<[&str; 2]>::from(zoom.split_once('-')?).map(|end| end.parse().unwrap()))
    }

    /// Where `tick` lies in `lane`, while that shows all the ticks up to the `last`.
    pub fn point(&mut self, lane: &str, tick: usize, last: usize) -> Point {
        let Bounds { left, top, width, height } = self.bounds(&canvas_of(lane), "");
        let share = (tick as f64 + 0.3) / last as f64;
        [left + INSET + share * (width - 2.0 * INSET), top + 0.7 * height]
    }

    /// Whether `lane` has any ink at `tick`.
    pub fn is_drawn(&mut self, lane: &str, tick: usize, last: usize) -> bool {
        let [x, _] = self.point(lane, tick, last);
        let selector = json!(canvas_of(lane));
        self.evaluate("null");
        let is_drawn = self.evaluate(&format!(
            "{{
                const canvas = document.querySelector({selector});
                const x = {x} - canvas.getBoundingClientRect().left;
                return canvas.getContext('2d').getImageData(x, 0, 1, canvas.height).data.some(Boolean);
            }}"
        ));
        is_drawn == true
    }

    /// Whether the middle of the first element that `selector` matches can be seen with no scrolling.
    pub fn is_in_sight(&mut self, selector: &str) -> bool {
        let is_seen = self.evaluate(&format!(
            "{{
                const sought = document.querySelector({});
                const {{ x, y, width, height }} = sought.getBoundingClientRect();
                return sought.contains(document.elementFromPoint(x + width / 2, y + height / 2));
            }}",
            json!(selector)
        ));
        is_seen == true
    }
}
