//! How each instrument sounds.

use std::f32::consts::TAU;

use animas::{Rng, Time};

/// The seconds that a note takes to start and to stop, so that it does not click.
const ATTACK: f32 = 0.004;
const RELEASE: f32 = 0.05;

/// What plays a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    /// A hollow, singing lead.
    Reed,
    /// A bright, edgy lead.
    Brass,
    /// A lead that rings and fades.
    Bell,
    /// A short, soft note for chords.
    Pluck,
    /// The bass.
    Bass,
    /// The low drum.
    Kick,
    /// The sharp drum.
    Snare,
    /// The cymbal.
    Hat,
}

/// What the music's scripts emit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// What plays it.
    pub instrument: Instrument,
    /// In semitones, with middle C as 60. Drums have none.
    pub pitch: u8,
    /// How long it is held.
    pub length: Time,
}

/// A note that is sounding.
pub(super) struct Voice {
    instrument: Instrument,
    hz: f32,
    /// The age at which it is let go.
    length: f32,
    age: f32,
    /// How far it is through a cycle, from 0 to 1.
    phase: f32,
    noise: Rng,
    last_noise: f32,
}

impl Voice {
    pub fn new(Note { instrument, pitch, length }: Note) -> Self {
        Self {
            instrument,
            hz: 440.0 * ((f32::from(pitch) - 69.0) / 12.0).exp2(),
            // The gap sets a repeated note apart.
            length: length.as_secs_f64() as f32 - RELEASE / 2.0,
            age: 0.0,
            phase: 0.0,
            noise: Rng::new(1),
            last_noise: 0.0,
        }
    }

    pub fn let_go(&mut self) {
        self.length = self.length.min(self.age);
    }

    /// Its level for the next `seconds`, or `None` once it has died away.
    pub fn sample(&mut self, seconds: f32) -> Option<f32> {
        let fade = 1.0 - (self.age - self.length).max(0.0) / RELEASE;
        if fade <= 0.0 {
            return None;
        }
        let level = self.wave() * (self.age / ATTACK).min(1.0) * fade;
        self.phase = (self.phase + self.frequency() * seconds).fract();
        self.age += seconds;
        Some(level)
    }

    fn frequency(&self) -> f32 {
        match self.instrument {
            // A long note begins to waver.
            Instrument::Reed | Instrument::Brass => {
                let depth = (self.age - 0.15).clamp(0.0, 0.2) * 0.03;
                self.hz * (1.0 + depth * (self.age * 5.5 * TAU).sin())
            }
            Instrument::Kick => 48.0 + 130.0 * self.decay(35.0),
            Instrument::Snare => 190.0,
            _ => self.hz,
        }
    }

    fn wave(&mut self) -> f32 {
        let angle = self.phase * TAU;
        // A sine that is bent by one of its own harmonics: the more, the brighter.
        let bent = |harmonic: f32, depth: f32| (angle + depth * (angle * harmonic).sin()).sin();
        match self.instrument {
            Instrument::Reed => bent(2.0, 0.9) * (0.42 + 0.18 * self.decay(9.0)),
            Instrument::Brass => {
                bent(1.0, 1.5 + self.decay(10.0)) * (0.42 + 0.15 * self.decay(9.0))
            }
            Instrument::Bell => bent(3.0, 1.3 * self.decay(6.0)) * 0.75 * self.decay(2.2),
            Instrument::Pluck => bent(1.0, 1.4 * self.decay(14.0)) * 0.34 * self.decay(7.0),
            Instrument::Bass => bent(1.0, 0.9 + self.decay(12.0)) * 0.65 * self.decay(2.0),
            Instrument::Kick => angle.sin() * 0.9 * self.decay(16.0),
            Instrument::Snare => (self.hiss() * 0.4 + angle.sin() * 0.3) * self.decay(24.0),
            Instrument::Hat => {
                // The change in a hiss is its high part.
                let before = self.last_noise;
                (self.hiss() - before) * 0.11 * self.decay(60.0)
            }
        }
    }

    /// Falls from 1 towards 0, faster at a higher `rate`.
    fn decay(&self, rate: f32) -> f32 {
        (-self.age * rate).exp()
    }

    fn hiss(&mut self) -> f32 {
        self.last_noise = self.noise.between(-1.0..1.0) as f32;
        self.last_noise
    }
}
