//! A small synthesiser: each sound is a few sliding notes.

use std::f32::consts::TAU;

use crate::game::Sound;

#[derive(Clone, Copy)]
enum Wave {
    Sine,
    Pulse,
    Noise,
}

/// The pitch at its start and at its end in Hz, and its length in seconds.
type Note = (f32, f32, f32);

fn score(sound: Sound) -> (Wave, &'static [Note]) {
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

struct Voice {
    sound: Sound,
    wave: Wave,
    notes: &'static [Note],
    /// Seconds into the first of `notes`.
    time: f32,
    /// Cycles so far.
    phase: f32,
}

/// Mixes the sounds that are playing.
pub struct Mixer {
    sample_length: f32,
    voices: Vec<Voice>,
}

impl Mixer {
    /// A silent mixer for `rate` samples a second.
    pub fn new(rate: u32) -> Self {
        Self { sample_length: 1.0 / rate as f32, voices: Vec::with_capacity(32) }
    }

    /// Starts `sound`, from the beginning if it was already playing.
    pub fn play(&mut self, sound: Sound) {
        let (wave, notes) = score(sound);
        self.voices.retain(|voice| voice.sound != sound);
        self.voices.push(Voice { sound, wave, notes, time: 0.0, phase: 0.0 });
    }

    /// The next sample, from -1 to 1.
    pub fn sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.voices.retain_mut(|voice| {
            let Some(&(from, to, length)) = voice.notes.first() else { return false };
            let done = voice.time / length;
            voice.phase += (from + (to - from) * done) * self.sample_length;
            let level = match voice.wave {
                Wave::Sine => (voice.phase * TAU).sin(),
                Wave::Pulse => ((voice.phase * TAU).sin() * 4.0).tanh() * 0.6,
                Wave::Noise => animas::Rng::new(voice.phase as u64).between(-0.7..0.7) as f32,
            };
            // The quick fades at both ends keep it from clicking.
            sum += level * (voice.time / 0.004).min(1.0) * (1.0 - done).sqrt();
            voice.time += self.sample_length;
            if voice.time >= length {
                (voice.notes, voice.time) = (&voice.notes[1..], 0.0);
            }
            true
        });
        (sum * 0.25).tanh()
    }
}
