//! The music.

use animas::prelude::*;
use burr::disk::read_recording;
use burr_data::frame::Sound;
use burr_levels::built_in;
use burr_show::audio::{Instrument, Mix, Mixer, Note, Tune};

use crate::common::*;

const TUNES: [Tune; 7] = [
    Tune::Title,
    Tune::Level(0),
    Tune::Level(1),
    Tune::Level(2),
    Tune::Boss,
    Tune::Super,
    Tune::Special,
];
const RATE: u32 = 48_000;

/// The notes of a tune's first `length`, each with the time at which it starts.
fn notes(tune: Tune, step: Time, length: Time) -> Vec<(Time, Note)> {
    let mut score = Runner::new(tune.notes());
    let steps = (0..length / step).map(|number| (step * number, score.step(Tick::new(step), ())));
    steps.flat_map(|(at, notes)| notes.into_iter().map(move |note| (at, note))).collect()
}

fn samples(mixer: &mut Mixer, seconds: u32) -> Vec<f32> {
    (0..seconds * RATE).map(|_| mixer.sample()).collect()
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|level| level * level).sum::<f32>() / samples.len() as f32).sqrt()
}

#[test]
fn every_tune_is_its_own_and_its_players_keep_to_the_beat() {
    let mut melodies = Vec::new();
    for tune in TUNES {
        // Long enough for each to go round, and in steps that divide no beat.
        let step = millis(7);
        let notes = notes(tune, step, secs(120.0));
        let eighth = notes.iter().map(|(_, note)| note.length).min().unwrap();
        for (at, note) in &notes {
            assert!((*at + millis(1)) % eighth <= step + millis(1), "{tune:?}: {note:?} at {at}");
        }
        assert!(notes.last().unwrap().0 > secs(119.0));
        let is_lead = |note: &Note| {
            matches!(note.instrument, Instrument::Reed | Instrument::Brass | Instrument::Bell)
        };
        let lead = notes.into_iter().map(|(_, note)| note).filter(is_lead);
        let melody = Vec::from_iter(lead.map(|note| note.pitch).take(8));
        assert!(melody.len() == 8 && !melodies.contains(&melody));
        melodies.push(melody);
    }
}

#[test]
fn the_title_opens_on_the_written_notes() {
    let notes = notes(Tune::Title, millis(10), secs(1.2));
    let part = |instrument| {
        let own = notes.iter().filter(|(_, note)| note.instrument == instrument);
        Vec::from_iter(own.map(|(_, note)| note.pitch))
    };
    // C, F and A over a chord of F.
    assert_eq!(part(Instrument::Bell), [72, 77, 81]);
    assert_eq!(part(Instrument::Bass), [41, 48, 53]);
    assert_eq!(part(Instrument::Pluck), [65, 72, 77, 72, 69]);
}

#[test]
fn every_tune_is_heard_without_clipping_and_stops_when_told() {
    for tune in TUNES {
        let mut mixer = Mixer::new(RATE);
        mixer.set(Mix { tune: Some(tune), music: 10, effects: 10 });
        let heard = samples(&mut mixer, 5);
        assert!((0.05..0.2).contains(&loudness(&heard)), "{tune:?}: {}", loudness(&heard));
        assert!(heard.iter().all(|level| level.abs() < 0.6), "{tune:?}");
        mixer.set(Mix { tune: None, music: 10, effects: 10 });
        assert_eq!(loudness(&samples(&mut mixer, 1)[RATE as usize / 10..]), 0.0);
    }
}

#[test]
fn each_volume_turns_down_only_its_own_sounds() {
    let heard = |music, effects, jumps: bool| {
        let mut mixer = Mixer::new(RATE);
        mixer.set(Mix { tune: Some(Tune::Boss), music, effects });
        if jumps {
            mixer.play(Sound::Jump);
        }
        loudness(&samples(&mut mixer, 1))
    };
    assert_eq!(heard(0, 10, false), 0.0);
    assert_eq!(heard(5, 0, true), heard(5, 10, false));
    assert!(0.0 < heard(0, 5, true) && heard(0, 5, true) < heard(0, 10, true));
    assert!(0.0 < heard(5, 0, false) && heard(5, 0, false) < heard(10, 0, false));
}

#[test]
fn the_music_follows_the_game() {
    let tunes = |name: &str| {
        let recording = read_recording(format!("tests/play/{name}.txt").as_ref()).unwrap();
        let frames = frames(&built_in(recording.setup.campaign), &recording);
        let mut tunes = Vec::from_iter(frames.iter().filter_map(|frame| Tune::of(frame, 0)));
        tunes.dedup();
        tunes
    };
    assert_eq!(tunes("night"), [Tune::Level(2), Tune::Boss, Tune::Level(2), Tune::Title]);
    assert_eq!(tunes("second-last"), tunes("night"));
    assert_eq!(tunes("gem"), [Tune::Level(0), Tune::Special, Tune::Level(0)]);
    assert_eq!(tunes("super")[..2], [Tune::Level(0), Tune::Super]);
}
