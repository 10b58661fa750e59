//! The speakers, through cpal.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

use crate::game::Sound;
use crate::sound::Mixer;

pub struct Speakers {
    sounds: SyncSender<Sound>,
    _stream: Stream,
}

impl Speakers {
    /// `None` if there is no sound device.
    pub fn open() -> Option<Self> {
        // With no card, ALSA prints a page of complaints.
        let _hush = gag::Gag::stderr();
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?;
        let (sounds, queue) = sync_channel(64);
        let stream = match config.sample_format() {
            SampleFormat::I16 => stream::<i16>(&device, config.into(), queue),
            SampleFormat::I32 => stream::<i32>(&device, config.into(), queue),
            SampleFormat::U16 => stream::<u16>(&device, config.into(), queue),
            _ => stream::<f32>(&device, config.into(), queue),
        }?;
        stream.play().ok()?;
        Some(Self { sounds, _stream: stream })
    }

    pub fn play(&self, sound: Sound) {
        // If the device has gone or stalled, the game plays on in silence.
        let _ = self.sounds.try_send(sound);
    }
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    queue: Receiver<Sound>,
) -> Option<Stream> {
    let mut mixer = Mixer::new(config.sample_rate);
    let channels = usize::from(config.channels).max(1);
    let fill = move |samples: &mut [T], _: &_| {
        queue.try_iter().for_each(|sound| mixer.play(sound));
        samples.chunks_mut(channels).for_each(|frame| frame.fill(T::from_sample(mixer.sample())));
    };
    device.build_output_stream(config, fill, |_| (), None).ok()
}
