//! What surrounds the game in a window: rewinding, slow motion, the overlay, hints, the options and Continue.
//!
//! None of it is in a recording. It takes elapsed time and controls, and gives pictures and sounds.

mod continuing;
mod drawing;
mod example;

use std::time::Duration;

use animas::prelude::*;
use burr_data::frame::{Frame, Request, Screen, Sound};
use burr_data::level::Levels;
use burr_data::notices::{Invitation, Motion};
use burr_data::overlay::Subject;
use burr_data::pad::{Button, Pad};
use burr_data::progress::Progress;
use burr_data::recording::MAX_FRAMES;
use burr_data::settings::{Action, Control, Device, OptionsMenu, Settings, WINDOW_SIZES};
use burr_show::audio::Tune;
use burr_show::draw::Painter;

use crate::controls::{Controls, Press};
use crate::invitations::{Doings, invitations};
use crate::options::options;
use crate::pace::{Pace, pace};
use crate::program::Program;
use crate::rewind::rewinder;
use crate::session::Session;
use continuing::Bookmark;

pub use continuing::SAVE_EVERY;

/// How long a note usually shows.
pub const NOTE_TIME: Duration = Duration::from_secs(8);

/// A session that a person plays or watches.
pub struct Shell {
    /// The game.
    pub session: Session,
    /// The options.
    pub settings: Settings,
    /// The sizes of window that the options offer.
    pub window_sizes: &'static [(usize, usize)],
    /// Whose script the overlay shows, if it is on.
    pub overlay: Option<Subject>,
    /// The buttons of a recording that is being watched.
    watched: Option<Vec<Pad>>,
    levels: Levels,
    /// The game that the title offers to continue.
    bookmark: Option<Bookmark>,
    /// Whether the game stands still, in full view, until the player does something.
    is_on_hold: bool,
    /// The game that the overlay shows while the player is in no level.
    example: Option<Session>,
    /// How many frames to play.
    limit: usize,
    has_ended: bool,
    /// All that has been achieved. Rewinding takes none of it back.
    achieved: Progress,
    painter: Painter,
    clock: FixedStep,
    pace: Program<Event<Press>, Pace>,
    rewinder: Program<bool, Motion>,
    /// What the rewinder says, but that a pause menu never waits.
    motion: Motion,
    invitations: Program<Doings, Option<Invitation>>,
    menu: Option<Program<Event<Press>, Status<OptionsMenu, ()>>>,
    /// What the player last touched, whose controls the hints name.
    pub device: Device,
    /// News, which shows while its task runs.
    note: Option<Program<(), Status<String, ()>>>,
}

impl Shell {
    /// For a person to play `session`, for at most `limit` frames.
    pub fn playing(levels: &Levels, session: Session, settings: Settings, limit: usize) -> Self {
        Self {
            session,
            settings,
            window_sizes: &WINDOW_SIZES,
            overlay: None,
            watched: None,
            levels: levels.clone(),
            bookmark: None,
            is_on_hold: false,
            example: None,
            limit,
            has_ended: false,
            achieved: Progress::default(),
            painter: Painter::new(levels),
            clock: FixedStep::new(60),
            pace: Program::start(pace().map(Status::output).boxed()),
            rewinder: Program::start(rewinder().map(Status::output).boxed()),
            motion: Motion::Forward,
            invitations: Program::start(invitations().boxed()),
            menu: None,
            device: Device::default(),
            note: None,
        }
    }

    /// For a person to watch `pads` being played in `session`. Escape ends that.
    pub fn watching(levels: &Levels, session: Session, settings: Settings, pads: Vec<Pad>) -> Self {
        let limit = pads.len().saturating_sub(session.first_frame());
        let shell = Self::playing(levels, session, settings, limit);
        Self { watched: Some(pads), ..shell }
    }

    /// Goes on with another game.
    pub fn restart(&mut self, levels: &Levels, session: Session) {
        self.painter = Painter::new(levels);
        self.levels = levels.clone();
        self.session = session;
        self.bookmark = None;
        self.example = None;
        self.note = None;
        self.achieved = Progress::default();
    }

    /// Shows `news` over the game for `time`, or until the next restart.
    pub fn tell(&mut self, news: String, time: Duration) {
        self.note = Some(Program::start(wait(time.into()).showing(news).boxed()));
    }

    /// Stops play at this very frame, until the player does something. A menu needs no stopping.
    pub fn hold(&mut self) {
        let now = self.session.now();
        self.is_on_hold = now.frame.view.scene.is_some() && !now.is_paused();
    }

    /// Whether the game waits for the player, on hold or for a single step.
    pub fn is_held(&self) -> bool {
        self.is_on_hold || self.pace.output == Pace::Stepping
    }

    /// Whether it runs in slow motion.
    pub fn is_slow(&self) -> bool {
        self.pace.output == Pace::Slow
    }

    /// Does what the button for slow motion does.
    pub fn slow_down(&mut self) {
        self.obey(Press { control: Control::Key("F2"), action: Some(Action::Slow) });
    }

    /// The news that is showing.
    pub fn note(&self) -> Option<&str> {
        shown(self.note.as_ref()).map(String::as_str)
    }

    /// Whether the player has quit, or the last frame is played.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The gems and best times of the frames so far, even those that were rewound.
    pub fn achieved(&self) -> Progress {
        self.achieved
    }

    /// The frame as the player sees it, whose best times are those that are kept.
    pub fn frame(&self) -> Frame {
        self.session.now().frame.clone().with_times_of(self.achieved)
    }

