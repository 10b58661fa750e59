//! The tunes, and when each is played.

use animas::prelude::*;
use burr_data::frame::{Frame, Screen};

use super::Instrument::{Bell, Brass, Reed};
use super::Note;
use super::band::{Band, Section, play, vamp};

/// A piece of music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    /// The title's and the ending's.
    Title,
    /// That of a level, counting from 0.
    Level(usize),
    /// The boss's.
    Boss,
    /// Super's.
    Super,
    /// The special stage's.
    Special,
}

impl Tune {
    /// What `player` hears on `frame`. Nothing plays over a death or a fanfare.
    pub fn of(frame: &Frame, player: usize) -> Option<Self> {
        let scene = match (&frame.view.screen, &frame.view.scene) {
            (Screen::Title { .. } | Screen::Ending, _) => return Some(Self::Title),
            (screen, _) if screen.is_special() => return Some(Self::Special),
            (Screen::Play | Screen::Pause(..), Some(scene)) => scene,
            _ => return None,
        };
        let hero = &scene.heroes[player];
        if hero.is_dying() || hero.has_finished {
            None
        } else if scene.boss().is_some() {
            Some(Self::Boss)
        } else if hero.is_super {
            Some(Self::Super)
        } else {
            Some(Self::Level(scene.level))
        }
    }

    /// Its script, as the notes that start on each step. It goes round for ever.
    pub fn notes(self) -> Boxed<(), Batch<Note>> {
        let script = match self {
            Self::Title => title().boxed(),
            Self::Level(0) => first_level().boxed(),
            Self::Level(1) => second_level().boxed(),
            Self::Level(_) => third_level().boxed(),
            Self::Boss => boss().boxed(),
            Self::Super => super_burr().boxed(),
            Self::Special => special_stage().boxed(),
        };
        script.collecting::<Note>().map(|(_, notes)| notes).boxed()
    }
}

const TITLE_VERSE: Section = Section {
    chords: "F Dm Bb C F Am Bb C",
    melody: "C5 - F5 - A5 - G5 F5 | D5 - F5 - A5 - - . |
             Bb5 - A5 G5 F5 - D5 F5 | G5 - - - E5 - C5 . |
             C5 - F5 - A5 - C6 A5 | E5 - A5 - C6 - - . |
             D6 - C6 Bb5 A5 - F5 - | G5 - - - - - . .",
};

const TITLE_ANSWER: Section = Section {
    chords: "Bb C Am Dm Gm C F F",
    melody: "F5 - - D5 F5 - Bb5 - | G5 - - E5 G5 - C6 - |
             A5 - E5 - C5 - E5 G5 | F5 - - - D5 - . . |
             Bb4 D5 G5 - Bb5 - A5 G5 | E5 - G5 - C5 - D5 E5 |
             F5 - - - A5 - G5 - | F5 - - - - - . .",
};

/// At a stroll, in F major.
#[script]
fn title() -> impl Task<In = (), Yield = (), Result = Never> {
    let band = Band {
        beats_a_minute: 108,
        lead: Bell,
        bass: "1 - - 5 8 - 5 -",
        pluck: "1 5 8 5 3 5 8 5",
        drums: "K . h . S . h h",
    };
    loop {
        play(Band { drums: ". . h . . . h .", ..band }, TITLE_VERSE).await;
        play(Band { lead: Reed, ..band }, TITLE_ANSWER).await;
    }
}

const FIRST_VERSE: Section = Section {
    chords: "G D Em C G D C D",
    melody: "B4 D5 G5 - . G5 A5 B5 | A5 - F#5 D5 - . D5 F#5 |
             G5 - E5 B4 - E5 G5 B5 | A5 G5 E5 - - . . . |
             B4 D5 G5 - . G5 A5 B5 | D6 - A5 F#5 - A5 B5 A5 |
             G5 - E5 G5 - C6 B5 G5 | A5 - - - . D5 E5 F#5",
};

