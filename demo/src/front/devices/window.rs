//! The window, with the devices and the clock that go with it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use minifb::{InputCallback, Key, ScaleMode, WindowOptions};

use super::controls::{Action, Controls, Source, action_of};
use super::desktop::Desktop;
use crate::draw::{HEIGHT, Painter, WIDTH};
use crate::game::Frame;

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
    pub fn open() -> Result<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::AspectRatioStretch,
            ..WindowOptions::default()
        };
        // Under Wayland, minifb prints its troubles where a trace may be going.
        let hush = gag::Gag::stdout();
        let mut window =
            minifb::Window::new("Burr", WIDTH * 2, HEIGHT * 2, options).map_err(|error| {
                anyhow!(
                    "cannot open a window ({error:?}); is there a display? `burr replay` needs none"
                )
            })?;
        drop(hush);
        let (sender, keys) = channel();
        window.set_input_callback(Box::new(Keys(sender)));
        window.set_target_fps(PICTURE_RATE);
        // Ctrl-C ends the game as closing the window does, so that the recording is written.
        let interrupted = Arc::new(AtomicBool::new(false));
        let flag = interrupted.clone();
        ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed))?;
        Ok(Self {
            window,
            buffer: vec![0; WIDTH * HEIGHT],
            keys,
            desktop: Desktop::connect(),
            interrupted,
            controls: Controls::default(),
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepad::Gamepads::open(),
            #[cfg(feature = "sound")]
            speakers: super::audio::Speakers::open(),
            last_poll: Instant::now(),
        })
    }

    /// Reads the devices. Gives the time since the last call and the new presses, or `None` to quit.
    pub fn poll(&mut self) -> Option<(Duration, Vec<Action>)> {
        for (key, down) in self.keys.try_iter() {
            if let Some(action) = action_of(key) {
                self.controls.set(Source::Key(key), action, down);
            }
        }
        let has_focus = self.desktop.gives_focus_to(&mut self.window);
        #[cfg(feature = "gamepad")]
        self.gamepads.poll(&mut self.controls, has_focus);
        if !has_focus {
            self.controls.release(|_| true);
        }
        let now = Instant::now();
        let presses = self.controls.take_presses();
        let goes_on = self.window.is_open()
            && !presses.contains(&Action::Quit)
            && !self.interrupted.load(Ordering::Relaxed);
        goes_on.then(|| (now - std::mem::replace(&mut self.last_poll, now), presses))
    }

    pub fn show(&mut self, painter: &Painter) -> Result<()> {
        for (shown, [r, g, b, _]) in
            self.buffer.iter_mut().zip(painter.picture().data().as_chunks().0)
        {
            *shown = u32::from_be_bytes([0, *r, *g, *b]);
        }
        Ok(self.window.update_with_buffer(&self.buffer, WIDTH, HEIGHT)?)
    }

    /// Starts the frame's sounds.
    #[cfg_attr(not(feature = "sound"), allow(unused_variables))]
    pub fn sound(&self, frame: &Frame) {
        #[cfg(feature = "sound")]
        for sound in frame.sounds.iter() {
            self.speakers.play(*sound);
        }
    }
}
