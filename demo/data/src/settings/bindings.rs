//! What each key and pad button does.

use super::{Control, Device};
use crate::pad::Button;

/// Something that a key or a pad's button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Holds one of the game's buttons.
    Game(Button),
    /// Runs the game backwards.
    Rewind,
    /// Shows the next script.
    Scripts,
    /// Turns slow motion on or off.
    Slow,
    /// Plays one frame.
    Step,
}

impl Action {
    /// Those that can be bound, each with its name in a file.
    pub const ALL: [(Self, &str); 10] = [
        (Self::Game(Button::Left), "left"),
        (Self::Game(Button::Right), "right"),
        (Self::Game(Button::Up), "up"),
        (Self::Game(Button::Down), "down"),
        (Self::Game(Button::Jump), "jump"),
        (Self::Game(Button::Start), "pause"),
        (Self::Rewind, "rewind"),
        (Self::Scripts, "scripts"),
        (Self::Slow, "slow"),
        (Self::Step, "step"),
    ];

    /// Its name on the screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::Game(Button::Left) => "Left",
            Self::Game(Button::Right) => "Right",
            Self::Game(Button::Up) => "Up",
            Self::Game(Button::Down) => "Down, roll",
            Self::Game(Button::Jump) => "Jump",
            Self::Game(Button::Start | Button::Pause) => "Pause",
            Self::Rewind => "Rewind",
            Self::Scripts => "Scripts",
            Self::Slow => "Slow motion",
            Self::Step => "Single step",
        }
    }

    /// Whether the stick and the d-pad do it.
    pub fn is_direction(self) -> bool {
        matches!(self, Self::Game(Button::Left | Button::Right | Button::Up | Button::Down))
    }

    /// Letter keys follow the layout, and some layouts have none, so each action has another key too.
    fn usual_controls(self, device: Device) -> impl Iterator<Item = Control> {
        let [keys, buttons] = match self {
            Self::Game(Button::Left) => ["Left A", ""],
            Self::Game(Button::Right) => ["Right D", ""],
            Self::Game(Button::Up) => ["Up W", ""],
            Self::Game(Button::Down) => ["Down S", ""],
            Self::Game(Button::Jump) => ["Space Z X", "A B X Y C Z"],
            Self::Game(Button::Start) => ["Enter P", "Start"],
            Self::Game(Button::Pause) => ["", ""],
            Self::Rewind => ["Backspace R", "LB LT"],
            Self::Scripts => ["Tab F1", "Back"],
            Self::Slow => ["F2", "RB"],
            Self::Step => ["F3", "RT"],
        };
        let names = if device == Device::Keyboard { keys } else { buttons };
        names.split_whitespace().filter_map(move |name| device.control(name))
    }
}

const JUMP: Action = Action::Game(Button::Jump);
const START: Action = Action::Game(Button::Start);

/// The controls of each action. A control does at most one thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(Vec<(Control, Action)>);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self(Vec::new());
        for device in Device::ALL {
            bindings.reset(device);
        }
        bindings
    }
}

impl Bindings {
    /// What `control` does.
    pub fn action(&self, control: Control) -> Option<Action> {
        self.owner(control).or_else(|| unbound_action(control))
    }

    /// What `control` does in a menu or a special stage. There is nothing to jump over there, so an
    /// arrow or W that has been given to jump steers as usual.
    pub fn action_in_menus(&self, control: Control) -> Option<Action> {
        match (self.action(control), control) {
            (Some(JUMP), Control::Key("W")) => Some(Action::Game(Button::Up)),
            (Some(JUMP), Control::Key("Left" | "Right" | "Up" | "Down")) => unbound_action(control),
            (action, _) => action,
        }
    }

    /// The first control on `device` that chooses in a menu.
    pub fn chooser(&self, device: Device) -> Option<Control> {
        let chooses =
            |control: &Control| matches!(self.action_in_menus(*control), Some(JUMP | START));
        let bound = [JUMP, START].map(|action| self.controls(action, device)).concat();
        bound.into_iter().chain(device.control("Enter")).find(chooses)
    }

    /// The controls that `action` has on `device`.
    pub fn controls(&self, action: Action, device: Device) -> Vec<Control> {
        let own = self.0.iter().filter(|(_, own)| *own == action);
        own.map(|(control, _)| *control).filter(|control| control.device() == device).collect()
    }

    /// The name of the first of those, for a hint.
    pub fn name(&self, action: Action, device: Device) -> &'static str {
        self.controls(action, device).first().map_or("(not set)", |control| control.name())
    }

    /// Makes `control` the only one of its device for `action`. Another action that would be left
    /// with none gets those that `action` had.
    ///
    /// # Errors
    ///
    /// That other action, if there are none to give it. Nothing changes then.
    pub fn rebind(&mut self, action: Action, control: Control) -> Result<(), Action> {
        let device = control.device();
        let old = self.controls(action, device);
        let robbed = self.owner(control).filter(|other| *other != action);
        if let Some(other) = robbed
            && self.controls(other, device) == [control]
            && !(device == Device::Pad && other.is_direction())
        {
            if old.is_empty() {
                return Err(other);
            }
            self.set(other, device, &old);
        }
        self.set(action, device, &[control]);
        Ok(())
    }

    /// Gives every action its usual controls on `device`.
    pub(super) fn reset(&mut self, device: Device) {
        for (action, _) in Action::ALL {
            self.set(action, device, &Vec::from_iter(action.usual_controls(device)));
        }
    }

    /// Gives `action` exactly these `controls` on `device`, and takes them from any other.
    pub(super) fn set(&mut self, action: Action, device: Device, controls: &[Control]) {
        self.0.retain(|(control, own)| {
            let is_replaced = *own == action && control.device() == device;
            !is_replaced && !controls.contains(control)
        });
        self.0.extend(controls.iter().map(|control| (*control, action)));
        // One order, so that the same bindings are equal however they came about.
        let place = |action: Action| Action::ALL.iter().position(|(own, _)| *own == action);
        self.0.sort_by_key(|(control, action)| (place(*action), control.device() as u8));
    }

    fn owner(&self, control: Control) -> Option<Action> {
        self.0.iter().find(|(own, _)| *own == control).map(|(_, action)| *action)
    }
}

/// What a control does when no action has it, so that the menus stay in reach.
fn unbound_action(control: Control) -> Option<Action> {
    Some(match control {
        Control::Direction(direction) => Action::Game(direction),
        Control::ESCAPE => Action::Game(Button::Pause),
        Control::Key("Enter" | "NumPadEnter") => Action::Game(Button::Start),
        Control::Key("Left") => Action::Game(Button::Left),
        Control::Key("Right") => Action::Game(Button::Right),
        Control::Key("Up") => Action::Game(Button::Up),
        Control::Key("Down") => Action::Game(Button::Down),
        Control::Key(_) => return None,
        // On most pads with only numbers, the face buttons come first and Start comes late.
        Control::PadButton(name) => match name.parse::<u8>().ok()? {
            1..=4 => Action::Game(Button::Jump),
            5 | 6 => Action::Rewind,
            _ => Action::Game(Button::Start),
        },
    })
}
