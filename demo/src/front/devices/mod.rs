//! The window, the keyboard, gamepads and the speakers.

#[cfg(feature = "sound")]
mod audio;
mod controls;
#[cfg(feature = "gamepad")]
mod gamepad;
mod window;

pub use controls::Action;
pub use window::Window;
