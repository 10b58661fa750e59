//! Windows.

use minifb::Key;
use winsafe::co::{SM, VK};
use winsafe::{GetKeyState, GetSystemMetrics, SetProcessDPIAware};

use super::Stroke;

const UNREPORTED_KEYS: [(Key, VK); 7] = [
    (Key::LeftAlt, VK::LMENU),
    (Key::RightAlt, VK::RMENU),
    (Key::LeftSuper, VK::LWIN),
    (Key::RightSuper, VK::RWIN),
    (Key::F13, VK::F13),
    (Key::F14, VK::F14),
    (Key::F15, VK::F15),
];

pub struct Desktop;

impl Desktop {
    pub fn connect() -> Self {
        Self
    }

    /// Asks for sizes in real pixels. Otherwise a screen that is scaled to 150% enlarges the window,
    /// which blurs it and may push it over the edge.
    pub fn prepare() {
        // It fails if the player has chosen how this program is scaled, and that choice stands.
        let _ = SetProcessDPIAware();
    }

    /// The size of the main screen, in pixels.
    pub fn screen_size(&self) -> Option<(usize, usize)> {
        let length = |metric: SM| usize::try_from(GetSystemMetrics(metric)).ok();
        length(SM::CXSCREEN).zip(length(SM::CYSCREEN))
    }

    pub fn corner_of(&self, window: &minifb::Window) -> Option<(isize, isize)> {
        Some(window.get_position())
    }

    pub fn gives_focus_to(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }

    /// minifb keeps Alt+F4 from the system already.
    pub fn take_over_quitting() {}

    /// Whether this press, which is being reported right now, is Alt+F4.
    pub fn is_quit(stroke: Stroke) -> bool {
        stroke == Stroke::Key(Key::F4) && is_down(VK::MENU)
    }

    /// The keys that minifb never reports, and whether each is down.
    pub fn unreported_keys(&self) -> Vec<(Key, bool)> {
        UNREPORTED_KEYS.map(|(key, code)| (key, is_down(code))).to_vec()
    }
}

/// As of the last message that the window has read.
fn is_down(key: VK) -> bool {
    let (is_down, _is_toggled) = GetKeyState(key);
    is_down
}
