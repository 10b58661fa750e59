//! How the tunes are written down.
//!
//! Each word lasts an eighth note: `.` is a rest, `-` holds the note before, and `|` ends a bar of
//! eight. The tunes are fixed and every one is played by a test, so a wrong word is a panic.

use super::Instrument;

const EIGHTHS_IN_A_BAR: usize = 8;

/// A note or a rest.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    /// What sounds, and at which pitch.
    pub sound: Option<(Instrument, u8)>,
    pub eighths: i64,
}

/// Notes by name and octave, such as `F#5`.
pub(super) fn melody(instrument: Instrument, text: &str) -> Vec<Stroke> {
    strokes(text, |word| {
        let (semitone, octave) = letter(word);
        let octave: u8 = octave.parse().expect("a note ends in its octave");
        (instrument, 12 * (octave + 1) + semitone)
    })
}

/// The tones `1`, `3`, `5` and `8` of a chord such as `Bb` or `Em`, whose root is at or above `lowest`.
pub(super) fn figure(instrument: Instrument, lowest: u8, chord: &str, text: &str) -> Vec<Stroke> {
    let (semitone, quality) = letter(chord);
    let root = lowest + (semitone + 12 - lowest % 12) % 12;
    strokes(text, |word| {
        let interval = match (word, quality) {
            ("1", _) => 0,
            ("3", "m") => 3,
            ("3", "") => 4,
            ("5", _) => 7,
            ("8", _) => 12,
            _ => panic!("`{word}` is not a tone of `{chord}`"),
        };
        (instrument, root + interval)
    })
}

/// `K` for the kick, `S` for the snare and `h` for the hat.
pub(super) fn drums(text: &str) -> Vec<Stroke> {
    strokes(text, |word| match word {
        "K" => (Instrument::Kick, 0),
        "S" => (Instrument::Snare, 0),
        "h" => (Instrument::Hat, 0),
        _ => panic!("`{word}` is not a drum"),
    })
}

fn strokes(text: &str, sound_of: impl Fn(&str) -> (Instrument, u8)) -> Vec<Stroke> {
    let mut strokes: Vec<Stroke> = Vec::new();
    for bar in text.split('|') {
        assert_eq!(bar.split_whitespace().count(), EIGHTHS_IN_A_BAR, "the bar `{bar}`");
        for word in bar.split_whitespace() {
            match (word, strokes.last_mut()) {
                ("-", Some(last)) => last.eighths += 1,
                (".", _) => strokes.push(Stroke { sound: None, eighths: 1 }),
                _ => strokes.push(Stroke { sound: Some(sound_of(word)), eighths: 1 }),
            }
        }
    }
    strokes
}

/// The semitones above C of the note that `word` starts with, and the rest of the word.
fn letter(word: &str) -> (u8, &str) {
    let (name, rest) = word.split_at(1);
    let natural = "C D EF G A B".find(name).expect("a note starts with a letter from A to G") as u8;
    match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    }
}
