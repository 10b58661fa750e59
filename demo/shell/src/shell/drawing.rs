//! The shell's picture: the game, what is said over it, and the overlay.

use burr_data::notices::{Motion, Rewinding};
use burr_data::overlay::Subject;
use burr_data::settings::Action;
use burr_show::draw::Shot;
use tiny_skia::Pixmap;

use super::{Shell, shown};
use crate::pace::Pace;

impl Shell {
    /// Draws the moment.
    pub fn draw(&mut self) -> &Pixmap {
        self.draw_game();
        if let Some(example) = &self.example {
            let mut inspection = example.inspect(Subject::Hero);
            inspection.running = Subject::ALL.map(|subject| subject == Subject::Story);
            self.painter.draw_example(inspection, Shot::of(&example.now().frame));
        } else if let Some(subject) = self.overlay {
            self.painter.draw_overlay(self.session.inspect(subject));
        }
        self.painter.picture()
    }

    fn draw_game(&mut self) {
        let frame = &self.frame();
        let runs = self.motion == Motion::Forward && !self.is_held();
        let alpha = if runs && self.menu.is_none() { self.clock.alpha().into() } else { 1.0 };
        let shot = Shot { before: &self.session.before().frame, frame, alpha, player: 0 };
        self.painter.name_controls(&self.settings.bindings, self.device);
        self.painter.offer(self.offered());
        match shown(self.menu.as_ref()) {
            Some(menu) => self.painter.draw_options(shot, menu),
            None => {
                self.painter.draw(shot);
                self.draw_news();
            }
        }
    }

    /// Draws the most pressing of what there is to tell.
    fn draw_news(&mut self) {
        let notes = [self.note().map(str::to_owned), self.word_on_pace()];
        let notes = Vec::from_iter(notes.into_iter().flatten());
        if self.motion != Motion::Forward {
            self.painter.draw_rewind(Rewinding {
                motion: self.motion,
                frames_left: self.session.rewindable(),
                is_at_start: self.session.is_at_start(),
            });
        } else if !notes.is_empty() {
            self.painter.draw_note(&notes.join("\n"));
        } else if let Some(invitation) = self.invitation() {
            self.painter.draw_invitation(invitation);
        }
    }

    fn word_on_pace(&self) -> Option<String> {
        let name = |action: Action| self.settings.bindings.name(action, self.device);
        match self.pace.output {
            Pace::Stepping => Some(format!(
                "single step: {} for the next frame, {} to run",
                name(Action::Step),
                name(Action::Slow)
            )),
            _ if self.is_on_hold => Some("Paused: move or jump to go on".into()),
            Pace::Slow => Some(format!("slow motion: {} for full speed", name(Action::Slow))),
            Pace::Full => None,
        }
    }
}
