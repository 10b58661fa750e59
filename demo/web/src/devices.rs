//! From the browser's names for keys and pad buttons to ours.

use burr_data::pad::Button;
use burr_data::settings::{Control, Device};

/// The buttons of the Gamepad API's standard layout, in its order.
const STANDARD_BUTTONS: [Control; 17] = [
    Control::PadButton("A"),
    Control::PadButton("B"),
    Control::PadButton("X"),
    Control::PadButton("Y"),
    Control::PadButton("LB"),
    Control::PadButton("RB"),
    Control::PadButton("LT"),
    Control::PadButton("RT"),
    Control::PadButton("Back"),
    Control::PadButton("Start"),
    Control::PadButton("LS"),
    Control::PadButton("RS"),
    Control::Direction(Button::Up),
    Control::Direction(Button::Down),
    Control::Direction(Button::Left),
    Control::Direction(Button::Right),
    Control::PadButton("Guide"),
];

/// The button at `index`, from 0. On a pad that the browser does not know, buttons have only numbers.
pub fn pad_button(index: usize, is_standard: bool) -> Option<Control> {
    if is_standard {
        STANDARD_BUTTONS.get(index).copied()
    } else {
        Device::Pad.control(&(index + 1).to_string())
    }
}

/// The key with this `KeyboardEvent.code`, which names its place on a US keyboard.
pub fn key(code: &str) -> Option<Control> {
    let name = match code {
        "AltLeft" => "LeftAlt",
        "AltRight" => "RightAlt",
        "BracketLeft" => "LeftBracket",
        "BracketRight" => "RightBracket",
        "ContextMenu" => "Menu",
        "ControlLeft" => "LeftCtrl",
        "ControlRight" => "RightCtrl",
        "MetaLeft" => "LeftSuper",
        "MetaRight" => "RightSuper",
        "NumpadAdd" => "NumPadPlus",
        "NumpadDecimal" => "NumPadDot",
        "NumpadDivide" => "NumPadSlash",
        "NumpadMultiply" => "NumPadAsterisk",
        "NumpadSubtract" => "NumPadMinus",
        "Quote" => "Apostrophe",
        "ShiftLeft" => "LeftShift",
        "ShiftRight" => "RightShift",
        _ => {
            let short = ["Key", "Digit", "Arrow"].iter().find_map(|kind| code.strip_prefix(kind));
            short.unwrap_or(code)
        }
    };
    Device::Keyboard.control(name)
}