    /// The options, while they are open.
    pub fn menu(&self) -> Option<&OptionsMenu> {
        shown(self.menu.as_ref())
    }

    /// The invitation that is showing.
    pub fn invitation(&self) -> Option<Invitation> {
        let screen = &self.session.now().frame.view.screen;
        self.invitations.output.filter(|_| *screen == Screen::Play && self.watched.is_none())
    }

    /// The music that should be playing.
    pub fn tune(&self) -> Option<Tune> {
        Tune::of(&self.session.now().frame, 0)
    }

    /// Acts on the controls, plays the frames that are due, and gives the sounds that start.
    pub fn advance(&mut self, elapsed: Duration, controls: &mut Controls) -> Vec<Sound> {
        let sounds = self.run(elapsed, controls);
        let screen = &self.session.now().frame.view.screen;
        controls.is_in_menus =
            matches!(screen, Screen::Title { .. } | Screen::Pause(..) | Screen::Special(_));
        sounds
    }

    fn run(&mut self, elapsed: Duration, controls: &mut Controls) -> Vec<Sound> {
        if let Some(note) = &mut self.note {
            note.step(elapsed, ());
        }
        let presses = controls.take_presses();
        if let Some(press) = presses.last() {
            self.device = press.control.device();
        }
        if self.menu.is_some() {
            return self.run_menu(elapsed, &presses, controls);
        }
        let mut sounds = Vec::new();
        for press in &presses {
            self.end_hold(*press, controls);
            self.obey(*press);
            sounds.extend(self.steer_title(*press, controls));
        }
        sounds.extend(self.run_game(elapsed, &presses, controls));
        sounds
    }

    fn run_game(
        &mut self,
        elapsed: Duration,
        presses: &[Press],
        controls: &mut Controls,
    ) -> Vec<Sound> {
        let frame = &self.session.now().frame;
        let rewinds = controls.is_held(Action::Rewind) && frame.view.scene.is_some();
        self.rewinder.step(elapsed, rewinds);
        self.motion = match self.rewinder.output {
            Motion::Waiting(_) if matches!(frame.view.screen, Screen::Pause(..)) => Motion::Forward,
            motion => motion,
        };
        self.invitations.step(elapsed, Doings::of(frame, self.overlay.is_some(), rewinds));

        let slowness = if self.pace.output == Pace::Full { 1 } else { 4 };
        let due = self.clock.advance(Time::from(elapsed) / slowness).count();
        let steps = presses.iter().filter(|press| press.action == Some(Action::Step)).count();
        self.run_example(due);
        match (self.motion, self.pace.output) {
            _ if self.is_on_hold => Vec::new(),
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

    /// The press that ends a hold is played too, but for Start, which would only pause again.
    fn end_hold(&mut self, press: Press, controls: &mut Controls) {
        if !self.is_on_hold || matches!(press.action, None | Some(Action::Scripts | Action::Slow)) {
            return;
        }
        self.is_on_hold = false;
        if press.action == Some(Action::Game(Button::Start)) {
            controls.swallow_action(Action::Game(Button::Start));
        }
    }

    fn obey(&mut self, press: Press) {
        self.has_ended |= press.control == Control::ESCAPE && self.watched.is_some();
        if press.action == Some(Action::Scripts) {
            self.overlay = self.session.now().subject_after(self.overlay);
        }
        self.pace.step(Duration::ZERO, Fired(press));
    }

    fn play(&mut self, frames: usize, controls: &mut Controls) -> Vec<Sound> {
        let mut sounds = Vec::new();
        for _ in 0..frames {
            let number = self.session.recording().pads.len();
            let played = number - self.session.first_frame();
            self.has_ended |= played >= self.limit || number >= MAX_FRAMES;
            if self.has_ended || self.menu.is_some() {
                break;
            }
            let live = controls.sample();
            let frame = self.session.step(self.watched.as_ref().map_or(live, |pads| pads[number]));
            self.achieved = self.achieved.merged(frame.progress);
            sounds.extend(frame.sounds.iter().copied());
            for request in frame.requests.iter() {
                match request {
                    Request::Quit => self.has_ended = true,
                    Request::Options if self.watched.is_some() => {}
                    Request::Options => {
                        let menu = options(self.settings.clone(), self.window_sizes);
                        self.menu = Some(Program::start(menu.boxed()));
                    }
                }
            }
            self.move_bookmark();
        }
        sounds
    }

    fn run_menu(
        &mut self,
        elapsed: Duration,
        presses: &[Press],
        controls: &mut Controls,
    ) -> Vec<Sound> {
        let Some(script) = &mut self.menu else { return Vec::new() };
        script.step(elapsed, Quiet);
        let mut sounds = Vec::new();
        for press in presses {
            let row = shown(Some(script)).map(|menu| menu.row);
            script.step(Duration::ZERO, Fired(*press));
            let Running(menu) = &script.output else {
                self.menu = None;
                break;
            };
            if Some(menu.row) != row || menu.settings != self.settings {
                sounds.push(Sound::Blip);
            }
            self.settings.clone_from(&menu.settings);
        }
        controls.bindings.clone_from(&self.settings.bindings);
        // The press that closes the options must not also work the menu behind them.
        controls.swallow();
        sounds
    }
}

/// What a task shows, if there is one and it is still running.
fn shown<I: Data, Y>(task: Option<&Program<I, Status<Y, ()>>>) -> Option<&Y> {
    match &task?.output {
        Running(shown) => Some(shown),
        Done(()) => None,
    }
}
