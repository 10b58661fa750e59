//! What has happened, as CSV with one row a frame.

use std::fmt::Write;

use burr_data::frame::Frame;
use burr_data::pad::Pad;

pub(super) struct Trace(String);

impl Trace {
    /// Only the header.
    pub fn new() -> Self {
        Self("frame,mode,grounded,x,y,vx,vy,rings,lives,screen,buttons\n".into())
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn add_row(&mut self, number: usize, frame: &Frame, pad: Pad) {
        let hero = frame.view.scene.as_ref().map(|scene| &scene.heroes[0]);
        let mode = match hero {
            None => "none".into(),
            Some(hero) if hero.is_dying() => "dying".into(),
            Some(hero) => format!("{:?}", hero.pose.mode).to_lowercase(),
        };
        let grounded =
            u8::from(hero.is_some_and(|hero| hero.pose.body.is_grounded() && !hero.is_dying()));
        let motion = hero
            .map_or([0.0; 4], |hero| [hero.feet.x, hero.feet.y, hero.velocity.x, hero.velocity.y]);
        // Adding zero turns -0 into 0.
        let [x, y, vx, vy] = motion.map(|figure| (figure * 1e3).round() / 1e3 + 0.0);
        let rings = hero.map_or(0, |hero| hero.rings);
        let lives = hero.map_or(0, |hero| hero.lives);
        let screen = frame.view.screen.name();
        let buttons = pad.names().join(" ");
        writeln!(self.0, "{number},{mode},{grounded},{x:.3},{y:.3},{vx:.3},{vy:.3},{rings},{lives},{screen},{buttons}")
            .expect("a string takes any text");
    }

    /// Takes back the last `count` rows.
    pub fn remove_rows(&mut self, count: usize) {
        let (end, _) = self.0.rmatch_indices('\n').nth(count).expect("it has a row a frame");
        self.0.truncate(end + 1);
    }
}
