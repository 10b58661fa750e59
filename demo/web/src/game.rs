//! The game, as the page calls it.

use std::time::Duration;

use burr_data::campaign::Campaign;
use burr_data::level::Levels;
use burr_data::notices::REWIND_FRAMES;
use burr_data::progress::Progress;
use burr_data::settings::{Action, Control, Device, Settings};
use burr_data::setup::{Setup, Start};
use burr_levels::built_in;
use burr_shell::{ACROSS, Controls, NOTE_TIME, SAVE_EVERY, Session, Shell, Source, UPRIGHT};
use burr_show::audio::{Mix, Mixer};
use wasm_bindgen::prelude::*;

use crate::devices;
use crate::keeper::Keeper;

/// The code of a pad's stick, which no button's index reaches.
const STICK: u32 = u32::MAX;

/// Where a picture's RGBA pixels lie in the module's memory, until the next call.
#[wasm_bindgen]
pub struct Picture {
    pub address: usize,
    pub width: u32,
    pub height: u32,
}

/// A game, with its controls, its sound and its storage.
#[wasm_bindgen]
pub struct Game {
    campaign: Campaign,
    levels: Levels,
    shell: Shell,
    controls: Controls,
    keeper: Keeper,
    since_save: Duration,
    /// Missing until the browser allows sound.
    mixer: Option<Mixer>,
}

#[wasm_bindgen]
impl Game {
    /// Opens at the title of the campaign with this number, or else of the latest.
    #[wasm_bindgen(constructor)]
    pub fn new(campaign: Option<String>) -> Result<Game, JsError> {
        let [.., latest] = Campaign::ALL;
        let unknown = || JsError::new(&format!("the campaigns are 1 to {}", latest.number()));
        let campaign = match campaign {
            Some(number) => Campaign::numbered(&number).ok_or_else(unknown)?,
            None => latest,
        };
        let levels = built_in(campaign);
        let mut keeper = Keeper::open();
        let mut shell =
            at_title(campaign, &levels, keeper.kept_progress, keeper.kept_settings.clone());
        keeper.offer(campaign, &mut shell);
        let mut controls = Controls::default();
        controls.bindings.clone_from(&shell.settings.bindings);
        let since_save = Duration::ZERO;
        Ok(Self { campaign, levels, shell, controls, keeper, since_save, mixer: None })
    }

    /// Plays the frames that are due after so many more milliseconds.
    pub fn advance(&mut self, milliseconds: f64) {
        let elapsed = Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default();
        let sounds = self.shell.advance(elapsed, &mut self.controls);
        if let Some(mixer) = &mut self.mixer {
            mixer.set(Mix::new(self.shell.tune(), &self.shell.settings));
            for sound in sounds {
                mixer.play(sound);
            }
        }
        self.since_save += elapsed;
        if self.since_save >= SAVE_EVERY || self.shell.has_ended() {
            self.save();
        }
        if self.shell.has_ended() {
            self.return_to_title();
        }
    }

    /// Draws the moment.
    pub fn draw(&mut self) -> Picture {
        let picture = self.shell.draw();
        let address = picture.data().as_ptr() as usize;
        Picture { address, width: picture.width(), height: picture.height() }
    }

    /// Stops play until the player does something, and saves.
    pub fn pause(&mut self) {
        self.release_all();
        // A press from just before must not end the pause.
        self.controls.take_presses();
        self.shell.hold();
        self.save();
    }

    /// Why the game is not being saved, if it is not.
    #[wasm_bindgen(js_name = storageFailure)]
    pub fn storage_failure(&self) -> Option<String> {
        self.keeper.failure().map(str::to_owned)
    }

    /// The news that is showing over the game.
    pub fn note(&self) -> Option<String> {
        self.shell.note().map(str::to_owned)
    }

    /// The width of window that is chosen in the options.
    #[wasm_bindgen(js_name = windowWidth)]
    pub fn window_width(&self) -> usize {
        self.shell.settings.window.0
    }

    /// What has been played, as `burr play --record` writes it.
    pub fn recording(&self) -> Result<String, JsError> {
        if !self.shell.session.is_recorded_whole() {
            return Err(JsError::new("the game is too long to be recorded from its start"));
        }
        Ok(self.shell.session.recording().to_string())
    }

    /// What has happened, as `burr play --trace` writes it.
    pub fn trace(&self) -> String {
        self.shell.session.trace().to_owned()
    }
}

/// The controls.
#[wasm_bindgen]
impl Game {
    /// Whether the key with this `KeyboardEvent.code` does something, or is about to be given an action.
    #[wasm_bindgen(js_name = usesKey)]
    pub fn uses_key(&self, code: &str) -> bool {
        let is_listening = self.shell.menu().is_some_and(|menu| menu.listening.is_some());
        devices::key(code)
            .is_some_and(|key| is_listening || self.controls.bindings.action(key).is_some())
    }

