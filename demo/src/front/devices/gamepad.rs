//! Gamepads, through gilrs. Any number may come and go.

use gilrs::{Axis, Button as Physical, EventType, Gilrs};

use super::controls::{Action, Controls, Source};
use crate::pad::Button;

/// How far the stick must lean. A pad's own dead zone can be almost nothing.
const DEAD_ZONE: f32 = 0.4;
/// Up and down need more, so that a run does not turn into a roll by accident.
const UPRIGHT_DEAD_ZONE: f32 = 0.6;

pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        Self(Gilrs::new().inspect_err(|error| warn!("playing without gamepads: {error}")).ok())
    }

    pub fn poll(&mut self, controls: &mut Controls) {
        while let Some(event) = self.0.as_mut().and_then(Gilrs::next_event) {
            let mut set = |code, action: Option<Action>, down| {
                action
                    .into_iter()
                    .for_each(|action| controls.set(Source::Pad(event.id, code), action, down))
            };
            match event.event {
                EventType::ButtonPressed(button, code) => set(code, action_of(button), true),
                EventType::ButtonReleased(button, code) => set(code, action_of(button), false),
                EventType::AxisChanged(
                    axis @ (Axis::LeftStickX | Axis::LeftStickY),
                    lean,
                    code,
                ) => {
                    let (negative, positive, dead_zone) = if axis == Axis::LeftStickX {
                        (Button::Left, Button::Right, DEAD_ZONE)
                    } else {
                        (Button::Down, Button::Up, UPRIGHT_DEAD_ZONE)
                    };
                    set(code, Some(Action::Game(negative)), lean < -dead_zone);
                    set(code, Some(Action::Game(positive)), lean > dead_zone);
                }
                EventType::Disconnected => controls
                    .release(|source| matches!(source, Source::Pad(pad, _) if pad == event.id)),
                _ => {}
            }
        }
    }
}

fn action_of(button: Physical) -> Option<Action> {
    Some(match button {
        Physical::DPadLeft => Action::Game(Button::Left),
        Physical::DPadRight => Action::Game(Button::Right),
        Physical::DPadUp => Action::Game(Button::Up),
        Physical::DPadDown => Action::Game(Button::Down),
        Physical::South | Physical::East | Physical::North | Physical::West => {
            Action::Game(Button::Jump)
        }
        Physical::Start => Action::Game(Button::Start),
        Physical::LeftTrigger | Physical::LeftTrigger2 => Action::Rewind,
        Physical::Select => Action::Overlay,
        Physical::RightTrigger => Action::Slow,
        Physical::RightTrigger2 => Action::Step,
        _ => return None,
    })
}
