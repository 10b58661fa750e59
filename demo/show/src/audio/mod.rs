//! All that is heard, synthesised: sound effects, and music that scripts sequence.

mod band;
mod effects;
mod instruments;
mod notation;
mod tunes;

use animas::prelude::*;
use burr_data::frame::Sound;
use burr_data::settings::{FULL_VOLUME, Settings};

use effects::Effect;
use instruments::Voice;

pub use instruments::{Instrument, Note};
pub use tunes::Tune;

/// The music's script takes a step once in so many samples.
const SAMPLES_PER_STEP: u32 = 64;
const EFFECTS_GAIN: f32 = 0.25;
const MUSIC_GAIN: f32 = 0.2;

/// What lasts from one moment to the next, unlike an effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mix {
    /// The music, if any.
    pub tune: Option<Tune>,
    /// Its volume, as in the options.
    pub music: u8,
    /// The volume of the effects.
    pub effects: u8,
}

impl Mix {
    /// `tune`, at the volumes of `settings`.
    pub fn new(tune: Option<Tune>, settings: &Settings) -> Self {
        Self { tune, music: settings.music, effects: settings.effects }
    }
}

/// Mixes the sounds that are playing.
pub struct Mixer {
    rate: u32,
    mix: Mix,
    effects: Vec<Effect>,
    score: Option<Runner<Boxed<(), Batch<Note>>>>,
    /// The samples until the score's next step.
    countdown: u32,
    voices: Vec<Voice>,
}

impl Mixer {
    /// A silent mixer for `rate` samples a second.
    pub fn new(rate: u32) -> Self {
        Self {
            rate,
            mix: Mix::default(),
            effects: Vec::with_capacity(32),
            score: None,
            countdown: 0,
            voices: Vec::with_capacity(32),
        }
    }

    /// Sets the volumes and the music. A tune that is playing goes on, and another starts afresh.
    pub fn set(&mut self, mix: Mix) {
        if mix.tune != self.mix.tune {
            self.score = mix.tune.map(|tune| Runner::new(tune.notes()));
            for voice in &mut self.voices {
                voice.let_go();
            }
        }
        self.mix = mix;
    }

    /// Starts `sound`, from the beginning if it was already playing.
    pub fn play(&mut self, sound: Sound) {
        self.effects.retain(|effect| effect.sound != sound);
        self.effects.push(Effect::new(sound));
    }

    /// The next sample, from -1 to 1.
    pub fn sample(&mut self) -> f32 {
        self.follow_score();
        let length = 1.0 / self.rate as f32;
        let effects = sum(&mut self.effects, |effect| effect.sample(length));
        let music = sum(&mut self.voices, |voice| voice.sample(length));
        let effects = effects * EFFECTS_GAIN * loudness(self.mix.effects);
        (effects + music * MUSIC_GAIN * loudness(self.mix.music)).tanh()
    }

    fn follow_score(&mut self) {
        if self.countdown == 0 {
            self.countdown = SAMPLES_PER_STEP;
            if let Some(score) = &mut self.score {
                let tick = Tick::new(secs(f64::from(SAMPLES_PER_STEP) / f64::from(self.rate)));
                self.voices.extend(score.step(tick, ()).into_iter().map(Voice::new));
            }
        }
        self.countdown -= 1;
    }
}

/// Adds up one sample of each of `sounds`, and drops those that are over.
fn sum<T>(sounds: &mut Vec<T>, mut sample: impl FnMut(&mut T) -> Option<f32>) -> f32 {
    let mut total = 0.0;
    sounds.retain_mut(|sound| {
        let Some(level) = sample(sound) else { return false };
        total += level;
        true
    });
    total
}

/// Squared, so that the steps sound about even.
fn loudness(volume: u8) -> f32 {
    (f32::from(volume) / f32::from(FULL_VOLUME)).powi(2)
}
