//! What minifb leaves to do on each kind of desktop. Each has a `Desktop` with the same functions.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

#[cfg(target_os = "macos")]
pub use macos::Desktop;
#[cfg(windows)]
pub use windows::Desktop;
#[cfg(all(unix, not(target_os = "macos")))]
pub use x11::Desktop;

/// A press, which minifb reports both by its key and by the character that it types.
#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Key(minifb::Key),
    Character(u32),
}