const FIRST_CHORUS: Section = Section {
    chords: "C D Bm Em Am D G G",
    melody: "E5 - - G5 - - C6 - | A5 - - F#5 - - D5 - |
             F#5 - B5 - D6 - B5 A5 | G5 - - E5 - - . . |
             C5 E5 A5 - C6 - B5 A5 | F#5 - A5 - D5 - E5 F#5 |
             G5 - B5 G5 D5 - A5 - | G5 - - - . . . .",
};

/// Bright and bouncing, in G major.
#[script]
fn first_level() -> impl Task<In = (), Yield = (), Result = Never> {
    let band = Band {
        beats_a_minute: 148,
        lead: Reed,
        bass: "1 . 5 1 . 1 5 8",
        pluck: ". 3 . 5 . 3 . 8",
        drums: "K h S h K K S h",
    };
    vamp(band, "G D").await;
    loop {
        play(band, FIRST_VERSE).await;
        play(Band { pluck: "1 3 5 8 5 3 5 8", ..band }, FIRST_CHORUS).await;
        play(Band { lead: Bell, drums: "K h h h K h S h", ..band }, FIRST_VERSE).await;
        play(Band { lead: Brass, ..band }, FIRST_CHORUS).await;
    }
}

const SECOND_VERSE: Section = Section {
    chords: "Dm C Dm G Dm C Bb A",
    melody: "D5 - . D5 F5 G5 A5 - | G5 - E5 C5 - . C5 E5 |
             D5 - . A4 D5 F5 A5 C6 | B5 - - G5 - - . . |
             D6 - C6 A5 - F5 G5 A5 | G5 - E5 G5 - C5 D5 E5 |
             F5 - D5 Bb4 - D5 F5 G5 | E5 - - C#5 - - A4 .",
};

const SECOND_CHORUS: Section = Section {
    chords: "Gm Dm Bb F Gm Dm A A",
    melody: "Bb5 - - A5 G5 - D5 - | F5 - - E5 D5 - A4 - |
             Bb4 D5 F5 Bb5 - A5 G5 F5 | A5 - - - C5 - F5 A5 |
             Bb5 - - A5 G5 - Bb5 - | A5 - F5 - D5 - F5 - |
             E5 - A5 - C#6 - B5 C#6 | A5 - - - . . . .",
};

/// A dusty gallop, in D minor.
#[script]
fn second_level() -> impl Task<In = (), Yield = (), Result = Never> {
    let band = Band {
        beats_a_minute: 136,
        lead: Brass,
        bass: "1 - . 1 5 . 8 5",
        pluck: ". 5 8 . 3 5 . 8",
        drums: "K . h K S h K h",
    };
    vamp(band, "Dm Dm").await;
    loop {
        play(band, SECOND_VERSE).await;
        play(Band { drums: "K h S h K h S S", ..band }, SECOND_CHORUS).await;
        vamp(band, "Dm C Bb A").await;
        play(Band { lead: Reed, ..band }, SECOND_VERSE).await;
    }
}

const THIRD_VERSE: Section = Section {
    chords: "Bm G D A Bm G Em F#",
    melody: "F#5 - B5 - . F#5 D5 F#5 | G5 - B5 - D6 - B5 - |
             A5 - F#5 - . D5 F#5 A5 | E5 - - - C#5 - . . |
             F#5 - B5 - . C#6 D6 C#6 | B5 - G5 - D5 - G5 A5 |
             B5 - G5 E5 - G5 F#5 E5 | F#5 - - - A#4 - C#5 -",
};

const THIRD_CHORUS: Section = Section {
    chords: "G A F#m Bm Em G F# F#",
    melody: "D5 G5 B5 - - A5 G5 - | C#5 E5 A5 - - G5 E5 - |
             F#5 - A5 - C#6 - A5 - | B5 - - - F#5 - . . |
             G5 - E5 - B4 - E5 G5 | B5 - - A5 G5 - D5 - |
             C#5 - F#5 - A#5 - C#6 - | A#5 - - - . . . .",
};

