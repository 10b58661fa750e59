//! The keys and pad buttons, by name.

use crate::pad::Button;

const KEYS: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 Left Right Up Down Space Enter Escape Tab \
    Backspace Delete Insert Home End PageUp PageDown Menu Pause Apostrophe Backquote Backslash \
    Comma Equal LeftBracket RightBracket Minus Period Semicolon Slash NumLock CapsLock ScrollLock \
    LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt LeftSuper RightSuper NumPad0 NumPad1 \
    NumPad2 NumPad3 NumPad4 NumPad5 NumPad6 NumPad7 NumPad8 NumPad9 NumPadDot NumPadSlash \
    NumPadAsterisk NumPadMinus NumPadPlus NumPadEnter";
/// As on an Xbox pad, and then the buttons of a pad that has only numbers.
const PAD_BUTTONS: &str =
    "A B X Y C Z LB LT RB RT Back Start Guide LS RS 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16";

/// What a control is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Device {
    /// The keyboard.
    #[default]
    Keyboard,
    /// Any gamepad.
    Pad,
}

impl Device {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Keyboard, Self::Pad];

    /// The names of its keys or buttons.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        match self {
            Self::Keyboard => KEYS.split_whitespace(),
            Self::Pad => PAD_BUTTONS.split_whitespace(),
        }
    }

    /// Its control of this name, in either letter case.
    pub fn control(self, name: &str) -> Option<Control> {
        let name = self.names().find(|own| own.eq_ignore_ascii_case(name))?;
        Some(match self {
            Self::Keyboard => Control::Key(name),
            Self::Pad => Control::PadButton(name),
        })
    }
}

/// Something that the player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    /// A key.
    Key(&'static str),
    /// A pad's button or trigger.
    PadButton(&'static str),
    /// A direction of the d-pad or the left stick.
    Direction(Button),
}

impl Control {
    /// The key that always pauses.
    pub const ESCAPE: Self = Self::Key("Escape");

    /// What it is on.
    pub fn device(self) -> Device {
        match self {
            Self::Key(_) => Device::Keyboard,
            Self::PadButton(_) | Self::Direction(_) => Device::Pad,
        }
    }

    /// What the player calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Key(name) | Self::PadButton(name) => name,
            Self::Direction(_) => "stick",
        }
    }

    /// Whether the options can change what it does.
    pub fn can_be_bound(self) -> bool {
        self != Self::ESCAPE && !matches!(self, Self::Direction(_))
    }
}
