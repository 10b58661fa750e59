//! Runs a session in the window, with rewinding, slow motion and the overlay.

use std::time::Duration;

use animas::{FixedStep, Time};
use anyhow::Result;

use super::devices::{Action, Window};
use crate::draw::{Painter, Shot};
use crate::game::Screen;
use crate::level::Levels;
use crate::pad::Pad;
use crate::session::Session;

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Full,
    Slow,
    /// One frame for each press of the step button.
    Stepping,
}

/// A session that is shown as it runs.
pub struct LiveGame {
    window: Window,
    painter: Painter,
    clock: FixedStep,
    pace: Pace,
    pub session: Session,
    pub overlay: bool,
    /// News to show, and for how much longer.
    note: Option<(String, Duration)>,
}

impl LiveGame {
    pub fn open(levels: &Levels, session: Session) -> Result<Self> {
        let painter = Painter::new(levels);
        Ok(Self {
            window: Window::open()?,
            painter,
            clock: FixedStep::new(60),
            pace: Pace::Full,
            session,
            overlay: false,
            note: None,
        })
    }

    /// Goes on with another game in the same window.
    pub fn restart(&mut self, levels: &Levels, session: Session) {
        self.painter = Painter::new(levels);
        self.session = session;
        self.note = None;
    }

    /// Shows `news` over the game for `time`, or until the next restart.
    pub fn tell(&mut self, news: String, time: Duration) {
        self.note = Some((news, time));
    }

    /// Plays the frames that are due and shows one picture. `input(frame, live buttons)` gives each
    /// frame's pad, or `None` to stop. Tells whether to go on.
    pub fn turn(&mut self, input: impl Fn(usize, Pad) -> Option<Pad>) -> Result<bool> {
        let Some((elapsed, presses)) = self.window.poll() else { return Ok(false) };
        self.note =
            self.note.take().and_then(|(news, left)| Some((news, left.checked_sub(elapsed)?)));
        for press in &presses {
            match press {
                Action::Overlay => self.overlay = !self.overlay,
                Action::Slow => {
                    self.pace = if self.pace == Pace::Full { Pace::Slow } else { Pace::Full }
                }
                Action::Step => self.pace = Pace::Stepping,
                _ => {}
            }
        }
        let rewinding = self.window.controls.is_held(Action::Rewind);
        let due = self
            .clock
            .advance(Time::from(elapsed) / if self.pace == Pace::Full { 1 } else { 4 })
            .count();
        let stepping = self.pace == Pace::Stepping && !rewinding;
        let steps = presses.iter().filter(|press| **press == Action::Step).count();
        let frames = if stepping { steps } else { due };
        for _ in 0..frames {
            let live = self.window.controls.sample();
            if rewinding {
                self.session.rewind();
                continue;
            }
            let Some(pad) = input(self.session.recording().pads.len(), live) else {
                return Ok(false);
            };
            self.window.sound(self.session.step(pad));
        }
        self.draw(rewinding, stepping);
        self.window.show(&self.painter)?;
        Ok(self.session.now().frame.view.screen != Screen::Quit)
    }

    fn draw(&mut self, rewinding: bool, stepping: bool) {
        let frame = &self.session.now().frame;
        let before = self.session.recent().nth(1).map_or(frame, |moment| &moment.frame);
        let alpha = f64::from(self.clock.alpha());
        self.painter.draw(Shot {
            before,
            frame,
            alpha: if stepping {
                1.0
            } else if rewinding {
                1.0 - alpha
            } else {
                alpha
            },
            player: 0,
        });
        if self.overlay {
            self.painter.draw_overlay(&self.session);
        }
        let pace = match self.pace {
            _ if rewinding => Some("<< rewinding"),
            Pace::Slow => Some("slow motion"),
            Pace::Stepping => Some("single step: F3 or RT for the next frame, F2 or RB to run"),
            Pace::Full => None,
        };
        if let Some(note) = pace.or(self.note.as_ref().map(|(news, _)| &**news)) {
            self.painter.draw_note(note);
        }
    }
}
