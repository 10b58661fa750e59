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
use minifb::{InputCallback, Key, ScaleMode, WindowOptions};
use tiny_skia::Pixmap;

use super::desktop::Desktop;

/// Pictures a second, at most. The game ticks at 60 Hz by its own clock, and is drawn between ticks.
const PICTURE_RATE: usize = 144;

struct Keys(Sender<(Key, bool)>);

impl InputCallback for Keys {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        let _ = self.0.send((key, down));
    }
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
    pub controls: Controls,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepad::Gamepads,
    #[cfg(feature = "sound")]
    speakers: super::audio::Speakers,
}

impl Window {
    pub fn open(settings: &Settings) -> Result<Self> {
        let desktop = Desktop::connect();
        let sizes = desktop.screen_size().map_or(&WINDOW_SIZES[..], window_sizes_within);
        let size = settings.window_among(sizes);
        let (window, keys) = open(size)?;
        let mut controls = Controls::default();
        controls.bindings.clone_from(&settings.bindings);
        // Ctrl-C ends the game as closing the window does, so that the recording is written.
        let interrupted = Arc::new(AtomicBool::new(false));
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
        })
    }

    /// minifb cannot resize a window, so this opens another in its place.
    pub fn resize(&mut self, settings: &Settings) -> Result<()> {
        let size = settings.window_among(self.sizes);
        if std::mem::replace(&mut self.size, size) != size {
            (self.window, self.keys) = open(size)?;
            self.controls.release(|source| source == Source::Keyboard);
        }
        Ok(())
    }

    /// Reads the devices into the controls. Gives the time since the last call, or `None` to quit.
    pub fn poll(&mut self) -> Option<Duration> {
        for (key, down) in self.keys.try_iter() {
            if let Some(control) = control_of(key) {
                self.controls.set(Source::Keyboard, control, down);
            }
        }
        let has_focus = self.desktop.gives_focus_to(&mut self.window);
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
        let pixels = picture.data().as_chunks().0.iter();
        self.buffer.clear();
        self.buffer.extend(pixels.map(|[r, g, b, _]| u32::from_be_bytes([0, *r, *g, *b])));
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

/// A window, and the keys that go down and up in it.
fn open((width, height): (usize, usize)) -> Result<(minifb::Window, Receiver<(Key, bool)>)> {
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
    let (sender, keys) = channel();
    window.set_input_callback(Box::new(Keys(sender)));
    window.set_target_fps(PICTURE_RATE);
    Ok((window, keys))
}

/// Our names for the keys are minifb's, but for the digits, which it calls `Key0` to `Key9`.
fn control_of(key: Key) -> Option<Control> {
    Device::Keyboard.control(format!("{key:?}").trim_start_matches("Key"))
}
