//! macOS.

use minifb::Key;
use objc2::MainThreadMarker;
use objc2_app_kit::{NSApplication, NSEvent, NSEventModifierFlags};

use super::Stroke;

pub struct Desktop;

impl Desktop {
    pub fn connect() -> Self {
        Self
    }

    pub fn prepare() {}

    /// minifb cannot tell.
    pub fn screen_size(&self) -> Option<(usize, usize)> {
        None
    }

    pub fn corner_of(&self, window: &minifb::Window) -> Option<(isize, isize)> {
        Some(window.get_position())
    }

    /// minifb cannot tell.
    pub fn gives_focus_to(&self, _: &mut minifb::Window) -> bool {
        true
    }

    /// Takes Quit out of the menu that minifb makes with its first window, since it ends the process
    /// before anything is saved. Cmd-Q then reaches the window.
    pub fn take_over_quitting() {
        let application = MainThreadMarker::new().map(NSApplication::sharedApplication);
        let Some(bar) = application.and_then(|application| application.mainMenu()) else { return };
        for menu in bar.itemArray().to_vec().iter().filter_map(|title| title.submenu()) {
            for item in menu.itemArray().to_vec() {
                if item.keyEquivalent().to_string() == "q" {
                    menu.removeItem(&item);
                }
            }
        }
    }

    /// Whether this press, which is being reported right now, is Cmd-Q.
    pub fn is_quit(stroke: Stroke) -> bool {
        stroke == Stroke::Character('q'.into())
            && NSEvent::modifierFlags_class().contains(NSEventModifierFlags::Command)
    }

    pub fn unreported_keys(&self) -> Vec<(Key, bool)> {
        Vec::new()
    }
}
