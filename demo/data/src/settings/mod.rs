//! What the player sets in the options.

mod bindings;
mod control;
mod file;
mod menu;

pub use bindings::{Action, Bindings};
pub use control::{Control, Device};
pub use menu::{OptionsMenu, Row};

/// The loudest volume.
pub const FULL_VOLUME: u8 = 10;
/// The window's sizes, in pixels: whole multiples of the picture's.
pub const WINDOW_SIZES: [(usize, usize); 3] = [(1280, 720), (1920, 1080), (2560, 1440)];

/// Those of [`WINDOW_SIZES`] that fit on a screen of this size, and always the smallest.
pub fn window_sizes_within(screen: (usize, usize)) -> &'static [(usize, usize)] {
    let fitting =
        WINDOW_SIZES.partition_point(|(width, height)| *width <= screen.0 && *height <= screen.1);
    &WINDOW_SIZES[..fitting.max(1)]
}

/// The options. None of them changes the rules, so a recording holds none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The music's volume, up to [`FULL_VOLUME`].
    pub music: u8,
    /// The volume of the sound effects.
    pub effects: u8,
    /// One of [`WINDOW_SIZES`].
    pub window: (usize, usize),
    /// What each key and button does.
    pub bindings: Bindings,
}

impl Settings {
    /// The chosen size of the window or, if that is not among `sizes`, the last of those.
    pub fn window_among(&self, sizes: &[(usize, usize)]) -> (usize, usize) {
        match sizes {
            [.., largest] if !sizes.contains(&self.window) => *largest,
            _ => self.window,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music: 7,
            effects: FULL_VOLUME,
            window: WINDOW_SIZES[0],
            bindings: Bindings::default(),
        }
    }
}
