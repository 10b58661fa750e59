//! The overlay's first example. The title runs only a menu, so there the overlay shows a Burr of its
//! own, who hops in the first level.

use burr_data::pad::{Button, Pad};
use burr_data::setup::Setup;

use super::Shell;
use crate::session::Session;

/// The frames from one jump to the next, and how many of the last of those the button is held for.
const HOP_EVERY: usize = 120;
const HELD_FOR: usize = 30;

impl Shell {
    /// Plays so many `frames` of the example, if it is wanted.
    pub(super) fn run_example(&mut self, frames: usize) {
        let now = self.session.now();
        if !self.overlay.is_some_and(|subject| now.needs_example(subject)) {
            self.example = None;
            return;
        }
        // An enemy may come by.
        self.example.take_if(|example| !is_alive(example));
        let start = || Session::new(&self.levels, Setup::new(now.frame.campaign), 0);
        let example = self.example.get_or_insert_with(start);
        for _ in 0..frames {
            let jumps = example.recording().pads.len() % HOP_EVERY >= HOP_EVERY - HELD_FOR;
            example.step(Pad::from_iter(jumps.then_some(Button::Jump)));
        }
    }
}

fn is_alive(example: &Session) -> bool {
    let scene = example.now().frame.view.scene.as_ref();
    scene.is_some_and(|scene| !scene.heroes[0].is_dying() && !scene.heroes[0].has_finished)
}
