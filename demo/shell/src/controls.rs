//! From the keys and pads that are down to one level for each action on each tick.

use std::collections::HashMap;

use animas::prelude::*;
use burr_data::pad::{Button, Pad};
use burr_data::settings::{Action, Bindings, Control};

/// How far a stick must tilt. A pad's own dead zone can be almost nothing.
const DEAD_ZONE: f32 = 0.4;
/// Up and down need more, so that a run does not turn into a roll by accident.
const UPRIGHT_DEAD_ZONE: f32 = 0.6;
/// How far it must then come back to let go, so that a tremble is one press.
const SLACK: f32 = 0.18;

/// The control at each end of an axis: first its low end, which is usually left or up.
pub type Ends = [Option<Control>; 2];

/// The ends of a stick's axis from left to right.
pub const ACROSS: Ends =
    [Some(Control::Direction(Button::Left)), Some(Control::Direction(Button::Right))];
/// The ends of its axis from up to down.
pub const UPRIGHT: Ends =
    [Some(Control::Direction(Button::Up)), Some(Control::Direction(Button::Down))];

/// Where a control is, since two pads may hold the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// The keyboard.
    Keyboard,
    /// A pad's number, and the code of one of its buttons or axes.
    Pad(usize, u32),
}

/// A control going down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    /// Which.
    pub control: Control,
    /// What it does.
    pub action: Option<Action>,
}

impl Press {
    /// Whether it would pause a level.
    pub fn pauses(&self) -> bool {
        matches!(self.action, Some(Action::Game(Button::Start | Button::Pause)))
    }
}

/// Shows `shown` until a press that is `wanted`, and ends with that. The press that started it does not count.
pub(crate) fn next_press<Y: Data + 'static>(
    wanted: fn(&Press) -> bool,
    shown: Y,
) -> impl Task<In = Event<Press>, Yield = Y, Result = Press> {
    let presses = initially(Quiet).map(move |press: Event<Press>| press.filter(wanted));
    until(on_input(presses), constant(shown))
}

/// Devices report events rather than being polled, because polling misses a tap inside one frame.
#[derive(Default)]
pub struct Controls {
    /// What each control does from its next press on.
    pub bindings: Bindings,
    /// Whether the next presses are for a menu or a special stage.
    pub(crate) is_in_menus: bool,
    /// The controls that are down, with what each is doing.
    held: HashMap<(Source, Control), Option<Action>>,
    latches: HashMap<Action, Latch>,
    /// Since [`Self::take_presses`].
    presses: Vec<Press>,
}

impl Controls {
    /// Takes in that a control is down, or up.
    pub fn set(&mut self, source: Source, control: Control, down: bool) {
        let action = if !down {
            self.held.remove(&(source, control)).flatten()
        } else if self.holds(source, control) {
            None
        } else {
            let action = if self.is_in_menus {
                self.bindings.action_in_menus(control)
            } else {
                self.bindings.action(control)
            };
            self.held.insert((source, control), action);
            self.presses.push(Press { control, action });
            action
        };
        if let Some(action) = action {
            let is_held = self.is_held(action);
            self.latches.entry(action).or_default().set(is_held);
        }
    }

    /// Takes in the `tilt` of an axis, from -1 to 1. A button is an axis that rests at -1.
    pub fn tilt(&mut self, source: Source, ends: Ends, tilt: f32) {
        for (control, tilt) in ends.into_iter().zip([-tilt, tilt]) {
            let Some(control) = control else { continue };
            let is_upright = UPRIGHT.contains(&Some(control));
            let dead_zone = if is_upright { UPRIGHT_DEAD_ZONE } else { DEAD_ZONE };
            let slack = if self.holds(source, control) { SLACK } else { 0.0 };
            self.set(source, control, tilt > dead_zone - slack);
        }
    }

    /// Lets go of everything from the sources that pass `lost`, which will send no releases.
    pub fn release(&mut self, lost: impl Fn(Source) -> bool) {
        for (source, control) in Vec::from_iter(self.held.keys().copied()) {
            if lost(source) {
                self.set(source, control, false);
            }
        }
    }

    /// Makes what is down now, or has been tapped, do nothing until it is pressed again.
    pub fn swallow(&mut self) {
        for action in self.held.values_mut() {
            *action = None;
        }
        self.latches.clear();
    }

    /// The same for one `action` alone.
    pub fn swallow_action(&mut self, action: Action) {
        for held in self.held.values_mut() {
            held.take_if(|held| *held == action);
        }
        self.latches.remove(&action);
    }

    /// Whether `control` is down on `source`.
    pub fn holds(&self, source: Source, control: Control) -> bool {
        self.held.contains_key(&(source, control))
    }

    /// Whether any control is doing `action`.
    pub fn is_held(&self, action: Action) -> bool {
        self.held.values().any(|held| *held == Some(action))
    }

    /// The presses since the last call.
    pub fn take_presses(&mut self) -> Vec<Press> {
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
