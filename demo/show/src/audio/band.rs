//! The scripts that play what is written.

use animas::prelude::*;

use super::notation::{Stroke, drums, figure, melody};
use super::{Instrument, Note};

/// The lowest roots of the bass and of the plucked chords.
const LOW_E: u8 = 40;
const G_BELOW_MIDDLE_C: u8 = 55;

/// How a tune is played. The last three are each one bar, which is played under every chord.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub beats_a_minute: u32,
    pub lead: Instrument,
    pub bass: &'static str,
    pub pluck: &'static str,
    pub drums: &'static str,
}

/// Some bars of melody, with a chord for each.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub chords: &'static str,
    pub melody: &'static str,
}

#[script]
pub(super) fn play(band: Band, section: Section) -> impl Task<In = (), Yield = (), Result = ()> {
    assert_eq!(section.melody.split('|').count(), section.chords.split_whitespace().count());
    join(part(band, melody(band.lead, section.melody)), vamp(band, section.chords)).await;
}

/// The band without its lead, for a bar of each chord.
#[script]
pub(super) fn vamp(
    band: Band,
    chords: &'static str,
) -> impl Task<In = (), Yield = (), Result = ()> {
    for chord in chords.split_whitespace() {
        let bass = part(band, figure(Instrument::Bass, LOW_E, chord, band.bass));
        let pluck = part(band, figure(Instrument::Pluck, G_BELOW_MIDDLE_C, chord, band.pluck));
        join(join(bass, pluck), part(band, drums(band.drums))).await;
    }
}

/// One player's notes. Each wait starts when the last was due, so the players never drift apart.
#[script]
fn part(band: Band, strokes: Vec<Stroke>) -> impl Task<In = (), Yield = (), Result = ()> {
    let eighth = secs(30.0 / f64::from(band.beats_a_minute));
    for stroke in strokes {
        let length = eighth * stroke.eighths;
        if let Some((instrument, pitch)) = stroke.sound {
            emit(Note { instrument, pitch, length }).await;
        }
        wait(length).await;
    }
}
