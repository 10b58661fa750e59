//! Gamepads, through gilrs. Any number may come and go.
//!
//! Every control is read as an axis from -1 to 1, each end of which may do something. A button rests at -1.

use burr_data::pad::Button;
use burr_data::settings::{Control, Device};
use burr_shell::{ACROSS, Controls, Ends, Source, UPRIGHT};
use gilrs::ev::Code;
use gilrs::{Axis, Button as Physical, EventType, Gamepad, Gilrs, GilrsBuilder, MappingSource};

use super::mapping::{ends_of, mapping_for};

pub struct Gamepads {
    gilrs: Option<Gilrs>,
    /// The player's own mappings, which gilrs reads too.
    custom: String,
}

impl Gamepads {
    pub fn open() -> Self {
        let gilrs = GilrsBuilder::new().with_default_filters(false).build();
        Self {
            gilrs: gilrs.inspect_err(|error| warn!("playing without gamepads: {error}")).ok(),
            custom: std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default(),
        }
    }

    /// Passes on what has happened, or without `has_focus` drops it.
    pub fn poll(&mut self, controls: &mut Controls, has_focus: bool) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event() {
            let pad = gilrs.gamepad(event.id);
            let number = usize::from(event.id);
            let (code, tilt, (name, usual)) = match event.event {
                EventType::ButtonChanged(button, value, code) => {
                    (code, value * 2.0 - 1.0, of_button(&pad, button, code))
                }
                // gilrs turns these two over, so that up is positive.
                EventType::AxisChanged(Axis::LeftStickY, value, code) => {
                    (code, -value, ("lefty", UPRIGHT))
                }
                EventType::AxisChanged(Axis::DPadY, value, code) => {
                    (code, -value, ("haty", UPRIGHT))
                }
                EventType::AxisChanged(Axis::LeftStickX, value, code) => {
                    (code, value, ("leftx", ACROSS))
                }
                EventType::AxisChanged(Axis::DPadX, value, code) => (code, value, ("hatx", ACROSS)),
                EventType::Disconnected => {
                    controls
                        .release(|source| matches!(source, Source::Pad(pad, _) if pad == number));
                    continue;
                }
                _ => continue,
            };
            if has_focus {
                let ends = ends_of(mapping_for(pad.uuid(), &self.custom), name).unwrap_or(usual);
                controls.tilt(Source::Pad(number, code.into_u32()), ends, tilt);
            }
        }
    }
}

/// A button's name in a mapping, if that can say more about it, and its usual controls.
fn of_button(pad: &Gamepad<'_>, button: Physical, code: Code) -> (&'static str, Ends) {
    // gilrs names a d-pad's axis after just one of its ends.
    let direction = |own: Button, opposite: Physical, axis: Ends| {
        let is_axis = may_be_axis(code) && pad.button_code(opposite).is_none();
        if is_axis { axis } else { [None, Some(Control::Direction(own))] }
    };
    match button {
        Physical::DPadLeft => ("dpleft", direction(Button::Left, Physical::DPadRight, ACROSS)),
        Physical::DPadRight => ("dpright", direction(Button::Right, Physical::DPadLeft, ACROSS)),
        Physical::DPadUp => ("dpup", direction(Button::Up, Physical::DPadDown, UPRIGHT)),
        Physical::DPadDown => ("dpdown", direction(Button::Down, Physical::DPadUp, UPRIGHT)),
        Physical::LeftTrigger2 => ("lefttrigger", [None, control_of(pad, button, code)]),
        Physical::RightTrigger2 => ("righttrigger", [None, control_of(pad, button, code)]),
        _ => ("", [None, control_of(pad, button, code)]),
    }
}

fn may_be_axis(code: Code) -> bool {
    const EV_ABS: u32 = 3;
    !cfg!(target_os = "linux") || code.into_u32() >> 16 == EV_ABS
}

/// A button's number, from 1 to 16. Only macOS's codes count from 1 already.
fn number_of(code: Code) -> u32 {
    let first = u32::from(cfg!(target_os = "macos"));
    code.into_u32().wrapping_sub(first) % 16 + 1
}

fn control_of(pad: &Gamepad<'_>, button: Physical, code: Code) -> Option<Control> {
    let has_start = pad.button_code(Physical::Start).is_some();
    let is_unknown = pad.mapping_source() != MappingSource::SdlMappings;
    if is_unknown && !has_start {
        // Its buttons have only numbers.
        return Device::Pad.control(&number_of(code).to_string());
    }
    Some(Control::PadButton(match button {
        Physical::South => "A",
        Physical::East => "B",
        Physical::West => "X",
        Physical::North => "Y",
        Physical::C => "C",
        Physical::Z => "Z",
        Physical::Start => "Start",
        Physical::Select | Physical::Mode | Physical::Unknown if !has_start => "Start",
        Physical::Select => "Back",
        Physical::Mode => "Guide",
        Physical::LeftTrigger => "LB",
        Physical::LeftTrigger2 => "LT",
        Physical::RightTrigger => "RB",
        Physical::RightTrigger2 => "RT",
        Physical::LeftThumb => "LS",
        Physical::RightThumb => "RS",
        _ => return None,
    }))
}