    /// Takes in that a key is down, or up.
    #[wasm_bindgen(js_name = setKey)]
    pub fn set_key(&mut self, code: &str, down: bool) {
        if let Some(key) = devices::key(code) {
            self.controls.set(Source::Keyboard, key, down);
        }
    }

    /// Takes in how far each of a pad's buttons is pressed, from 0 to 1.
    #[wasm_bindgen(js_name = setButtons)]
    pub fn set_buttons(&mut self, pad: usize, is_standard: bool, values: &[f32]) {
        for (index, value) in values.iter().enumerate() {
            let ends = [None, devices::pad_button(index, is_standard)];
            self.controls.tilt(Source::Pad(pad, index as u32), ends, value * 2.0 - 1.0);
        }
    }

    /// Takes in the tilt of a pad's stick, from -1 to 1, to the right and down.
    #[wasm_bindgen(js_name = setStick)]
    pub fn set_stick(&mut self, pad: usize, x: f32, y: f32) {
        self.controls.tilt(Source::Pad(pad, STICK), ACROSS, x);
        self.controls.tilt(Source::Pad(pad, STICK), UPRIGHT, y);
    }

    /// Holds whichever pad button does the action of this name, or lets it go.
    #[wasm_bindgen(js_name = setAction)]
    pub fn set_action(&mut self, pad: usize, action: &str, down: bool) {
        let Some((index, button)) = self.button_for(action) else { return };
        let source = Source::Pad(pad, index as u32);
        if down {
            self.controls.set(source, button, true);
        } else {
            // The action may have been given another button meanwhile.
            self.controls.release(|held| held == source);
        }
    }

    /// Has the hints name a pad's buttons, until a key is pressed.
    #[wasm_bindgen(js_name = expectPad)]
    pub fn expect_pad(&mut self) {
        self.shell.device = Device::Pad;
    }

    /// What the game's hints call that button.
    #[wasm_bindgen(js_name = buttonName)]
    pub fn button_name(&self, action: &str) -> Option<String> {
        self.button_for(action).map(|(_, button)| button.name().to_owned())
    }

    /// Lets go of all that a pad holds.
    #[wasm_bindgen(js_name = releasePad)]
    pub fn release_pad(&mut self, pad: usize) {
        self.controls.release(|source| matches!(source, Source::Pad(own, _) if own == pad));
    }

    /// Lets go of everything.
    #[wasm_bindgen(js_name = releaseAll)]
    pub fn release_all(&mut self) {
        self.controls.release(|_| true);
    }
}

/// The sound.
#[wasm_bindgen]
impl Game {
    /// The next `count` samples, at `rate` a second. The first call turns the sound on.
    pub fn samples(&mut self, rate: u32, count: usize) -> Vec<f32> {
        let mixer = self.mixer.get_or_insert_with(|| Mixer::new(rate));
        (0..count).map(|_| mixer.sample()).collect()
    }
}

impl Game {
    fn save(&mut self) {
        self.since_save = Duration::ZERO;
        self.keeper.keep(&mut self.shell);
    }

    /// A page cannot close its tab, so Quit leads here. It loses nothing, even with no storage.
    fn return_to_title(&mut self) {
        let progress = self.keeper.kept_progress.merged(self.shell.achieved());
        let mut shell =
            at_title(self.campaign, &self.levels, progress, self.shell.settings.clone());
        let offered = self.shell.to_continue().and_then(|game| match game {
            Some(bytes) => shell.offer(&bytes),
            None => Ok(()),
        });
        let news = match offered {
            Ok(()) => "To leave the game, close this tab.".to_owned(),
            Err(error) => format!("the game cannot go on: {error:#}"),
        };
        shell.tell(news, NOTE_TIME);
        self.shell = shell;
        self.controls.swallow();
    }

    /// The place of the action of this name in [`Action::ALL`], and its first pad button.
    fn button_for(&self, action: &str) -> Option<(usize, Control)> {
        let index = Action::ALL.iter().position(|(_, name)| *name == action)?;
        let buttons = self.controls.bindings.controls(Action::ALL[index].0, Device::Pad);
        Some((index, *buttons.first()?))
    }
}

fn at_title(campaign: Campaign, levels: &Levels, progress: Progress, settings: Settings) -> Shell {
    let progress = progress.up_to(campaign);
    let setup = Setup { start: Start::Title, progress, ..Setup::new(campaign) };
    Shell::playing(levels, Session::new(levels, setup, REWIND_FRAMES), settings, usize::MAX)
}
