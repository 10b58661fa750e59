//! From the keys and pads that are down to one level for each action on each tick.

use std::collections::{HashMap, HashSet};

use animas::Latch;
use minifb::Key;

use crate::pad::{Button, Pad};

/// Something that a key or a pad's button does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    Game(Button),
    Rewind,
    Overlay,
    Slow,
    Step,
    Quit,
}

/// One key, or one control of one pad.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Key(Key),
    #[cfg(feature = "gamepad")]
    Pad(gilrs::GamepadId, gilrs::ev::Code),
}

/// Letter keys follow the layout, and some layouts have none, so every action has another key too.
pub fn action_of(key: Key) -> Option<Action> {
    Some(match key {
        Key::Left | Key::A => Action::Game(Button::Left),
        Key::Right | Key::D => Action::Game(Button::Right),
        Key::Up | Key::W => Action::Game(Button::Up),
        Key::Down | Key::S => Action::Game(Button::Down),
        Key::Space | Key::Z | Key::X => Action::Game(Button::Jump),
        Key::Enter | Key::P => Action::Game(Button::Start),
        Key::Backspace | Key::R => Action::Rewind,
        Key::Tab | Key::F1 => Action::Overlay,
        Key::F2 => Action::Slow,
        Key::F3 => Action::Step,
        Key::Escape => Action::Quit,
        _ => return None,
    })
}

/// Devices report events rather than being polled, because polling misses a tap inside one frame.
#[derive(Default)]
pub struct Controls {
    held: HashSet<(Source, Action)>,
    latches: HashMap<Action, Latch>,
    /// Actions that were pressed since [`Self::take_presses`].
    presses: Vec<Action>,
}

impl Controls {
    pub fn set(&mut self, source: Source, action: Action, down: bool) {
        if !down {
            self.held.remove(&(source, action));
        } else if self.held.insert((source, action)) {
            self.presses.push(action);
        }
        let is_held = self.is_held(action);
        self.latches.entry(action).or_default().set(is_held);
    }

    /// Lets go of everything from the sources that pass `lost`, which will send no releases.
    pub fn release(&mut self, lost: impl Fn(Source) -> bool) {
        for (source, action) in self.held.clone().into_iter().filter(|(source, _)| lost(*source)) {
            self.set(source, action, false);
        }
    }

    #[cfg(feature = "gamepad")]
    pub fn holds(&self, source: Source, action: Action) -> bool {
        self.held.contains(&(source, action))
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.held.iter().any(|(_, held)| *held == action)
    }

    pub fn take_presses(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.presses)
    }

    /// The pad for one tick.
    pub fn sample(&mut self) -> Pad {
        let buttons = Button::ALL.into_iter().map(|(button, _)| button);
        buttons
            .filter(|button| self.latches.entry(Action::Game(*button)).or_default().sample())
            .collect()
    }
}
