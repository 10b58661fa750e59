//! Linux and the BSDs, where minifb may also use Wayland.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use minifb::Key;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, InputFocus};
use x11rb::rust_connection::RustConnection;

use super::Stroke;

const NO_INPUT_METHOD: &str = "@im=none";

/// The X server, if there is one.
pub struct Desktop(Option<RustConnection>);

impl Desktop {
    pub fn connect() -> Self {
        Self(x11rb::connect(None).ok().map(|(connection, _)| connection))
    }

    /// Starts the program afresh if its environment would spoil the window. Call it before anything is read.
    ///
    /// minifb crashes if `XMODIFIERS` names an input method that is not running, and the game takes no
    /// text. It also prefers Wayland, where GNOME gives it no title bar, to XWayland, where all do.
    /// A program cannot safely change its own environment.
    pub fn prepare() {
        let names_input_method =
            env::var_os("XMODIFIERS").is_some_and(|name| name != NO_INPUT_METHOD);
        let has_both = env::var_os("WAYLAND_DISPLAY").is_some() && Self::connect().0.is_some();
        if !names_input_method && !has_both {
            return;
        }
        let Ok(program) = env::current_exe() else { return };
        let mut again = Command::new(program);
        again.args(env::args_os().skip(1)).env("XMODIFIERS", NO_INPUT_METHOD);
        if has_both {
            again.env_remove("WAYLAND_DISPLAY");
        }
        let error = again.exec();
        warn!("cannot start again with other settings for the display: {error}");
    }

    /// The size of the screen, in pixels. Several monitors count as one.
    pub fn screen_size(&self) -> Option<(usize, usize)> {
        let screen = self.0.as_ref()?.setup().roots.first()?;
        Some((screen.width_in_pixels.into(), screen.height_in_pixels.into()))
    }

    /// The upper left corner of the frame round `window`. minifb's own answer is off by the frame.
    pub fn corner_of(&self, window: &minifb::Window) -> Option<(isize, isize)> {
        let server = self.0.as_ref()?;
        let mut frame = window.get_window_handle() as u32;
        loop {
            let tree = server.query_tree(frame).ok()?.reply().ok()?;
            if tree.parent == tree.root {
                let geometry = server.get_geometry(frame).ok()?.reply().ok()?;
                return Some((geometry.x.into(), geometry.y.into()));
            }
            frame = tree.parent;
        }
    }

    /// With no window manager, as in a kiosk, no window is ever given the focus, so ours counts as having it.
    pub fn gives_focus_to(&self, window: &mut minifb::Window) -> bool {
        let focus = || Some(self.0.as_ref()?.get_input_focus().ok()?.reply().ok()?.focus);
        // minifb learns of a new focus a picture later than the server.
        let ours = [InputFocus::POINTER_ROOT.into(), window.get_window_handle() as u32];
        window.is_active() || focus().is_some_and(|focus| ours.contains(&focus))
    }

    /// The window manager has the shortcut.
    pub fn take_over_quitting() {}

    pub fn is_quit(_: Stroke) -> bool {
        false
    }

    /// minifb reports them all.
    pub fn unreported_keys(&self) -> Vec<(Key, bool)> {
        Vec::new()
    }
}
