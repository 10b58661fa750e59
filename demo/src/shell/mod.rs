//! What surrounds the game in a window: rewinding, slow motion, the overlay, hints and the options.
//!
//! None of it is in a recording. It takes elapsed time and controls, and gives pictures and sounds.

mod controls;
mod invitations;
mod options;
mod rewind;

use std::time::Duration;

use animas::prelude::*;
use tiny_skia::Pixmap;

pub use controls::{Controls, Press, Source};
pub use invitations::Invitation;
pub use options::{OptionsMenu, Row};
pub use rewind::Motion;

use crate::audio::Tune;
use crate::draw::{Painter, Shot};
use crate::game::{Request, Screen, Sound};
use crate::level::Levels;
use crate::listing::Subject;
use crate::pad::Pad;
use crate::session::Session;
use crate::settings::{Action, Control, Device, Settings};
use invitations::{Play, invitations};
use rewind::rewinder;

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Full,
    Slow,
    /// One frame for each press of the step button.
    Stepping,
}

/// A session that a person plays or watches.
pub struct Shell {
    /// The game.
    pub session: Session,
    /// The options.
    pub settings: Settings,
    /// Whose script the overlay shows, if it is on.
    pub overlay: Option<Subject>,
    /// The buttons of a recording that is being watched.
    watched: Option<Vec<Pad>>,
    /// The frame to stop at.
    limit: usize,
    has_ended: bool,
    painter: Painter,
    clock: FixedStep,
    pace: Pace,
    rewinder: Runner<Boxed<bool, Motion>>,
    motion: Motion,
    invitations: Runner<Boxed<Play, Option<Invitation>>>,
    invitation: Option<Invitation>,
    menu: Option<OptionsMenu>,
    /// What the player last touched, whose controls the hints name.
    device: Device,
    /// News to show, and for how much longer.
    note: Option<(String, Duration)>,
}

impl Shell {
    /// For a person to play `session`, until it has `limit` frames.
    pub fn playing(levels: &Levels, session: Session, settings: Settings, limit: usize) -> Self {
        Self {
            session,
            settings,
            overlay: None,
            watched: None,
            limit,
            has_ended: false,
            painter: Painter::new(levels),
            clock: FixedStep::new(60),
            pace: Pace::Full,
            rewinder: Runner::new(rewinder().map(Status::output).boxed()),
            motion: Motion::Forward,
            invitations: Runner::new(invitations().boxed()),
            invitation: None,
            menu: None,
            device: Device::default(),
            note: None,
        }
    }

    /// For a person to watch `pads` being played in `session`. Escape ends that.
    pub fn watching(levels: &Levels, session: Session, settings: Settings, pads: Vec<Pad>) -> Self {
        let shell = Self::playing(levels, session, settings, pads.len());
        Self { watched: Some(pads), ..shell }
    }

    /// Goes on with another game.
    pub fn restart(&mut self, levels: &Levels, session: Session) {
        self.painter = Painter::new(levels);
        self.session = session;
        self.note = None;
    }

    /// Shows `news` over the game for `time`, or until the next restart.
    pub fn tell(&mut self, news: String, time: Duration) {
        self.note = Some((news, time));
    }

    /// Whether the player has quit, or the last frame is played.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The options, while they are open.
    pub fn menu(&self) -> Option<&OptionsMenu> {
        self.menu.as_ref()
    }

    /// The invitation that is showing.
    pub fn invitation(&self) -> Option<Invitation> {
        let screen = &self.session.now().frame.view.screen;
        self.invitation.filter(|_| *screen == Screen::Play && self.watched.is_none())
    }

    /// The music that should be playing.
    pub fn tune(&self) -> Option<Tune> {
        Tune::of(&self.session.now().frame, 0)
    }

    /// Acts on the controls, plays the frames that are due, and gives the sounds that start.
    pub fn advance(&mut self, elapsed: Duration, controls: &mut Controls) -> Vec<Sound> {
        self.note =
            self.note.take().and_then(|(news, left)| Some((news, left.checked_sub(elapsed)?)));
        let presses = controls.take_presses();
        if let Some(press) = presses.last() {
            self.device = press.control.device();
        }
        if self.menu.is_some() {
            return self.run_menu(elapsed, &presses, controls);
        }
        presses.iter().for_each(|press| self.obey(*press));

        let tick = Tick::new(elapsed.into());
        let frame = &self.session.now().frame;
        let rewinds = controls.is_held(Action::Rewind) && frame.view.scene.is_some();
        self.motion = match self.rewinder.step(tick, rewinds) {
            Motion::Waiting(_) if matches!(frame.view.screen, Screen::Pause(..)) => Motion::Forward,
            motion => motion,
        };
        let play = Play::of(frame, self.overlay.is_some(), rewinds);
        self.invitation = self.invitations.step(tick, play);

        let slowness = if self.pace == Pace::Full { 1 } else { 4 };
        let due = self.clock.advance(Time::from(elapsed) / slowness).count();
        let steps = presses.iter().filter(|press| press.action == Some(Action::Step)).count();
        match (self.motion, self.pace) {
            (Motion::Back(speed), _) => {
                for _ in 0..due * speed {
                    self.session.rewind();
                }
                controls.sample();
                Vec::new()
            }
            (_, Pace::Stepping) => self.play(steps, controls),
            (Motion::Waiting(_), _) if presses.iter().any(Press::pauses) => self.play(1, controls),
            (Motion::Waiting(_), _) => {
                // Taps that are made meanwhile are dropped, not played late.
                controls.sample();
                Vec::new()
            }
            (Motion::Forward, _) => self.play(due, controls),
        }
    }