/// Moonlit, in B minor.
#[script]
fn third_level() -> impl Task<In = (), Yield = (), Result = Never> {
    let band = Band {
        beats_a_minute: 124,
        lead: Bell,
        bass: "1 - - 1 - - 5 -",
        pluck: "1 5 8 3 5 8 5 3",
        drums: "K . h h S . h K",
    };
    vamp(Band { drums: ". . h . . . h h", ..band }, "Bm Bm").await;
    loop {
        play(band, THIRD_VERSE).await;
        play(Band { lead: Reed, bass: "1 . 1 8 . 1 5 8", ..band }, THIRD_CHORUS).await;
    }
}

const BOSS_CHARGE: Section = Section {
    chords: "Em F Em F Am G F B",
    melody: "E5 E5 . E5 G5 . E5 B4 | F5 F5 . F5 A5 . F5 C5 |
             E5 E5 . G5 B5 - A5 G5 | A5 - F5 - C6 - A5 F5 |
             A5 - E5 A5 C6 - B5 A5 | B5 - G5 D5 G5 - A5 B5 |
             C6 A5 F5 C6 A5 F5 C6 A5 | B5 - F#5 - D#5 - B4 -",
};

const BOSS_SWOOP: Section = Section {
    chords: "C B C B",
    melody: "G5 - - E5 - - C6 - | B5 - - F#5 - - D#5 - |
             E5 G5 C6 E5 G5 C6 E6 - | D#6 - B5 - F#5 D#5 B4 .",
};

/// Hard and close, in E minor. It opens with drums for the entrance.
#[script]
fn boss() -> impl Task<In = (), Yield = (), Result = Never> {
    let band = Band {
        beats_a_minute: 168,
        lead: Brass,
        bass: "1 1 8 1 1 8 1 5",
        pluck: "5 . . 5 . . 3 .",
        drums: "K h S K K h S h",
    };
    vamp(Band { drums: "K . . K . . K .", ..band }, "Em").await;
    vamp(Band { drums: "K . S . S S S S", ..band }, "F").await;
    loop {
        play(band, BOSS_CHARGE).await;
        play(Band { drums: "K . . K . . S S", ..band }, BOSS_SWOOP).await;
    }
}

const SUPER_RUSH: Section = Section {
    chords: "A G D A A G D E",
    melody: "A5 E5 A5 C#6 - A5 C#6 E6 | D6 - B5 G5 - B5 D6 B5 |
             A5 F#5 A5 D6 - A5 F#5 D5 | E5 - A5 - C#6 - - . |
             A5 E5 A5 C#6 - A5 C#6 E6 | D6 - B5 D6 - G5 A5 B5 |
             A5 - D6 - F#6 - E6 D6 | E6 - B5 - G#5 - E5 .",
};

/// Flat out, in A major.
#[script]
fn super_burr() -> impl Task<In = (), Yield = (), Result = Never> {
    let band = Band {
        beats_a_minute: 184,
        lead: Brass,
        bass: "1 8 1 8 1 8 5 8",
        pluck: "1 3 5 8 1 3 5 8",
        drums: "K h S h K h S h",
    };
    loop {
        play(band, SUPER_RUSH).await;
        play(Band { lead: Bell, ..band }, SUPER_RUSH).await;
    }
}

const SPECIAL_DRIFT: Section = Section {
    chords: "C D C D Em Bm C D",
    melody: "E5 G5 B5 G5 E6 - B5 - | F#5 A5 D6 A5 F#5 - - . |
             G5 E5 B5 - G5 - E5 G5 | A5 - - F#5 D5 - . . |
             B5 G5 E5 G5 B5 - E6 - | D6 B5 F#5 B5 D6 - - . |
             C6 - G5 - E5 G5 C6 B5 | A5 - - - F#5 - . .",
};

/// Weightless, with no low drum.
#[script]
fn special_stage() -> impl Task<In = (), Yield = (), Result = Never> {
    let band = Band {
        beats_a_minute: 132,
        lead: Bell,
        bass: "1 - - - 5 - - -",
        pluck: "8 5 3 5 8 5 3 5",
        drums: "h . h h . h h .",
    };
    loop {
        play(band, SPECIAL_DRIFT).await;
    }
}
