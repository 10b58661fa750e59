//! The window, with the devices and the clock that go with it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use burr_data::frame::Sound;
use burr_data::settings::{Control, Device, Settings, WINDOW_SIZES, window_sizes_within};
use burr_shell::{Controls, Source};
use burr_show::audio::Mix;
use burr_show::draw::pack;
use minifb::{InputCallback, Key, ScaleMode, WindowOptions};
use serde::{Deserialize, Serialize};
use tiny_skia::Pixmap;

use super::desktop::{Desktop, Stroke};

/// Pictures a second, at most. The game ticks at 60 Hz by its own clock, and is drawn between ticks.
const PICTURE_RATE: usize = 144;
/// One picture for each tick. minifb falls a little short of the rate that it is given.
const SPARING_RATE: usize = 61;

struct Keys {
    sender: Sender<(Key, bool)>,
    interrupted: Arc<AtomicBool>,
}

impl Keys {
    fn notice(&self, stroke: Stroke) {
        if Desktop::is_quit(stroke) {
            self.interrupted.store(true, Ordering::Relaxed);
        }
    }
}

impl InputCallback for Keys {
    fn add_char(&mut self, character: u32) {
        self.notice(Stroke::Character(character));
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        if down {
            self.notice(Stroke::Key(key));
        }
        let _ = self.sender.send((key, down));
    }
}

/// Where a window is, so that another can take its place.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Placement {
    corner: Option<(isize, isize)>,
    size: (usize, usize),
}

pub struct Window {
    window: minifb::Window,
    /// The size that it was opened at. The player may have dragged it to another.
    size: (usize, usize),
    /// Those that fit on the screen.
    pub sizes: &'static [(usize, usize)],
    buffer: Vec<u32>,
    keys: Receiver<(Key, bool)>,
    desktop: Desktop,
    interrupted: Arc<AtomicBool>,
    last_poll: Instant,
    /// Whether it had the focus at the poll before the last, and at the last.
    focus: [bool; 2],
    pub controls: Controls,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepad::Gamepads,
    #[cfg(feature = "sound")]
    speakers: super::audio::Speakers,
}

impl Window {
    pub fn open(settings: &Settings, placement: Option<Placement>) -> Result<Self> {
        let desktop = Desktop::connect();
        let sizes = desktop.screen_size().map_or(&WINDOW_SIZES[..], window_sizes_within);
        let size = settings.window_among(sizes);
        let interrupted = Arc::new(AtomicBool::new(false));
        let (mut window, keys) =
            open(placement.map_or(size, |placement| placement.size), &interrupted)?;
        if let Some((x, y)) = placement.and_then(|placement| placement.corner) {
            window.set_position(x, y);
        }
        let mut controls = Controls::default();
        controls.bindings.clone_from(&settings.bindings);
        // Ctrl-C ends the game as closing the window does, so that the recording is written.
        let flag = interrupted.clone();
        ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed))?;
        Ok(Self {
            window,
            size,
            sizes,
            buffer: Vec::new(),
            keys,
            desktop,
            interrupted,
            controls,
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepad::Gamepads::open(),
            #[cfg(feature = "sound")]
            speakers: super::audio::Speakers::open(),
            last_poll: Instant::now(),
            focus: [false; 2],
        })
    }

    pub fn placement(&self) -> Placement {
        Placement { corner: self.desktop.corner_of(&self.window), size: self.window.get_size() }
    }

    /// Whether the last poll found that the player has just turned to another window.
    pub fn has_lost_focus(&self) -> bool {
        self.focus == [true, false]
    }

    /// Draws only as often as the game ticks while the processor `is_needed` for other work.
    pub fn spare_processor(&mut self, is_needed: bool) {
        self.window.set_target_fps(if is_needed { SPARING_RATE } else { PICTURE_RATE });
    }

    /// minifb cannot resize a window, so this opens another in its place.
    pub fn resize(&mut self, settings: &Settings) -> Result<()> {
        let size = settings.window_among(self.sizes);
        if std::mem::replace(&mut self.size, size) != size {
            (self.window, self.keys) = open(size, &self.interrupted)?;
            self.controls.release(|source| source == Source::Keyboard);
        }
        Ok(())
    }

    /// Reads the devices into the controls. Gives the time since the last call, or `None` to quit.
    pub fn poll(&mut self) -> Option<Duration> {
        let unreported = if self.focus[1] { self.desktop.unreported_keys() } else { Vec::new() };
        for (key, down) in self.keys.try_iter().chain(unreported) {
            if let Some(control) = control_of(key) {
                self.controls.set(Source::Keyboard, control, down);
            }
        }
        let has_focus = self.desktop.gives_focus_to(&mut self.window);
        self.focus = [self.focus[1], has_focus];
        #[cfg(feature = "gamepad")]
        self.gamepads.poll(&mut self.controls, has_focus);
        if !has_focus {
            self.controls.release(|_| true);
        }
        let now = Instant::now();
        let goes_on = self.window.is_open() && !self.interrupted.load(Ordering::Relaxed);
        goes_on.then(|| now - std::mem::replace(&mut self.last_poll, now))
    }

    pub fn show(&mut self, picture: &Pixmap) -> Result<()> {
        pack(picture, &mut self.buffer);
        let width = picture.width() as usize;
        let height = picture.height() as usize;
        Ok(self.window.update_with_buffer(&self.buffer, width, height)?)
    }

    /// Sets the music and the volumes, and starts `sounds`.
    #[cfg_attr(not(feature = "sound"), allow(unused_variables))]
    pub fn sound(&mut self, mix: Mix, sounds: impl IntoIterator<Item = Sound>) {
        #[cfg(feature = "sound")]
        {
            self.speakers.set(mix);
            for sound in sounds {
                self.speakers.play(sound);
            }
        }
    }
}

/// A window, and the keys that go down and up in it. The system's shortcut to quit sets `interrupted`.
fn open(
    (width, height): (usize, usize),
    interrupted: &Arc<AtomicBool>,
) -> Result<(minifb::Window, Receiver<(Key, bool)>)> {
    let options = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::AspectRatioStretch,
        ..WindowOptions::default()
    };
    // Under Wayland, minifb prints its troubles where a trace may be going.
    let hush = gag::Gag::stdout();
    let mut window = minifb::Window::new("Burr", width, height, options).map_err(|error| {
        anyhow!("cannot open a window ({error:?}); is there a display? `burr replay` needs none")
    })?;
    drop(hush);
    Desktop::take_over_quitting();
    let (sender, keys) = channel();
    window.set_input_callback(Box::new(Keys { sender, interrupted: interrupted.clone() }));
    window.set_target_fps(PICTURE_RATE);
    Ok((window, keys))
}

/// Our names for the keys are minifb's, but for the digits, which it calls `Key0` to `Key9`.
fn control_of(key: Key) -> Option<Control> {
    Device::Keyboard.control(format!("{key:?}").trim_start_matches("Key"))
}
