//! The speakers, through cpal. A thread of their own opens the device, and opens it again when it is lost.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use burr_data::frame::Sound;
use burr_show::audio::{Mix, Mixer};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    Device, ErrorKind, FromSample, I24, SampleFormat, SizedSample, Stream, StreamConfig, U24,
};

/// How often a missing device is looked for.
const RETRY_EVERY: Duration = Duration::from_secs(1);

/// What the game wants heard. The stream never waits for the lock, but looks again at its next block.
type Queue = Arc<Mutex<Wanted>>;

struct Wanted {
    sounds: Receiver<Sound>,
    mix: Mix,
}

pub struct Speakers {
    sounds: SyncSender<Sound>,
    queue: Queue,
    mix: Mix,
}

impl Speakers {
    pub fn open() -> Self {
        let (sender, sounds) = sync_channel(64);
        let queue = Arc::new(Mutex::new(Wanted { sounds, mix: Mix::default() }));
        let shared = queue.clone();
        std::thread::spawn(move || keep_playing(&shared));
        Self { sounds: sender, queue, mix: Mix::default() }
    }

    pub fn set(&mut self, mix: Mix) {
        if mix != self.mix
            && let Ok(mut queue) = self.queue.lock()
        {
            queue.mix = mix;
            self.mix = mix;
        }
    }

    pub fn play(&self, sound: Sound) {
        // While there is no device, the game plays on in silence.
        let _ = self.sounds.try_send(sound);
    }
}

fn keep_playing(queue: &Queue) -> ! {
    loop {
        let is_lost = Arc::new(AtomicBool::new(false));
        let stream = hushed(|| open(queue, &is_lost));
        while stream.is_some() && !is_lost.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(100));
        }
        hushed(|| drop(stream));
        std::thread::sleep(RETRY_EVERY);
        // What was missed is not played late.
        if let Ok(queue) = queue.lock() {
            while queue.sounds.try_recv().is_ok() {}
        }
    }
}

/// With no card, ALSA prints a page of complaints. Our own messages wait until it is done.
fn hushed<T>(work: impl FnOnce() -> T) -> T {
    let _ours = std::io::stderr().lock();
    let _theirs = gag::Gag::stderr();
    work()
}

fn open(queue: &Queue, is_lost: &Arc<AtomicBool>) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?;
    let build = match config.sample_format() {
        SampleFormat::I8 => stream::<i8>,
        SampleFormat::I16 => stream::<i16>,
        SampleFormat::I24 => stream::<I24>,
        SampleFormat::I32 => stream::<i32>,
        SampleFormat::I64 => stream::<i64>,
        SampleFormat::U8 => stream::<u8>,
        SampleFormat::U16 => stream::<u16>,
        SampleFormat::U24 => stream::<U24>,
        SampleFormat::U32 => stream::<u32>,
        SampleFormat::U64 => stream::<u64>,
        SampleFormat::F64 => stream::<f64>,
        _ => stream::<f32>,
    };
    let stream = build(&device, config.into(), queue.clone(), is_lost.clone())?;
    stream.play().ok()?;
    Some(stream)
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    queue: Queue,
    is_lost: Arc<AtomicBool>,
) -> Option<Stream> {
    let mut mixer = Mixer::new(config.sample_rate);
    let channels = usize::from(config.channels).max(1);
    let fill = move |samples: &mut [T], _: &_| {
        if let Ok(queue) = queue.try_lock() {
            mixer.set(queue.mix);
            for sound in queue.sounds.try_iter() {
                mixer.play(sound);
            }
        }
        for frame in samples.chunks_mut(channels) {
            frame.fill(T::from_sample(mixer.sample()));
        }
    };
    let fail = move |error: cpal::Error| {
        if !matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
        ) {
            is_lost.store(true, Ordering::Relaxed);
        }
    };
    device.build_output_stream(config, fill, fail, None).ok()
}
