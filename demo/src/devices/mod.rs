//! The window, the keyboard, gamepads and the speakers.

#[cfg(feature = "sound")]
mod audio;
mod desktop;
#[cfg(feature = "gamepad")]
mod gamepad;
#[cfg(feature = "gamepad")]
mod mapping;
mod window;

pub use desktop::Desktop;
pub use window::{Placement, Window};
