//! A shell, and hands on its controls.

use std::time::Duration;

use burr_data::campaign::Campaign;
use burr_data::frame::Screen;
use burr_data::level::Levels;
use burr_data::notices::REWIND_FRAMES;
use burr_data::pad::Button;
use burr_data::settings::Control::{self, Direction, Key, PadButton};
use burr_data::settings::Settings;
use burr_data::setup::{Setup, Start};
use burr_levels::parse_level;
use burr_shell::{Controls, Session, Shell, Source};

use crate::common::room;

const TICK: Duration = Duration::from_nanos(16_666_667);

pub const UP: Control = Direction(Button::Up);
pub const DOWN: Control = Direction(Button::Down);
pub const A: Control = PadButton("A");
pub const REWIND: Control = Key("Backspace");

pub struct Player {
    pub shell: Shell,
    pub controls: Controls,
}

impl Player {
    /// In a room with `objects`.
    pub fn new(objects: &str) -> Self {
        Self::starting(&Levels::only(parse_level(&room(objects)).unwrap()), Start::Level(0))
    }

    pub fn at_title(levels: &Levels) -> Self {
        Self::starting(levels, Start::Title)
    }

    fn starting(levels: &Levels, start: Start) -> Self {
        let setup = Setup { campaign: Campaign::Second, start, ..Setup::default() };
        let session = Session::new(levels, setup, REWIND_FRAMES);
        let shell = Shell::playing(levels, session, Settings::default(), usize::MAX);
        let mut player = Self { shell, controls: Controls::default() };
        player.wait(2);
        player
    }

    pub fn wait(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.shell.advance(TICK, &mut self.controls);
        }
    }

    pub fn hold(&mut self, control: Control, ticks: usize) {
        self.controls.set(Source::Keyboard, control, true);
        self.wait(ticks);
        self.controls.set(Source::Keyboard, control, false);
    }

    pub fn tap(&mut self, controls: &[Control]) {
        for control in controls {
            self.hold(*control, 3);
            self.wait(3);
            self.shell.draw();
        }
    }

    pub fn frames(&self) -> usize {
        self.shell.session.recording().pads.len()
    }

    pub fn screen(&self) -> Screen {
        self.shell.session.now().frame.view.screen.clone()
    }
}
