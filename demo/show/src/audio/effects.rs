//! The sound effects: each is a few sliding notes.

use std::f32::consts::TAU;

use burr_data::frame::Sound;

#[derive(Clone, Copy)]
enum Wave {
    Sine,
    Pulse,
    Noise,
}

/// The pitch at its start and at its end in Hz, and its length in seconds.
type Slide = (f32, f32, f32);

fn score(sound: Sound) -> (Wave, &'static [Slide]) {
    use Wave::{Noise, Pulse, Sine};
    match sound {
        Sound::Jump => (Pulse, &[(260.0, 720.0, 0.16)]),
        Sound::Roll => (Sine, &[(500.0, 1100.0, 0.14)]),
        Sound::Rev => (Pulse, &[(180.0, 620.0, 0.1)]),
        Sound::Dash => (Noise, &[(9000.0, 1500.0, 0.28)]),
        Sound::Skid => (Noise, &[(5200.0, 4200.0, 0.18)]),
        Sound::Ring => (Sine, &[(1175.0, 1175.0, 0.04), (1760.0, 1760.0, 0.16)]),
        Sound::Spring => (Sine, &[(140.0, 420.0, 0.06), (260.0, 880.0, 0.2)]),
        Sound::Pop => (Noise, &[(3000.0, 300.0, 0.16)]),
        Sound::Shot => (Pulse, &[(900.0, 420.0, 0.07)]),
        Sound::Thud => (Noise, &[(500.0, 90.0, 0.25)]),
        Sound::Hurt => (Pulse, &[(620.0, 300.0, 0.07), (520.0, 180.0, 0.16)]),
        Sound::Die => (Pulse, &[(440.0, 415.0, 0.14), (370.0, 349.0, 0.14), (311.0, 110.0, 0.45)]),
        Sound::Checkpoint => (Sine, &[(784.0, 784.0, 0.09), (1047.0, 1047.0, 0.22)]),
        Sound::PowerUp => (
            Pulse,
            &[
                (392.0, 392.0, 0.07),
                (523.0, 523.0, 0.07),
                (698.0, 698.0, 0.07),
                (932.0, 1400.0, 0.25),
            ],
        ),
        Sound::Warp => (Sine, &[(300.0, 1500.0, 0.2), (450.0, 2200.0, 0.3)]),
        Sound::Fanfare => (
            Pulse,
            &[
                (587.0, 587.0, 0.12),
                (740.0, 740.0, 0.12),
                (880.0, 880.0, 0.12),
                (740.0, 740.0, 0.1),
                (1175.0, 1175.0, 0.45),
            ],
        ),
        Sound::Blip => (Sine, &[(880.0, 880.0, 0.05)]),
    }
}

/// An effect that is playing.
pub(super) struct Effect {
    pub sound: Sound,
    wave: Wave,
    slides: &'static [Slide],
    /// Seconds into the first of `slides`.
    time: f32,
    /// Cycles so far.
    phase: f32,
}

impl Effect {
    pub fn new(sound: Sound) -> Self {
        let (wave, slides) = score(sound);
        Self { sound, wave, slides, time: 0.0, phase: 0.0 }
    }

    /// Its level for the next `seconds`, or `None` once it is over.
    pub fn sample(&mut self, seconds: f32) -> Option<f32> {
        let &(from, to, length) = self.slides.first()?;
        let done = self.time / length;
        self.phase += (from + (to - from) * done) * seconds;
        let level = match self.wave {
            Wave::Sine => (self.phase * TAU).sin(),
            Wave::Pulse => ((self.phase * TAU).sin() * 4.0).tanh() * 0.6,
            Wave::Noise => animas::Rng::new(self.phase as u64).between(-0.7..0.7) as f32,
        };
        // The quick fades at both ends keep it from clicking.
        let level = level * (self.time / 0.004).min(1.0) * (1.0 - done).sqrt();
        self.time += seconds;
        if self.time >= length {
            self.slides = &self.slides[1..];
            self.time = 0.0;
        }
        Some(level)
    }
}
