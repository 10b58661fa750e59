//! The real `burr` binary in a real window, driven by an emulated gamepad and by typed keys.
//!
//! These need Xvfb, xdotool, umockdev, Weston and Tiled, so they run only through `tests/run`, which
//! installs those and names the binary in `BURR`.
#![cfg(target_os = "linux")]

mod continuing;
mod editing;
mod files;
mod pads;
mod rig;
mod sound;
mod tiled;
mod window;