    fn obey(&mut self, press: Press) {
        self.has_ended |= press.control == Control::ESCAPE && self.watched.is_some();
        match press.action {
            Some(Action::Scripts) => {
                self.overlay = Subject::after(self.overlay, self.session.now())
            }
            Some(Action::Slow) if self.pace == Pace::Full => self.pace = Pace::Slow,
            Some(Action::Slow) => self.pace = Pace::Full,
            Some(Action::Step) => self.pace = Pace::Stepping,
            // Or the menu, and so the way out, would not open.
            _ if press.pauses() && self.pace == Pace::Stepping => self.pace = Pace::Full,
            _ => {}
        }
    }

    fn play(&mut self, frames: usize, controls: &mut Controls) -> Vec<Sound> {
        let mut sounds = Vec::new();
        for _ in 0..frames {
            let number = self.session.recording().pads.len();
            self.has_ended |= number >= self.limit;
            if self.has_ended || self.menu.is_some() {
                break;
            }
            let live = controls.sample();
            let frame = self.session.step(self.watched.as_ref().map_or(live, |pads| pads[number]));
            sounds.extend(frame.sounds.iter().copied());
            for request in frame.requests.iter() {
                match request {
                    Request::Quit => self.has_ended = true,
                    Request::Options if self.watched.is_some() => {}
                    Request::Options => self.menu = Some(OptionsMenu::new()),
                }
            }
        }
        sounds
    }

    fn run_menu(
        &mut self,
        elapsed: Duration,
        presses: &[Press],
        controls: &mut Controls,
    ) -> Vec<Sound> {
        let Some(menu) = &mut self.menu else { return Vec::new() };
        menu.wait(elapsed);
        let before = (menu.row, self.settings.clone());
        let stays_open = presses.iter().all(|press| menu.press(*press, &mut self.settings));
        let has_changed = before != (menu.row, self.settings.clone());
        if !stays_open {
            self.menu = None;
        }
        controls.bindings.clone_from(&self.settings.bindings);
        // The press that closes the options must not also work the menu behind them.
        controls.swallow();
        Vec::from_iter(has_changed.then_some(Sound::Blip))
    }

    /// Draws the moment.
    pub fn draw(&mut self) -> &Pixmap {
        let frame = &self.session.now().frame;
        let runs = self.motion == Motion::Forward && self.pace != Pace::Stepping;
        let alpha = if runs && self.menu.is_none() { self.clock.alpha().into() } else { 1.0 };
        let shot = Shot { before: &self.session.before().frame, frame, alpha, player: 0 };
        self.painter.name_controls(&self.settings.bindings, self.device);
        match &self.menu {
            Some(menu) => self.painter.draw_options(shot, menu, &self.settings),
            None => {
                self.painter.draw(shot);
                self.draw_news();
            }
        }
        if let Some(subject) = self.overlay {
            self.painter.draw_overlay(&self.session, subject);
        }
        self.painter.picture()
    }

    /// Draws the most pressing of what there is to tell.
    fn draw_news(&mut self) {
        let name = |action: Action| self.settings.bindings.name(action, self.device);
        let pace = match self.pace {
            Pace::Full => None,
            Pace::Slow => Some(format!("slow motion: {} for full speed", name(Action::Slow))),
            Pace::Stepping => Some(format!(
                "single step: {} for the next frame, {} to run",
                name(Action::Step),
                name(Action::Slow)
            )),
        };
        let note = pace.or_else(|| self.note.as_ref().map(|(news, _)| news.clone()));
        if self.motion != Motion::Forward {
            self.painter.draw_rewind(self.motion, &self.session);
        } else if let Some(note) = note {
            self.painter.draw_note(&note);
        } else if let Some(invitation) = self.invitation() {
            self.painter.draw_invitation(invitation);
        }
    }
}
